package figures

import (
	"image"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	// printDPI is the resolution of saved PNGs and of layers drawn as pixels.
	printDPI = 300
	pixel    = vg.Inch / printDPI

	// mostVectorMarks is the most markers that a layer draws as shapes.
	// Beyond it the layer is an image, so that files stay small and open quickly.
	mostVectorMarks = 4000

	// shades is the number of opacities per color. Few of them compress well.
	shades = 8
)

// raster is an image that marks add ink to. A pixel has one color, chosen by a
// weighted majority vote of its marks, and grows more opaque with each of them.
type raster struct {
	frame         vg.Rectangle
	width, height int
	colors        []color.NRGBA
	pixels        []inkedPixel
}

type inkedPixel struct {
	ink, lead float32
	color     uint8
}

// newRaster covers frame. Marks choose among at most 256/shades colors.
func newRaster(frame vg.Rectangle, colors []color.NRGBA) *raster {
	width, height := max(int(frame.Size().X/pixel), 1), max(int(frame.Size().Y/pixel), 1)
	return &raster{frame, width, height, colors, make([]inkedPixel, width*height)}
}

// position converts a point of the page to pixels from the top left corner.
func (r *raster) position(at vg.Point) (x, y float32) {
	return float32((at.X - r.frame.Min.X) / pixel), float32((r.frame.Max.Y - at.Y) / pixel)
}

func (r *raster) add(x, y int, ink float32, color uint8) {
	if uint(x) >= uint(r.width) || uint(y) >= uint(r.height) {
		return
	}
	p := &r.pixels[y*r.width+x]
	p.ink += ink
	if p.color == color {
		p.lead += ink
	} else if p.lead -= ink; p.lead < 0 {
		p.color, p.lead = color, -p.lead
	}
}

// dot draws a disc, of one pixel at least.
func (r *raster) dot(at vg.Point, radius vg.Length, color uint8) {
	x, y := r.position(at)
	size := float32(radius / pixel)
	if size < 1 {
		r.add(int(x), int(y), 1, color)
		return
	}
	for row := int(y - size - 0.5); row <= int(y+size+0.5); row++ {
		for column := int(x - size - 0.5); column <= int(x+size+0.5); column++ {
			dx, dy := float32(column)+0.5-x, float32(row)+0.5-y
			if cover := size + 0.5 - float32(math.Sqrt(float64(dx*dx+dy*dy))); cover > 0 {
				r.add(column, row, 2*min(cover, 1), color)
			}
		}
	}
}

// stroke is how a raster draws lines.
type stroke struct {
	// ink is what a line adds per pixel of its length.
	ink float32
	// step is the distance in pixels between samples. Above 1 a line is dotted
	// with heavier dots, which many lines together blend into the same density.
	step float32
}

// line draws from a to b. The phase, in [0, 1), places the first sample.
func (r *raster) line(a, b vg.Point, s stroke, phase float32, color uint8) {
	x, y := r.position(a)
	endX, endY := r.position(b)
	length := float32(math.Hypot(float64(endX-x), float64(endY-y)))
	samples := int(min(length, float32(r.width+r.height))/s.step) + 1
	dx, dy := (endX-x)/float32(samples), (endY-y)/float32(samples)
	ink := s.ink * max(length, 1) / float32(samples)
	x, y = x+phase*dx, y+phase*dy
	for range samples {
		r.add(int(x), int(y), ink, color)
		x, y = x+dx, y+dy
	}
}

func (r *raster) draw(c draw.Canvas) {
	var colors color.Palette
	for _, base := range r.colors {
		for shade := range shades {
			colors = append(colors, color.NRGBA{base.R, base.G, base.B, uint8(255 * shade / (shades - 1))})
		}
	}
	// PDF viewers blend colors apart from opacities, so the color of the clear
	// pixels shows at the edges of marks. With several colors, white harms least.
	if len(r.colors) > 1 {
		colors[0] = color.NRGBA{255, 255, 255, 0}
	}
	img := image.NewPaletted(image.Rect(0, 0, r.width, r.height), colors)
	for i, p := range r.pixels {
		if p.ink > 0 {
			opacity := 1 - math.Exp(-1.5*float64(p.ink))
			img.Pix[i] = p.color*shades + uint8(max(math.Round(opacity*(shades-1)), 1))
		}
	}
	c.DrawImage(r.frame, img)
}
