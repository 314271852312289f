package paper

import (
	"fmt"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/coarsen"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/fiedlernn/refine"
	"github.com/fiedlernn/fiedlernn/figures"
)

// medianSplit returns no labels for a vector that does not fit the graph, which
// a drawing then reports.
func medianSplit(g *graph.Graph, vector []float64) []int {
	labels, err := fiedlernn.MedianSplit(g, vector)
	if err != nil {
		return []int{}
	}
	return labels
}

// Numbers returns the vertex numbers of g as names for a drawing.
func Numbers(g *graph.Graph) []string {
	names := make([]string, g.NumVertices())
	for v := range names {
		names[v] = strconv.Itoa(v)
	}
	return names
}

var highlight = color.NRGBA{0xE3, 0xEE, 0xF7, 255}

// Figure1 draws the start of a pass of FM, the state after each of its moves
// with the moved vertices ringed, and the cut along the way. The state that the
// pass goes back to is highlighted. The drawing holds the starting labels.
func Figure1(g *graph.Graph, start figures.Drawing, pass []refine.Move) *figures.Figure {
	cut, err := g.Cut(start.Labels)
	if err != nil {
		return figures.Graph(g, start) // which reports the labels
	}
	state := start
	state.Title, state.Labels = fmt.Sprintf("Start: cut %g", cut), slices.Clone(start.Labels)
	panels := []*figures.Figure{figures.Graph(g, state)}
	cuts, best := figures.Series{X: []float64{0}, Y: []float64{cut}}, 0
	for i, move := range pass {
		state.Labels[move.Vertex] ^= 1
		state.Marked = append(state.Marked, move.Vertex)
		state.Title = strings.ReplaceAll(fmt.Sprintf("Move %d: vertex %d, gain %g, cut %g", i+1, move.Vertex, move.Gain, move.Cut), "-", "−")
		panels = append(panels, figures.Graph(g, state))
		cuts.X, cuts.Y = append(cuts.X, float64(i+1)), append(cuts.Y, move.Cut)
		if move.Kept {
			best = i + 1
		}
	}
	panels[best].Plots[0].BackgroundColor = highlight
	panels[best].Plots[0].Title.Text += " (best)"
	kept := figures.Series{X: cuts.X[best : best+1], Y: cuts.Y[best : best+1]}
	f := figures.Panels(3, append(panels, figures.Lines(figures.Axes{X: "Moves made", Y: "Cut (edges)"}, cuts, kept))...)
	f.Height = vg.Length((len(f.Plots)+2)/3)*88 + 25
	f.Source = "A graph made for this figure. Ringed vertices have moved and are locked."
	return f
}

// Figure2 draws the model's layers between a sample and the estimate for it.
func Figure2(model *neural.MLP, s datasets.Sample, estimate []float64, source string) *figures.Figure {
	spec := model.Spec()
	n, hidden, count := spec.Size, spec.Hidden, message.NewPrinter(language.English).Sprintf
	first, second := (n*n+1)*hidden, hidden*n
	p := figures.NewPlot(figures.Axes{Title: count("(b) The network: %d parameters", first+second)})
	p.HideAxes()
	p.Add(layers{
		{7, count("Input\n%d\nflattened", n*n)},
		{5, count("Hidden\n%d, %v\nwith bias", hidden, spec.Activation)},
		{4, count("Output\n%d\nno bias", n)},
	})
	data := figures.NewTable("", "layer", "units", "parameters")
	data.Rows = [][]any{{"input", n * n, 0}, {"hidden", hidden, first}, {"output", n, second}}
	f := figures.Panels(3,
		figures.Spy(fmt.Sprintf("(a) The Laplacian of %s, off the diagonal", label(s)), s.Graph),
		figures.FromPlot(p, data),
		figures.Vector("(c) The estimated Fiedler vector", estimate))
	f.Arrows, f.Source = true, source
	return f
}

// layers draws dense layers from left to right, each as a few of its units with
// an ellipsis before the last.
type layers []struct {
	units   int
	caption string
}

