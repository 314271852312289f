package figures

import (
	"bytes"
	"encoding/base64"
	"encoding/xml"
	"errors"
	"image"
	"image/png"
	"io"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
)

var rising = Series{Name: "rising", Y: []float64{1, 2, 4}}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// svgTexts parses an SVG strictly, and returns its text.
func svgTexts(t *testing.T, svg []byte) string {
	t.Helper()
	var texts strings.Builder
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts.String()
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			texts.Write(text)
		}
	}
}

func TestSaveWritesEveryFormat(t *testing.T) {
	f := Lines(Axes{X: "Step", Y: "λ₂"}, rising)
	f.Source = "a corpus"
	base := filepath.Join(t.TempDir(), "new folder", "figure")
	if err := f.Save(base); err != nil {
		t.Fatal(err)
	}
	read := func(extension string) []byte { return must(os.ReadFile(base + extension)) }
	if got, want := string(read(".csv")), "series,Step,λ₂,source\nrising,1,1,a corpus\nrising,2,2,a corpus\nrising,3,4,a corpus\n"; got != want {
		t.Errorf("CSV is %q, want %q", got, want)
	}
	if size := must(png.Decode(bytes.NewReader(read(".png")))).Bounds().Size(); size != image.Pt(1050, 720) {
		t.Errorf("the PNG has %v pixels, want 3.5 by 2.4 inches at 300 dpi", size)
	}
	if !bytes.Contains(read(".png"), []byte("pHYs\x00\x00\x2e\x23")) {
		t.Error("the PNG does not record 11,811 pixels per meter")
	}
	if text := svgTexts(t, read(".svg")); !strings.Contains(text, "λ₂") || !strings.Contains(text, "a corpus") {
		t.Error("the SVG lacks the axis label or the source")
	}
	if pdf := read(".pdf"); !bytes.Contains(pdf, []byte("/FontFile2")) || !bytes.Equal(pdf, must(f.PDF())) {
		t.Error("the PDF has no embedded font, or differs from one rendering to the next")
	}
}

func TestSVGEmbedsTheGlyphsThatItUses(t *testing.T) {
	svg := must(Lines(Axes{Y: "λ₂ é"}, rising).SVG())
	encoded := regexp.MustCompile(`font/ttf;base64,([^)]*)`).FindSubmatch(svg)[1]
	subset := must(sfnt.Parse(must(base64.StdEncoding.DecodeString(string(encoded)))))
	for r, want := range map[rune]bool{'λ': true, '₂': true, 'é': true, 'Q': false} {
		if got := must(subset.GlyphIndex(nil, r)) != 0; got != want {
			t.Errorf("the font has %q: %v, want %v", r, got, want)
		}
	}
}

func TestPDFKeepsItsText(t *testing.T) {
	if _, err := exec.LookPath("pdftotext"); err != nil {
		t.Skip("needs pdftotext")
	}
	const title = `λ₂ (a\b) ) Tj`
	extract := exec.Command("pdftotext", "-", "-")
	extract.Stdin = bytes.NewReader(must(Lines(Axes{Title: title + " 😀"}, rising).PDF()))
	if text := string(must(extract.Output())); !strings.Contains(text, title+" □") {
		t.Errorf("the PDF reads %q", text)
	}
}

func TestUsersTextStaysTextInSVG(t *testing.T) {
	const name = `</text><script>&"x"</svg>`
	svg := must(Bars(Axes{Title: name + "\x00\x1b"}, []string{"a", "b", "c"}, rising).SVG())
	if !strings.Contains(svgTexts(t, svg), name) || bytes.Contains(svg, []byte("<script")) {
		t.Error("the title did not stay text")
	}
}

func TestEditsShowAndRenderingChangesNoPlot(t *testing.T) {
	f := Lines(Axes{Title: "before"}, rising)
	const title = "an edited title that is much too long to fit on a single line of a figure of one column"
	f.Plots[0].Title.Text = title
	f.Plots = append(f.Plots, NewPlot(Axes{Title: "added"}))
	if text := svgTexts(t, must(f.SVG())); !strings.Contains(text, "an edited title") || !strings.Contains(text, "added") {
		t.Error("the edits do not show")
	}
	if got := f.Plots[0].Title.Text; got != title {
		t.Errorf("rendering changed the title to %q", got)
	}
}

