package figures

import (
	"cmp"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Sizes in points, at the size that the figure is printed.
const (
	titleSize    vg.Length = 8.5
	labelSize    vg.Length = 8
	tickSize     vg.Length = 7.5
	noteSize     vg.Length = 6
	hairline     vg.Length = 0.5
	markerRadius vg.Length = 2.2
)

var (
	white     = color.NRGBA{255, 255, 255, 255}
	lightGray = color.NRGBA{228, 228, 228, 255}
	darkGray  = color.NRGBA{90, 90, 90, 255}
	ink       = color.NRGBA{24, 24, 24, 255}
)

// palette's colors all differ in lightness, for grayscale, and by no difference
// of red from green alone. The first three are Paul Tol's
// high-contrast scheme.
var palette = []color.NRGBA{
	{0x00, 0x44, 0x88, 255}, // navy
	{0xDD, 0xAA, 0x33, 255}, // gold
	{0xBB, 0x55, 0x66, 255}, // rose
	{0x4A, 0x9B, 0xD8, 255}, // sky
	ink,
	{0xC4, 0xD6, 0xD2, 255}, // mist
}

// Color returns the color of series number style, counting from 1. The palette
// has six colors and then repeats.
func Color(style int) color.Color { return pen{slot: max(style-1, 0)}.color() }

// tint mixes c with white, keeping the given share of c.
func tint(c color.NRGBA, share float64) color.NRGBA { return mix(white, c, share) }

func mix(from, to color.NRGBA, share float64) color.NRGBA {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + share*(float64(b)-float64(a)))) }
	return color.NRGBA{channel(from.R, to.R), channel(from.G, to.G), channel(from.B, to.B), 255}
}

func textStyle(size vg.Length, x text.XAlignment, y text.YAlignment) text.Style {
	return text.Style{
		Color:   ink,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		XAlign:  x,
		YAlign:  y,
		Handler: plot.DefaultTextHandler,
	}
}

// pen is how one series is drawn.
type pen struct {
	slot   int
	dashed bool
	// rule marks a reference line, which is thin and gray in every slot.
	rule bool
	// tone, unless it is zero, replaces the slot's color.
	tone color.NRGBA
}

func (p pen) color() color.NRGBA { return cmp.Or(p.tone, palette[p.slot%len(palette)]) }

// dashes tell apart the series that share a color once the palette repeats.
var dashes = [][]vg.Length{nil, {4, 2}, {1, 1.5}, {5, 1.5, 1, 1.5}}

func (p pen) line() draw.LineStyle {
	if p.rule {
		return draw.LineStyle{Color: darkGray, Width: 0.7, Dashes: dashes[1+p.slot%(len(dashes)-1)]}
	}
	pattern := 2 * (p.slot / len(palette))
	if p.dashed {
		pattern++
	}
	return draw.LineStyle{Color: p.color(), Width: 1.2, Dashes: dashes[pattern%len(dashes)]}
}

func (p pen) fillBox(c draw.Canvas, box vg.Rectangle) {
	fill := p.color()
	if p.dashed {
		fill = tint(fill, 0.35)
	}
	outlined(c, box.Path(), fill, ink, 0.3)
}

// shapes are regular polygons, with a circle first. Their number differs from
// the palette's, so that thirty series all look different.
var shapes = []struct {
	corners     int
	turn, scale float64
}{{0, 0, 1}, {4, math.Pi / 4, 1.25}, {3, math.Pi / 2, 1.35}, {4, 0, 1.25}, {3, -math.Pi / 2, 1.35}}

// mark draws the series' marker, hollow if its line is dashed.
func (p pen) mark(c draw.Canvas, at vg.Point, radius vg.Length) {
	shape := shapes[p.slot%len(shapes)]
	var path vg.Path
	for i := range shape.corners {
		sin, cos := math.Sincos(shape.turn + 2*math.Pi*float64(i)/float64(shape.corners))
		corner := at.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(radius * vg.Length(shape.scale)))
		if i == 0 {
			path.Move(corner)
		} else {
			path.Line(corner)
		}
	}
	if shape.corners == 0 {
		addCircle(&path, at, radius)
	}
	path.Close()
	if p.dashed {
		outlined(c, path, white, p.color(), 0.8)
	} else {
		outlined(c, path, p.color(), mix(p.color(), ink, 0.4), 0.3)
	}
}

func addCircle(path *vg.Path, center vg.Point, radius vg.Length) {
	path.Move(vg.Point{X: center.X + radius, Y: center.Y})
	path.Arc(center, radius, 0, 2*math.Pi)
}

func outlined(c draw.Canvas, path vg.Path, fill, outline color.Color, width vg.Length) {
	c.SetColor(fill)
	c.Fill(path)
	c.SetLineStyle(draw.LineStyle{Color: outline, Width: width})
	c.Stroke(path)
}
