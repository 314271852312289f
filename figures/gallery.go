package figures

import (
	"fmt"
	"image"

	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Picture is an image with a title.
type Picture struct {
	Title string
	Image image.Image
}

// Gallery sets pictures in a grid, each in its own proportions. Small images
// keep sharp pixels. The figure's data is the pictures' sizes.
func Gallery(columns int, pictures ...Picture) *Figure {
	tiles := make([]*Figure, len(pictures))
	for i, picture := range pictures {
		if picture.Image == nil || picture.Image.Bounds().Empty() {
			return failed(fmt.Errorf("picture %d (%q) has no pixels", i+1, picture.Title))
		}
		size := picture.Image.Bounds().Size()
		p := blankPlot(picture.Title)
		p.Title.TextStyle.Font.Size = tickSize
		p.Add(layer(func(c draw.Canvas, _ *plot.Plot) {
			frame := inscribe(c.Rectangle, float64(size.X), float64(size.Y))
			c.DrawImage(frame, enlarge(picture.Image, int(frame.Size().X/pixel)/size.X))
			c.SetLineStyle(draw.LineStyle{Color: darkGray, Width: hairline / 2})
			c.Stroke(frame.Path())
		}))
		data := NewTable("", "width (pixels)", "height (pixels)")
		data.Add(size.X, size.Y)
		tiles[i] = FromPlot(p, data)
	}
	return Panels(columns, tiles...)
}

// inscribe returns the largest rectangle of the given proportions at the center
// of box.
func inscribe(box vg.Rectangle, width, height float64) vg.Rectangle {
	size := box.Size()
	scale := min(float64(size.X)/width, float64(size.Y)/height)
	half := vg.Point{X: vg.Length(width * scale / 2), Y: vg.Length(height * scale / 2)}
	center := box.Min.Add(size.Scale(0.5))
	return vg.Rectangle{Min: center.Sub(half), Max: center.Add(half)}
}

// enlarge repeats each pixel, since viewers would otherwise blur a small image.
func enlarge(img image.Image, factor int) *image.NRGBA {
	large := image.NewNRGBA(image.Rectangle{Max: img.Bounds().Size().Mul(max(factor, 1))})
	xdraw.NearestNeighbor.Scale(large, large.Rect, img, img.Bounds(), xdraw.Src, nil)
	return large
}
