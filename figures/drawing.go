package figures

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// Drawing says how [Graph] draws a graph. Each slice but Marked is nil or has
// one entry per vertex.
type Drawing struct {
	Title string
	// Coordinates places the vertices. Nil means [Layout] with its defaults.
	Coordinates [][2]float64
	// Labels colors the vertices by part, and brings out the cut edges. With more
	// parts than colors, neighboring parts get different ones where they can.
	Labels []int
	// Values colors the vertices on a scale, as for a Fiedler vector. With Labels
	// too, the labels only decide which edges are cut.
	Values []float64
	// Names are printed on the vertices of a graph of up to 60, and are in the
	// figure's data for any graph.
	Names []string
	// Marked lists vertices to ring.
	Marked []int
}

const (
	mostNames       = 60
	mostVectorEdges = 3 * mostVectorMarks
	// denseDegree is the mean degree at which edges drawn as lines become a blot.
	denseDegree = 32
)

// Graph draws g with straight edges. Large graphs are drawn as an image within
// the figure, so time is linear in their size and files stay small. The figure's
// data has a row per vertex.
func Graph(g *graph.Graph, d Drawing) *Figure {
	if err := d.check(g); err != nil {
		return failed(err)
	}
	d.Labels, d.Values, d.Names, d.Marked = slices.Clone(d.Labels), slices.Clone(d.Values), slices.Clone(d.Names), slices.Clone(d.Marked)
	if d.Coordinates = slices.Clone(d.Coordinates); d.Coordinates == nil {
		var err error
		if d.Coordinates, err = Layout(context.Background(), g, LayoutOptions{}); err != nil {
			return failed(err)
		}
	}
	s := &scene{Drawing: d, graph: g, colors: colorVertices(g, d)}
	p := panel{plot: blankPlot(d.Title), legend: s.colors.legend, data: d.table}
	if d.Labels != nil {
		p.legend.add(entry{name: "Cut edge", pen: pen{tone: ink}, line: true})
	}
	p.plot.Add(layer(s.draw))
	f := single(p)
	box := boundsOf(d.Coordinates)
	f.Height = 30 + SingleColumn*vg.Length(min(max(box.height()/max(box.width(), math.SmallestNonzeroFloat64), 0.35), 0.9))
	return f
}

func (d Drawing) check(g *graph.Graph) error {
	if g == nil || g.NumVertices() == 0 {
		return errors.New("there is no graph to draw")
	}
	n := g.NumVertices()
	for _, field := range []struct {
		name   string
		length int
		given  bool
	}{
		{"coordinates", len(d.Coordinates), d.Coordinates != nil}, {"labels", len(d.Labels), d.Labels != nil},
		{"values", len(d.Values), d.Values != nil}, {"names", len(d.Names), d.Names != nil},
	} {
		if field.given && field.length != n {
			return fmt.Errorf("%d %s for a graph of %d vertices", field.length, field.name, n)
		}
	}
	tooLarge := func(x float64) bool { return !(math.Abs(x) <= largestValue) }
	if v := slices.IndexFunc(d.Coordinates, func(at [2]float64) bool { return tooLarge(at[0]) || tooLarge(at[1]) }); v >= 0 {
		return fmt.Errorf("vertex %d has the coordinates %v, which are not finite", v, d.Coordinates[v])
	}
	if v := slices.IndexFunc(d.Values, tooLarge); v >= 0 {
		return fmt.Errorf("vertex %d has the value %v, which is not finite", v, d.Values[v])
	}
	if i := slices.IndexFunc(d.Marked, func(v int) bool { return v < 0 || v >= n }); i >= 0 {
		return fmt.Errorf("the marked vertex %d is not among the graph's %d", d.Marked[i], n)
	}
	return nil
}

func (d Drawing) table() *Table {
	t := NewTable("", "vertex", "x", "y")
	if d.Labels != nil {
		t.Header = append(t.Header, "part")
	}
	if d.Values != nil {
		t.Header = append(t.Header, "value")
	}
	t.Rows = make([][]any, len(d.Coordinates))
	for v, at := range d.Coordinates {
		row := append(make([]any, 0, len(t.Header)), v, at[0], at[1])
		if d.Names != nil {
			row[0] = d.Names[v]
		}
		if d.Labels != nil {
			row = append(row, d.Labels[v])
		}
		if d.Values != nil {
			row = append(row, d.Values[v])
		}
		t.Rows[v] = row
	}
	return t
}

// scene is a drawing with its colors chosen.
type scene struct {
	Drawing
	graph  *graph.Graph
	colors coloring
}

func (s *scene) named() bool { return s.Names != nil && len(s.Names) <= mostNames }

func (s *scene) isCut(u, v int) bool { return s.Labels != nil && s.Labels[u] != s.Labels[v] }

