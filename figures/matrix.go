package figures

import (
	"errors"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// mostTiles is the most rows and columns that a spy plot tells apart.
const mostTiles = 512

// Spy draws the pattern of g's adjacency matrix. Beyond 512 vertices it draws
// square tiles, darker where they hold more entries. The figure's data has the
// first row and column of each tile that is not empty, and its entries.
func Spy(title string, g *graph.Graph) *Figure {
	if g == nil || g.NumVertices() == 0 {
		return failed(errors.New("there is no matrix to draw"))
	}
	m := newTiling(g)
	p := NewPlot(Axes{Title: title, X: "Column (vertex)", Y: "Row (vertex)"})
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Min, axis.Max = -0.5, float64(g.NumVertices())-0.5
		axis.Tick.Marker = linearTicks{whole: true}
	}
	p.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	p.Add(layer(m.draw))
	f := single(panel{plot: p, square: true, data: m.table})
	f.Height = SingleColumn
	return f
}

// tiling counts a matrix's entries in tiles of side × side.
type tiling struct {
	tiles, side int
	counts      []int
}

func newTiling(g *graph.Graph) tiling {
	n := g.NumVertices()
	side := (n + mostTiles - 1) / mostTiles
	tiles := (n + side - 1) / side
	m := tiling{tiles, side, make([]int, tiles*tiles)}
	for v := range n {
		row := m.counts[v/side*tiles:]
		for _, u := range g.Neighbors(v) {
			row[int(u)/side]++
		}
	}
	return m
}

func (m tiling) table() *Table {
	t := NewTable("", "row", "column", "entries")
	for i, count := range m.counts {
		if count > 0 {
			t.Add(i/m.tiles*m.side, i%m.tiles*m.side, count)
		}
	}
	return t
}

func (m tiling) draw(c draw.Canvas, p *plot.Plot) {
	r := newRaster(c.Rectangle, []color.NRGBA{palette[0]})
	// span returns the pixels of a tile along an axis: at least one, so that no
	// entry is lost in a small panel.
	span := func(axis plot.Axis, tile, pixels int) (from, to int) {
		scale := float64(pixels) / (axis.Max - axis.Min)
		from = int((float64(tile*m.side) - 0.5 - axis.Min) * scale)
		to = int((float64((tile+1)*m.side) - 0.5 - axis.Min) * scale)
		return max(from, 0), min(max(to, from+1), pixels)
	}
	fullest := math.Log1p(float64(slices.Max(m.counts)))
	for i, count := range m.counts {
		if count == 0 {
			continue
		}
		share := float32(math.Log1p(float64(count)) / fullest)
		top, bottom := span(p.Y, i/m.tiles, r.height)
		left, right := span(p.X, i%m.tiles, r.width)
		for y := top; y < bottom; y++ {
			for x := left; x < right; x++ {
				r.add(x, y, 0.6+2*share*share, 0)
			}
		}
	}
	r.draw(c)
	c.SetLineStyle(p.X.LineStyle)
	c.Stroke(c.Path())
}

// Vector draws the entries of a vector, such as a Fiedler vector, against the
// vertex number, with the median that a bisection splits them at.
func Vector(title string, x []float64) *Figure {
	if len(x) == 0 {
		return failed(errors.New("the vector is empty"))
	}
	vertices := make([]float64, len(x))
	for v := range vertices {
		vertices[v] = float64(v)
	}
	sorted := slices.Sorted(slices.Values(x))
	median := (sorted[(len(x)-1)/2] + sorted[len(x)/2]) / 2
	axes := Axes{Title: title, X: "Vertex number", Y: "Entry (dimensionless)", Rules: []Rule{{"Median", median}}}
	return Scatter(axes, Series{X: vertices, Y: x})
}
