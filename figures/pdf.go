package figures

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// PDF renders the figure as one page, with its fonts embedded. The same figure
// always gives the same bytes.
func (f *Figure) PDF() ([]byte, error) {
	if err := f.check(printDPI); err != nil {
		return nil, err
	}
	canvas := newPDFCanvas(f.Width, f.Height)
	if err := f.render(canvas); err != nil {
		return nil, err
	}
	canvas.Pop()
	var file bytes.Buffer
	err := canvas.doc.Output(&file)
	return file.Bytes(), err
}

// pdfCanvas replaces gonum's vgpdf, which knows only the characters of
// Windows-1252 and so cannot write λ₂. It writes paths as PDF operators, whose
// coordinates are those of vg. Text and images go through fpdf, which measures
// from the top of the page.
type pdfCanvas struct {
	doc           *fpdf.Fpdf
	width, height vg.Length
	// states mirrors the part of PDF's graphics state that is read back.
	states []pdfState
	fonts  map[string]bool
	images int
}

type pdfState struct {
	lineWidth vg.Length
	color     color.NRGBA
}

func newPDFCanvas(width, height vg.Length) *pdfCanvas {
	doc := fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: width.Points(), Ht: height.Points()}})
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.SetAutoPageBreak(false, 0)
	doc.SetLineJoinStyle("round")
	doc.AddPage()
	c := &pdfCanvas{doc: doc, width: width, height: height, states: make([]pdfState, 1), fonts: map[string]bool{}}
	c.Push()
	vg.Initialize(c)
	return c
}

func (c *pdfCanvas) write(format string, args ...any) {
	c.doc.RawWriteStr(fmt.Sprintf(format, args...))
}

func (c *pdfCanvas) state() *pdfState { return &c.states[len(c.states)-1] }

func (c *pdfCanvas) Size() (width, height vg.Length) { return c.width, c.height }

func (c *pdfCanvas) Push() {
	c.states = append(c.states, *c.state())
	c.write("q")
}

func (c *pdfCanvas) Pop() {
	c.states = c.states[:len(c.states)-1]
	c.write("Q")
}

func (c *pdfCanvas) Rotate(radians float64) {
	sin, cos := math.Sincos(radians)
	c.write("%.5f %.5f %.5f %.5f 0 0 cm", cos, sin, -sin, cos)
}

func (c *pdfCanvas) Translate(by vg.Point) { c.write("1 0 0 1 %.2f %.2f cm", by.X, by.Y) }

func (c *pdfCanvas) Scale(x, y float64) { c.write("%.5f 0 0 %.5f 0 0 cm", x, y) }

func (c *pdfCanvas) SetLineWidth(width vg.Length) {
	c.state().lineWidth = width
	c.write("%.2f w", max(width, 0))
}

func (c *pdfCanvas) SetLineDash(pattern []vg.Length, offset vg.Length) {
	c.write("%.2f %.2f d", pattern, offset) // fmt brackets a slice as PDF does an array
}

func (c *pdfCanvas) SetColor(to color.Color) {
	if to == nil {
		to = color.Black
	}
	next := color.NRGBAModel.Convert(to).(color.NRGBA)
	if next.A != c.state().color.A {
		c.doc.SetAlpha(float64(next.A)/255, "Normal")
	}
	c.state().color = next
	r, g, b := float64(next.R)/255, float64(next.G)/255, float64(next.B)/255
	c.write("%.3f %.3f %.3f rg %.3f %.3f %.3f RG", r, g, b, r, g, b)
}

func (c *pdfCanvas) Stroke(path vg.Path) {
	if c.state().lineWidth > 0 {
		c.paint(path, "S")
	}
}

func (c *pdfCanvas) Fill(path vg.Path) { c.paint(path, "f") }

func (c *pdfCanvas) paint(path vg.Path, operator string) {
	if len(path) == 0 {
		return
	}
	var at vg.Point
	for i, piece := range path {
		switch piece.Type {
		case vg.MoveComp:
			c.write("%.2f %.2f m", piece.Pos.X, piece.Pos.Y)
		case vg.LineComp:
			c.write("%.2f %.2f l", piece.Pos.X, piece.Pos.Y)
		case vg.CurveComp:
			first, second := piece.Control[0], piece.Control[len(piece.Control)-1]
			if len(piece.Control) == 1 {
				first, second = at.Add(first.Scale(2)).Scale(1.0/3), piece.Pos.Add(second.Scale(2)).Scale(1.0/3)
			}
			c.curve(first, second, piece.Pos)
		case vg.ArcComp:
			piece.Pos = c.arc(piece, i == 0)
		case vg.CloseComp:
			c.write("h")
		}
		at = piece.Pos
	}
	c.write("%s", operator)
}

func (c *pdfCanvas) curve(first, second, end vg.Point) {
	c.write("%.2f %.2f %.2f %.2f %.2f %.2f c", first.X, first.Y, second.X, second.Y, end.X, end.Y)
}

// arc draws a Bézier curve per quarter turn, and returns where it ends.
func (c *pdfCanvas) arc(arc vg.PathComp, opensPath bool) vg.Point {
	pieces := max(int(math.Ceil(math.Abs(arc.Angle)/(math.Pi/2))), 1)
	step := arc.Angle / float64(pieces)
	handle := arc.Radius * vg.Length(4.0/3*math.Tan(step/4))
	point := func(i int) (at, tangent vg.Point) {
		sin, cos := math.Sincos(arc.Start + float64(i)*step)
		radial := vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}
		return arc.Pos.Add(radial.Scale(arc.Radius)), vg.Point{X: -radial.Y, Y: radial.X}.Scale(handle)
	}
	at, tangent := point(0)
	if opensPath {
		c.write("%.2f %.2f m", at.X, at.Y)
	} else {
		c.write("%.2f %.2f l", at.X, at.Y)
	}
	for i := 1; i <= pieces; i++ {
		next, nextTangent := point(i)
		c.curve(at.Add(tangent), next.Sub(nextTangent), next)
		at, tangent = next, nextTangent
	}
	return at
}

func (c *pdfCanvas) FillString(face font.Face, at vg.Point, text string) {
	if face.Font.Size == 0 {
		return
	}
	if !c.fonts[face.Name()] {
		ttf, err := fontFile(face)
		c.doc.SetError(err)
		c.doc.AddUTF8FontFromBytes(face.Name(), "", ttf)
		c.fonts[face.Name()] = true
	}
	c.doc.SetFont(face.Name(), "", face.Font.Size.Points())
	c.doc.Text(at.X.Points(), (c.height - at.Y).Points(), covered(face, printable(text)))
}

func (c *pdfCanvas) DrawImage(frame vg.Rectangle, img image.Image) {
	// fpdf reads neither 16 bits a channel nor a palette's opacities. Unlike
	// image/draw, this copy keeps the color of a clear pixel.
	full := image.NewNRGBA(img.Bounds())
	for y := full.Rect.Min.Y; y < full.Rect.Max.Y; y++ {
		for x := full.Rect.Min.X; x < full.Rect.Max.X; x++ {
			full.Set(x, y, img.At(x, y))
		}
	}
	var file bytes.Buffer
	c.doc.SetError(png.Encode(&file, full))
	c.images++
	name, options := fmt.Sprint(c.images), fpdf.ImageOptions{ImageType: "png", AllowNegativePosition: true}
	c.doc.RegisterImageOptionsReader(name, options, &file)
	size := frame.Size()
	c.doc.ImageOptions(name, frame.Min.X.Points(), (c.height - frame.Max.Y).Points(), size.X.Points(), size.Y.Points(), false, options, 0, "")
}
