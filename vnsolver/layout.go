package vnsolver

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// Shape names a way to place vertices in the plane.
type Shape string

// The paper's three shapes place a vertex by its id and ignore the edges.
const (
	// Circular spaces the vertices evenly on the ellipse x²/a + y²/b = 1.
	Circular Shape = "circular"
	// Spiral puts the i-th vertex, from 1, at (i·cos(i·r), i·sin(i·r)).
	Spiral Shape = "spiral"
	// Random draws each vertex uniformly from the unit square.
	Random Shape = "random"
)

// These two shapes place a vertex by its role in the graph, and use its id only
// to break ties. Neither looks for a path or a cycle.
const (
	// Fiedler is the circle with the vertices in the order of the Fiedler
	// vector, so that neighbors lie close and a bottleneck shows as a gap.
	Fiedler Shape = "fiedler"
	// Structural starts from [Fiedler]. It then draws a vertex further inward
	// the more its neighbors depend on it, puts cut vertices at the center, and
	// flattens the circle as λ₂ falls against the mean degree.
	Structural Shape = "structural"
)

// defaultOffset is the r of the authors' code. Their paper says 0.3.
const defaultOffset = 0.35

// Layout is a shape with its parameters. The zero value is the circle.
type Layout struct {
	Shape Shape `json:",omitempty"`
	// Ratio is a/b of the circular shape. Zero means 1.
	Ratio float64 `json:",omitempty"`
	// Offset is r of the spiral. Zero means 0.35.
	Offset float64 `json:",omitempty"`
}

// Point is a position in the unit square, with Y growing upward.
type Point struct{ X, Y float64 }

// String names the shape, and its parameter if one was given.
func (l Layout) String() string {
	shape := cmp.Or(l.Shape, Circular)
	switch {
	case shape == Circular && l.Ratio != 0:
		return fmt.Sprintf("%s a/b=%g", shape, l.Ratio)
	case shape == Spiral && l.Offset != 0:
		return fmt.Sprintf("%s r=%g", shape, l.Offset)
	}
	return string(shape)
}

// Place returns the position of each vertex. Only [Random] uses the seed.
func (l Layout) Place(g *graph.Graph, seed uint64) ([]Point, error) {
	if err := checkGraph(g); err != nil {
		return nil, err
	}
	if !(l.Ratio >= 0 && l.Ratio <= 1e6) || !(math.Abs(l.Offset) <= 1e6) {
		return nil, fmt.Errorf("layout with ratio %g and offset %g: the ratio must be positive and neither may exceed a million", l.Ratio, l.Offset)
	}
	n := g.NumVertices()
	switch cmp.Or(l.Shape, Circular) {
	case Circular:
		return ellipse(n, cmp.Or(l.Ratio, 1)), nil
	case Spiral:
		return spiral(n, cmp.Or(l.Offset, defaultOffset)), nil
	case Random:
		return scatter(n, seed), nil
	case Fiedler, Structural:
		pair, err := fiedlerPair(g)
		if err != nil {
			return nil, err
		}
		if l.Shape == Fiedler {
			return fiedlerCircle(pair.Vector), nil
		}
		return structure(g, pair.Value, fiedlerCircle(pair.Vector)), nil
	}
	return nil, fmt.Errorf("unknown layout %q", l.Shape)
}

func ellipse(n int, ratio float64) []Point {
	// The semi-axes are √a and √b, and the longer one fills the frame.
	width, height := min(math.Sqrt(ratio), 1), min(1/math.Sqrt(ratio), 1)
	points := make([]Point, n)
	for v := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(v) / float64(n))
		points[v] = Point{(1 + width*cos) / 2, (1 + height*sin) / 2}
	}
	return points
}

func spiral(n int, offset float64) []Point {
	points := make([]Point, n)
	for v := range points {
		i := float64(v + 1)
		sin, cos := math.Sincos(i * offset)
		points[v] = Point{i * cos, i * sin}
	}
	return fillFrame(points)
}

func scatter(n int, seed uint64) []Point {
	random := rand.New(rand.NewPCG(seed, streamLayout))
	points := make([]Point, n)
	for v := range points {
		points[v] = Point{random.Float64(), random.Float64()}
	}
	return points
}

// fillFrame centers the points in the unit square and scales both axes alike.
func fillFrame(points []Point) []Point {
	low, high := Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}
	for _, p := range points {
		low = Point{min(low.X, p.X), min(low.Y, p.Y)}
		high = Point{max(high.X, p.X), max(high.Y, p.Y)}
	}
	span := cmp.Or(max(high.X-low.X, high.Y-low.Y), 1)
	for v, p := range points {
		points[v] = Point{0.5 + (p.X-(low.X+high.X)/2)/span, 0.5 + (p.Y-(low.Y+high.Y)/2)/span}
	}
	return points
}
