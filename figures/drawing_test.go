package figures

import (
	"bytes"
	"context"
	"errors"
	"image/png"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// awkward returns graphs of about the given number of edges.
func awkward(edges int) map[string]*graph.Graph {
	side := int(math.Sqrt(float64(edges) / 2))
	return map[string]*graph.Graph{
		"grid":       generate.Grid2D(side, side),
		"star":       generate.Star(edges + 1),
		"path":       generate.Path(edges + 1),
		"components": generate.Union(slices.Repeat([]*graph.Graph{generate.Cycle(10)}, edges/10)...),
		"dense":      generate.Complete(2 * side),
	}
}

func halves(g *graph.Graph) []int {
	labels := make([]int, g.NumVertices())
	for v := range labels {
		labels[v] = 2 * v / len(labels)
	}
	return labels
}

func TestLayoutUnfoldsAGrid(t *testing.T) {
	const width, height = 24, 16
	g, order := generate.Grid2D(width, height).Shuffle(1)
	at := make([][2]float64, len(order))
	for v, place := range must(Layout(t.Context(), g, LayoutOptions{})) {
		at[order[v]] = place
	}
	turns := map[bool]int{}
	for v := range len(at) - width {
		if v%width < width-1 {
			right, up := at[v+1], at[v+width]
			turns[(right[0]-at[v][0])*(up[1]-at[v][1]) > (right[1]-at[v][1])*(up[0]-at[v][0])]++
		}
	}
	if len(turns) != 1 {
		t.Errorf("the cells face both ways, so the grid is folded: %v", turns)
	}
}

func TestLayoutKeepsComponentsApart(t *testing.T) {
	g := generate.Union(generate.Path(2), generate.Grid2D(6, 6), generate.Empty(3), generate.Star(30), generate.Complete(5))
	at := must(Layout(t.Context(), g, LayoutOptions{}))
	var boxes []bounds
	for _, vertices := range components(g) {
		var points [][2]float64
		for _, v := range vertices {
			points = append(points, at[v])
		}
		a := boundsOf(points)
		for _, b := range boxes {
			if !(a.low[0] > b.high[0] || b.low[0] > a.high[0] || a.low[1] > b.high[1] || b.low[1] > a.high[1]) {
				t.Errorf("the components in %v and %v overlap", a, b)
			}
		}
		boxes = append(boxes, a)
	}
}

func TestLayoutDependsOnTheSeedAlone(t *testing.T) {
	g := generate.Road.Graph(700, 1)
	first := must(Layout(t.Context(), g, LayoutOptions{Seed: 1}))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if !slices.Equal(first, must(Layout(t.Context(), g, LayoutOptions{Seed: 1}))) || slices.Equal(first, must(Layout(t.Context(), g, LayoutOptions{Seed: 2}))) {
		t.Error("the layout changed with the threads, or not with the seed")
	}
}

func TestLayoutStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Layout(ctx, generate.Grid2D(50, 50), LayoutOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestLayoutReportsRisingProgress(t *testing.T) {
	var heard []float64
	g := generate.Union(generate.Grid2D(20, 20), generate.Cycle(200), generate.Empty(2))
	must(Layout(t.Context(), g, LayoutOptions{Progress: func(done float64) { heard = append(heard, done) }}))
	if len(heard) < 4 || !slices.IsSorted(heard) || heard[0] <= 0 || heard[len(heard)-1] != 1 {
		t.Errorf("heard %v", heard)
	}
}

func TestLargeDrawingsStaySmall(t *testing.T) {
	for name, g := range awkward(14_000) {
		svg := must(Panels(2, Graph(g, Drawing{Labels: halves(g)}), Spy("", g)).SVG())
		if len(svg) > 800_000 {
			t.Errorf("%s: an SVG of %d bytes", name, len(svg))
		}
	}
}

// TestCutShowsBetweenTheParts covers drawing as shapes and as pixels.
func TestCutShowsBetweenTheParts(t *testing.T) {
	for _, side := range []int{10, 120} {
		g := generate.Grid2D(side, side)
		at := make([][2]float64, side*side)
		for v := range at {
			at[v] = [2]float64{float64(v / side), float64(v % side)}
		}
		img := must(png.Decode(bytes.NewReader(must(Graph(g, Drawing{Coordinates: at, Labels: halves(g)}).PNG(printDPI)))))
		size := img.Bounds().Size()
		var blue, gold, black [3]int // in the left, middle and right of the drawing
		for y := size.Y / 4; y < size.Y; y++ {
			for x := range size.X {
				zone := min(max((x-size.X/2+210)/140, 0), 2)
				switch r, _, b, _ := img.At(x, y).RGBA(); {
				case r < 0x4000 && b < 0x4000:
					black[zone]++
				case b > r+0x4000:
					blue[zone]++
				case r > b+0x4000:
					gold[zone]++
				}
			}
		}
		if blue[0] == 0 || blue[2] > 0 || gold[2] == 0 || gold[0] > 0 || black[1] == 0 || black[2] > 0 {
			t.Errorf("side %d: blue %v, gold %v, black %v", side, blue, gold, black)
		}
	}
}

func TestNeighboringPartsDifferInColor(t *testing.T) {
	const side = 10 // parts 0 and 5 touch, and would share a color if colors went by number
	g, labels := generate.Grid2D(side, side), make([]int, side*side)
	for v := range labels {
		labels[v] = v/side/2*5 + v%side/2
	}
	colors := colorByPart(g, labels)
	for edge := range g.Edges() {
		if (labels[edge.U] == labels[edge.V]) != (colors.of[edge.U] == colors.of[edge.V]) {
			t.Fatalf("parts %d and %d have the colors %d and %d", labels[edge.U], labels[edge.V], colors.of[edge.U], colors.of[edge.V])
		}
	}
}

func TestSpyCountsEveryEntry(t *testing.T) {
	g, entries := generate.Random(2000, 5000, 1), 0
	for _, row := range Spy("", g).Data().Rows {
		entries += row[2].(int)
	}
	if entries != 2*g.NumEdges() {
		t.Errorf("%d entries for %d edges", entries, g.NumEdges())
	}
}

func TestThinKeepsASpike(t *testing.T) {
	y := make([]float64, 200_000)
	flat := must(Lines(Axes{Rules: []Rule{{At: 1}}}, Series{Y: y}).SVG())
	y[123_456] = 1
	spiked := must(Lines(Axes{Rules: []Rule{{At: 1}}}, Series{Y: y}).SVG())
	if bytes.Equal(flat, spiked) || len(spiked) > 200_000 {
		t.Errorf("the spike is lost, or the SVG is large: %d bytes", len(spiked))
	}
}
