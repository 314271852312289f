package vnsolver

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

var shapes = []Shape{Circular, Spiral, Random, Fiedler, Structural}

func distance(a, b Point) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

var center = Point{0.5, 0.5}

func TestEllipseHasTheRatio(t *testing.T) {
	// x²/4 + y² = 1 has the semi-axes 2 and 1.
	got := must(Layout{Ratio: 4}.Place(generate.Cycle(4), 0))
	for v, want := range []Point{{1, 0.5}, {0.5, 0.75}, {0, 0.5}, {0.5, 0.25}} {
		if distance(got[v], want) > 1e-12 {
			t.Errorf("vertex %d is at %v, want %v", v, got[v], want)
		}
	}
}

func TestSpiralFollowsTheFormula(t *testing.T) {
	// A quarter turn each gives (0, 1), (−2, 0), (0, −3) and (4, 0), in a box 6 wide.
	got := must(Layout{Shape: Spiral, Offset: math.Pi / 2}.Place(generate.Cycle(4), 0))
	for v, want := range []Point{{2, 5}, {0, 4}, {2, 1}, {6, 4}} {
		if distance(got[v], Point{want.X / 6, want.Y / 6}) > 1e-12 {
			t.Errorf("vertex %d is at %v, want %v over 6", v, got[v], want)
		}
	}
}

func TestStructuralLayoutsIgnoreVertexIDs(t *testing.T) {
	g := randomGraph(rand.New(rand.NewPCG(1, 1)), 20, 0.3)
	shuffled, order := g.Shuffle(5)
	for _, shape := range []Shape{Fiedler, Structural} {
		before, after := must(Layout{Shape: shape}.Place(g, 0)), must(Layout{Shape: shape}.Place(shuffled, 0))
		for v, old := range order {
			if distance(after[v], before[old]) > 1e-4 {
				t.Errorf("%s: vertex %d moved from %v to %v", shape, old, before[old], after[v])
			}
		}
	}
}

func TestStructuralLayoutShowsStructure(t *testing.T) {
	bowtie := must(graph.FromEdges(5, [][2]int{{0, 1}, {1, 2}, {2, 0}, {2, 3}, {3, 4}, {4, 2}}))
	for v, p := range must(Layout{Shape: Structural}.Place(bowtie, 0)) {
		if (p == center) != (v == 2) {
			t.Errorf("vertex %d of the bowtie is at %v", v, p)
		}
	}
	height := func(g *graph.Graph) (most float64) {
		for _, p := range must(Layout{Shape: Structural}.Place(g, 0)) {
			most = max(most, math.Abs(p.Y-0.5))
		}
		return most
	}
	if round, flat := height(generate.Complete(12)), height(generate.Barbell(6, 6)); flat > 0.6*round {
		t.Errorf("a barbell is %g high, and a clique %g", flat, round)
	}
}

// inkIn sums the darkness of the green channel, in whole pixels.
func inkIn(picture *image.RGBA) (sum float64) {
	for i := 1; i < len(picture.Pix); i += 4 {
		sum += 1 - float64(picture.Pix[i])/255
	}
	return sum
}

func TestStrokesAndDiscsHaveTheirAreas(t *testing.T) {
	for angle := 0.0; angle < 2*math.Pi; angle += 0.1 {
		for _, thickness := range []float64{0.5, 2, 7} {
			c := newCanvas(256)
			c.segment(Point{128, 128}, Point{128 + 100*math.Cos(angle), 128 + 100*math.Sin(angle)}, thickness, black)
			if got := inkIn(c.RGBA); math.Abs(got/(100*thickness)-1) > 0.03 {
				t.Errorf("a stroke of 100×%g at the angle %.1f has the area %g", thickness, angle, got)
			}
		}
	}
	c := newCanvas(32)
	c.disc(Point{15.3, 16.8}, 5, red)
	if got := inkIn(c.RGBA); math.Abs(got/(25*math.Pi)-1) > 0.03 {
		t.Errorf("a disc of radius 5 has the area %g", got)
	}
}

func TestColorSchemes(t *testing.T) {
	ends := []Point{{0, 0.5}, {1, 0.5}}
	draw := func(colors Colors, seed uint64) *image.RGBA {
		return must(DrawAt(generate.Path(2), ends, Style{NodeSize: 8, Colors: colors}, seed))
	}
	for colors, node := range map[Colors]color.RGBA{UniformColors: {255, 0, 0, 255}, Gray: {128, 128, 128, 255}} {
		picture := draw(colors, 0)
		if picture.Rect != image.Rect(0, 0, 224, 224) || picture.RGBAAt(5, 112) != node ||
			picture.RGBAAt(112, 112) != (color.RGBA{A: 255}) || picture.RGBAAt(112, 109) != (color.RGBA{255, 255, 255, 255}) {
			t.Errorf("%s: wrong size, or wrong color of node, edge or background", colors)
		}
	}
	picture := draw(RandomColors, 1)
	if picture.RGBAAt(5, 112) == picture.RGBAAt(218, 112) || !picture.Opaque() {
		t.Error("random colors are alike or not opaque")
	}
	if !bytes.Equal(picture.Pix, draw(RandomColors, 1).Pix) || bytes.Equal(picture.Pix, draw(RandomColors, 2).Pix) {
		t.Error("random colors do not follow the seed")
	}
}

// The canvas does not clip, so ink on its border would mean too thin a margin.
func TestEveryDrawingStaysInsideItsFrame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	corners := []Point{{0, 0}, {1, 1}, {0, 1}, {1, 0}}
	for i := range 1000 {
		size := minSize + random.IntN(50)
		style := Style{Size: size, NodeSize: (1 - random.Float64()) * float64(size) / 4, Thickness: (1 - random.Float64()) * float64(size) / 4}
		g := randomGraph(random, random.IntN(12), random.Float64())
		for _, picture := range []*image.RGBA{
			must(Draw(g, Layout{Shape: shapes[i%len(shapes)]}, style, uint64(i))),
			must(DrawCycle(generate.Complete(4), []int{0, 1, 2, 3}, corners, style)),
		} {
			for k := range size {
				if min(picture.RGBAAt(k, 0).G, picture.RGBAAt(0, k).G, picture.RGBAAt(k, size-1).G, picture.RGBAAt(size-1, k).G) < 128 {
					t.Fatalf("%+v: ink on the border", style)
				}
			}
		}
	}
}

func TestDrawRefusesBadInput(t *testing.T) {
	g := generate.Cycle(3)
	for _, layout := range []Layout{{Shape: "star"}, {Ratio: -1}, {Ratio: math.NaN()}, {Shape: Spiral, Offset: math.Inf(1)}} {
		if _, err := Draw(g, layout, Style{}, 0); err == nil {
			t.Errorf("no error for %+v", layout)
		}
	}
	for _, style := range []Style{{Size: 8}, {Size: 1 << 20}, {NodeSize: -1}, {Thickness: 100}, {Thickness: math.NaN()}, {Colors: "pink"}} {
		if _, err := Draw(g, Layout{}, style, 0); err == nil {
			t.Errorf("no error for %+v", style)
		}
	}
	for _, points := range [][]Point{nil, {{}, {}, {2, 0}}, {{}, {}, {0, math.NaN()}}} {
		if _, err := DrawAt(g, points, Style{}, 0); err == nil {
			t.Errorf("no error for %v", points)
		}
	}
	if _, err := DrawCycle(g, []int{0, 1, 7}, make([]Point, 3), Style{}); err == nil {
		t.Error("no error for a false cycle")
	}
}