func TestBadInputGivesAnErrorAndNoFile(t *testing.T) {
	edited := func(edit func(*Figure)) *Figure {
		f := Lines(Axes{}, rising)
		edit(f)
		return f
	}
	path := generate.Path(2)
	for want, f := range map[string]*Figure{
		"3 values of Y, not 1":  Lines(Axes{}, Series{X: []float64{1}, Y: rising.Y}),
		"1 values of Low":       Scatter(Axes{}, Series{Y: rising.Y, Low: []float64{1}}),
		"number of categories":  Panels(2, Lines(Axes{}), Bars(Axes{}, []string{"one"}, rising)),
		"bins, not 0":           Histogram(Axes{}, 0),
		"at least one column":   Panels(0),
		"has no pixels":         Gallery(1, Picture{}),
		"the plot is nil":       FromPlot(nil, nil),
		"no graph":              Graph(nil, Drawing{}),
		"1 labels":              Graph(path, Drawing{Labels: []int{0}}),
		"vertex 1 has the coor": Graph(path, Drawing{Coordinates: [][2]float64{{0, 0}, {math.NaN(), 0}}}),
		"vertex 0 has the val":  Graph(path, Drawing{Values: []float64{math.Inf(1), 0}}),
		"marked vertex 2":       Graph(path, Drawing{Marked: []int{2}}),
		"no matrix":             Spy("", generate.Empty(0)),
		"vector is empty":       Vector("", nil),
		"has no plot":           {},
		"million pixels":        edited(func(f *Figure) { f.Width = 1000 * vg.Inch }),
		"cannot be drawn":       edited(func(f *Figure) { f.Plots[0].Y.Min, f.Plots[0].Y.Scale = -1, plot.LogScale{} }),
	} {
		folder := t.TempDir()
		if err := f.Save(filepath.Join(folder, "f")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
		if files := must(os.ReadDir(folder)); len(files) > 0 {
			t.Errorf("%s: left %v", want, files)
		}
	}
}

func TestAwkwardValuesStillDraw(t *testing.T) {
	for _, values := range [][]float64{
		{}, {0}, {5, 5}, {math.NaN()}, {1, math.Inf(1), -3}, {1e-300, 1e300}, {-1e300, 1e300}, {1, 1 + 1e-15}, {1e-9, 3e-9}, {5e-324, 0},
	} {
		names := make([]string, len(values))
		s := Series{X: values, Y: values, Low: values, High: values}
		for _, log := range []bool{false, true} {
			axes := Axes{LogX: log, LogY: log}
			f := Panels(3, Lines(axes, s), Scatter(axes, s), Bars(axes, names, s), Intervals(axes, names, s), Histogram(axes, 3, s))
			svg, err := f.SVG()
			if drawing, _, _ := bytes.Cut(svg, []byte("<defs>")); err != nil || bytes.Contains(drawing, []byte("NaN")) || bytes.Contains(drawing, []byte("Inf")) {
				t.Errorf("%v, logarithmic %v: the error is %v, or a coordinate is not finite", values, log, err)
			}
		}
	}
}

func TestHistogramCountsEveryValueOnce(t *testing.T) {
	got := Histogram(Axes{X: "edges", Y: "graphs", LogX: true}, 2, Series{X: []float64{1, 2, 9, 11, 100, 0, math.NaN()}}).Data().CSV()
	if want := "series,edges,graphs\n,\"[1, 10]\",3\n,\"[10, 100]\",2\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPanelsMergeTheirData(t *testing.T) {
	one := Series{Y: []float64{7}}
	got := Panels(2, Lines(Axes{Title: "left", Y: "a"}, one), Lines(Axes{Y: "b"}, one)).Data().CSV()
	if want := "panel,series,x,a,b\nleft,,1,7,\n2,,1,,7\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// textBoxes returns where the level text of a figure is drawn.
func textBoxes(f *Figure) (texts []string, boxes []vg.Rectangle) {
	var canvas recorder.Canvas
	f.draw(draw.NewCanvas(&canvas, f.Width, f.Height))
	rotated := false
	for _, action := range canvas.Actions {
		switch a := action.(type) {
		case *recorder.Rotate:
			rotated = true
		case *recorder.Pop:
			rotated = false
		case *recorder.FillString:
			if !rotated && a.String != " " {
				size := vg.Point{X: textStyle(a.Size, 0, 0).Width(a.String), Y: 0.72 * a.Size}
				texts, boxes = append(texts, a.String), append(boxes, vg.Rectangle{Min: a.Point, Max: a.Point.Add(size)})
			}
		}
	}
	return texts, boxes
}

func TestLongLabelsNeitherOverlapNorLeaveThePage(t *testing.T) {
	long := strings.Repeat("a long label ", 8)
	axes := Axes{Title: long, X: long, Y: long}
	wide := Series{Name: long, X: []float64{1e5, 5e5, 9e5}, Y: rising.Y}
	f := Panels(3, Lines(axes, wide, rising), Intervals(axes, []string{long, "b", "c"}, rising), Spy(long, generate.Path(100_000)))
	f.Source = long + long + long
	texts, boxes := textBoxes(f)
	if len(texts) < 20 || slices.Contains(texts, "…") {
		t.Fatalf("texts are missing or cut to nothing: %q", texts)
	}
	for i, a := range boxes {
		if a.Min.X < 0 || a.Min.Y < 0 || a.Max.X > f.Width || a.Max.Y > f.Height {
			t.Errorf("%q leaves the page", texts[i])
		}
		for j, b := range boxes[:i] {
			if a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y {
				t.Errorf("%q overlaps %q", texts[i], texts[j])
			}
		}
	}
}

func TestPaletteSurvivesGrayscaleAndColorBlindness(t *testing.T) {
	// A viewer without red or green cones keeps a lightness, with other weights of
	// red, green and blue, and the axis from blue to yellow. Grayscale keeps only
	// the lightness. Distances are on the scale of CIELAB.
	for name, viewer := range map[string]struct{ r, g, b, blueYellow, least float64 }{
		"grayscale":      {0.2126, 0.7152, 0.0722, 0, 9},
		"no red cones":   {0.11, 0.79, 0.10, 200, 18},
		"no green cones": {0.28, 0.67, 0.05, 200, 18},
	} {
		linear := func(value uint8) float64 { return math.Pow((float64(value)/255+0.055)/1.055, 2.4) }
		var seen [][2]float64
		for i, c := range palette {
			light := math.Cbrt(viewer.r*linear(c.R) + viewer.g*linear(c.G) + viewer.b*linear(c.B))
			blue := math.Cbrt(0.02*linear(c.R) + 0.11*linear(c.G) + 0.87*linear(c.B))
			seen = append(seen, [2]float64{116 * light, viewer.blueYellow * (light - blue)})
			for j, other := range seen[:i] {
				if gap := math.Hypot(seen[i][0]-other[0], seen[i][1]-other[1]); gap < viewer.least {
					t.Errorf("%s: colors %d and %d are only %.1f apart", name, j+1, i+1, gap)
				}
			}
		}
	}
}