func (s *scene) draw(c draw.Canvas, _ *plot.Plot) {
	n := len(s.Coordinates)
	side := min(c.Size().X, c.Size().Y)
	radius := min(side*vg.Length(0.11/math.Sqrt(float64(n))), 3.5)
	if s.named() {
		radius = min(max(2*radius, 4), 6.5)
	}
	border := 1.4*radius + 1.5
	points := place(s.Coordinates, draw.Crop(c, border, -border, border, -border).Rectangle)
	var cut *raster
	if edges := s.graph.NumEdges(); edges > mostVectorEdges || edges > max(denseDegree*n/2, mostVectorEdges/10) {
		cut = s.rasterizeEdges(c, points)
	} else {
		s.strokeEdges(c, points, min(max(radius/4, 0.2), 0.7))
	}
	if n > mostVectorMarks {
		// So many vertices would hide the cut, so they go below it.
		r := newRaster(c.Rectangle, s.colors.tones())
		for v, at := range points {
			r.dot(at, radius, s.colors.of[v])
		}
		r.draw(c)
	}
	if cut != nil && s.Labels != nil {
		cut.draw(c)
	}
	if n <= mostVectorMarks {
		s.markVertices(c, points, radius)
	}
	var rings vg.Path
	for _, v := range s.Marked {
		addCircle(&rings, points[v], radius+1.8)
	}
	if len(rings) > 0 {
		c.SetLineStyle(draw.LineStyle{Color: palette[2], Width: 1.3})
		c.Stroke(rings)
	}
}

// place scales the coordinates into the frame, equally in both directions.
func place(coordinates [][2]float64, frame vg.Rectangle) []vg.Point {
	box := boundsOf(coordinates)
	extent := max(box.width()/float64(frame.Size().X), box.height()/float64(frame.Size().Y), math.SmallestNonzeroFloat64)
	center, middle := frame.Min.Add(frame.Size().Scale(0.5)), box.center()
	points := make([]vg.Point, len(coordinates))
	for v, at := range coordinates {
		points[v] = center.Add(vg.Point{X: vg.Length((at[0] - middle[0]) / extent), Y: vg.Length((at[1] - middle[1]) / extent)})
	}
	return points
}

// strokeEdges joins edges into paths, which makes files small, but into short
// ones, since the time to fill a path with pixels grows faster than its length.
func (s *scene) strokeEdges(c draw.Canvas, points []vg.Point, width vg.Length) {
	const edgesPerPath = 32
	cut := len(s.colors.pens)
	paths := make([]vg.Path, cut+1)
	for edge := range s.graph.Edges() {
		class := int(s.colors.of[edge.U])
		if s.isCut(edge.U, edge.V) {
			class = cut
		}
		paths[class].Move(points[edge.U])
		paths[class].Line(points[edge.V])
	}
	// Crowded edges are paler and thinner, so that they do not merge into a blot.
	crowding := math.Sqrt(min(1, 8*float64(len(points))/float64(s.graph.NumEdges())))
	for class, path := range paths {
		style := draw.LineStyle{Color: ink, Width: 1.5 * width * vg.Length(crowding)}
		if class != cut {
			style = draw.LineStyle{Color: tint(s.colors.pens[class].color(), 0.55), Width: width * vg.Length(crowding)}
		}
		c.SetLineStyle(style)
		for piece := range slices.Chunk(path, 2*edgesPerPath) {
			c.Stroke(piece)
		}
	}
}

// rasterizeEdges draws the edges within parts, and returns the layer of the cut
// edges. It thins the ink as edges crowd, and samples them more sparsely once
// their whole length passes a budget.
func (s *scene) rasterizeEdges(c draw.Canvas, points []vg.Point) (between *raster) {
	const sampleBudget, goldenRatio = 12e6, 0.6180339887
	var length, cutLength float64
	for edge := range s.graph.Edges() {
		d := points[edge.U].Sub(points[edge.V])
		pixels := math.Sqrt(float64(d.Dot(d))) / float64(pixel)
		if length += pixels; s.isCut(edge.U, edge.V) {
			cutLength += pixels
		}
	}
	within, between := newRaster(c.Rectangle, s.colors.tones()), newRaster(c.Rectangle, []color.NRGBA{ink})
	area := float64(len(within.pixels))
	pen := stroke{ink: float32(min(0.35, 0.3*area/length)), step: float32(max(1, length/sampleBudget))}
	cutPen := stroke{ink: float32(min(2, 0.08*area/cutLength)), step: pen.step}
	var phase float32
	for edge := range s.graph.Edges() {
		if phase += goldenRatio; phase >= 1 {
			phase--
		}
		if s.isCut(edge.U, edge.V) {
			between.line(points[edge.U], points[edge.V], cutPen, phase, 0)
		} else {
			within.line(points[edge.U], points[edge.V], pen, phase, s.colors.of[edge.U])
		}
	}
	within.draw(c)
	return between
}

func (s *scene) markVertices(c draw.Canvas, points []vg.Point, radius vg.Length) {
	for v, at := range points {
		pen := s.colors.pens[s.colors.of[v]]
		pen.mark(c, at, radius)
		if !s.named() {
			continue
		}
		style := textStyle(1.2*radius, draw.XCenter, draw.YCenter)
		name := shorten(style, s.Names[v], 12*radius)
		switch gray := color.GrayModel.Convert(pen.color()).(color.Gray); {
		case style.Width(name) > 1.7*radius:
			// A long name stands above its vertex, or below it at the top of the frame.
			style.Font.Size = min(style.Font.Size, noteSize)
			half, lift := style.Width(name)/2, radius+style.Font.Size*0.7
			if at.Y+2*lift > c.Max.Y {
				lift = -lift
			}
			at = vg.Point{X: min(max(at.X, c.Min.X+half), c.Max.X-half), Y: at.Y + lift}
		case gray.Y < 128:
			style.Color = white
		}
		c.FillText(style, at.Add(vg.Point{Y: style.Font.Size / 9}), name)
	}
}