func (l layers) Plot(c draw.Canvas, p *plot.Plot) {
	style := p.X.Tick.Label
	style.XAlign, style.YAlign = draw.XCenter, draw.YTop
	captions := c.Min.Y + 3.4*style.Font.Size
	pitch := (c.Max.Y - captions) / vg.Length(l[0].units+1)
	at := func(layer int, row float64) vg.Point {
		offset := vg.Length(float64(l[layer].units)/2-row) * pitch
		return vg.Point{X: c.X((float64(layer) + 0.5) / float64(len(l))), Y: (c.Max.Y+captions)/2 + offset}
	}
	units := make([][]vg.Point, len(l))
	for layer := range l {
		for row := range l[layer].units + 1 {
			if row != l[layer].units-1 {
				units[layer] = append(units[layer], at(layer, float64(row)))
			}
		}
	}
	for layer := 1; layer < len(l); layer++ {
		for _, from := range units[layer-1] {
			for _, to := range units[layer] {
				c.StrokeLines(draw.LineStyle{Color: color.Gray{170}, Width: 0.3}, []vg.Point{from, to})
			}
		}
	}
	for layer := range l {
		for _, unit := range units[layer] {
			c.DrawGlyph(draw.GlyphStyle{Color: figures.Color(layer + 1), Radius: 4.5, Shape: draw.CircleGlyph{}}, unit)
		}
		for _, shift := range []float64{-0.2, 0, 0.2} {
			c.DrawGlyph(draw.GlyphStyle{Color: style.Color, Radius: 0.7, Shape: draw.CircleGlyph{}}, at(layer, float64(l[layer].units-1)+shift))
		}
		c.FillText(style, vg.Point{X: at(layer, 0).X, Y: captions}, l[layer].caption)
	}
}

// Workflow holds what each step of the paper's two-level scheme gave on a graph.
type Workflow struct {
	Sample datasets.Sample
	Coarse *coarsen.Coarse
	// Estimate, Split and Refined are on the coarse graph, and Labels on the full one.
	Estimate               []float64
	Split, Refined, Labels []int
	// Coordinates place the vertices of the full graph.
	Coordinates [][2]float64
	Source      string
}

// Figure3 draws the steps of the workflow.
func Figure3(w Workflow) *figures.Figure {
	bisection := func(step string, g *graph.Graph, labels []int, coordinates [][2]float64) *figures.Figure {
		cut, _ := g.Cut(labels) // the drawing reports labels that do not fit
		return figures.Graph(g, figures.Drawing{Title: fmt.Sprintf("%s: cut %g", step, cut), Labels: labels, Coordinates: coordinates})
	}
	small, centers := w.Coarse.Graph, groupCenters(w.Coarse, w.Coordinates)
	f := figures.Panels(3,
		figures.Spy(fmt.Sprintf("1. %s, %d vertices", label(w.Sample), w.Sample.Graph.NumVertices()), w.Sample.Graph),
		figures.Spy(fmt.Sprintf("2. Filter to %d vertices", small.NumVertices()), small),
		figures.Vector("3. Estimate with the network", w.Estimate),
		bisection("4. Split at the median", small, w.Split, centers),
		bisection("5. Refine with FM", small, w.Refined, centers),
		bisection("6. Interpolate", w.Sample.Graph, w.Labels, w.Coordinates))
	f.Arrows, f.Source, f.Height = true, w.Source, 0.62*f.Width
	return f
}

// groupCenters places each coarse vertex at the mean of its group.
func groupCenters(coarse *coarsen.Coarse, coordinates [][2]float64) [][2]float64 {
	if len(coordinates) != len(coarse.Map) {
		return nil
	}
	centers, sizes := make([][2]float64, coarse.Graph.NumVertices()), make([]float64, coarse.Graph.NumVertices())
	for v, group := range coarse.Map {
		sizes[group]++
		for axis, x := range coordinates[v] {
			centers[group][axis] += (x - centers[group][axis]) / sizes[group]
		}
	}
	return centers
}
