package fiedlernn_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

var modelFreeMethods = []fiedlernn.Method{fiedlernn.Multilevel, fiedlernn.Neural, fiedlernn.Spectral}

func weightedCycle(weights ...float64) *graph.Graph {
	var edges []graph.Edge
	for v, weight := range weights {
		edges = append(edges, graph.Edge{U: v, V: (v + 1) % len(weights), Weight: weight})
	}
	return must(graph.FromWeightedEdges(len(weights), edges))
}

func weightedPath(weights ...int64) *graph.Graph {
	return must(generate.Path(len(weights)).WithVertexWeights(weights))
}

func TestSmallCases(t *testing.T) {
	const big = math.MaxInt32
	for _, test := range []struct {
		name      string
		graph     *graph.Graph
		k         int
		imbalance float64
		cut       float64
	}{
		{"one part", generate.Path(6), 1, 0.03, 0},
		{"singletons", generate.Path(5), 5, 0.03, 4},
		{"sums past 32 bits", weightedCycle(big, big, big, big), 2, 0, 2 * big},
		{"edge weights", weightedCycle(10, 1, 10, 1), 2, 0, 2},
		{"real edge weights", weightedCycle(0.25, 1e9, 0.5, 1e9), 2, 0, 0.75},
		{"exact balance", generate.Barbell(5, 3), 2, 0, 4},
		{"loose balance", generate.Barbell(5, 3), 2, 0.25, 1},
		{"no bound to speak of", generate.Barbell(5, 3), 2, 1e300, 1},
		{"isolated vertices", must(graph.FromEdges(4, [][2]int{{0, 1}})), 2, 0, 0},
		{"no edges", generate.Empty(100), 7, 0, 0},
		{"no empty part", generate.Complete(6), 3, 2, 9},
		{"two triangles", generate.Union(generate.Cycle(3), generate.Cycle(3)), 2, 0, 0},
		{"a component to split", generate.Union(generate.Path(70), generate.Cycle(30)), 2, 0, 1},
		{"vertex weights", weightedPath(3, 1, 1, 1), 2, 0, 1},
		{"weightless vertices", weightedPath(0, 0, 0), 3, 0, 2},
	} {
		for _, method := range modelFreeMethods {
			p, err := fiedlernn.Partition(t.Context(), test.graph, test.k, fiedlernn.Options{Method: method, Imbalance: &test.imbalance})
			if err != nil {
				t.Errorf("%s, %s: %v", test.name, method, err)
				continue
			}
			used := len(slices.Compact(slices.Sorted(slices.Values(p.Labels))))
			if p.Cut != test.cut || used != test.k || p.Imbalance > test.imbalance {
				t.Errorf("%s, %s: cut %v with %d parts at imbalance %v, want cut %v", test.name, method, p.Cut, used, p.Imbalance, test.cut)
			}
		}
	}
}

func TestBadRequestsAreNamed(t *testing.T) {
	path := generate.Path(3)
	twoWeights := must(graph.FromCSR(graph.CSR{Offsets: []int32{0, 0, 0}, VertexWeights: []int64{1, 2, 3, 4}, Constraints: 2}))
	for _, test := range []struct {
		graph *graph.Graph
		k     int
		opts  fiedlernn.Options
		want  string
	}{
		{path, 5, fiedlernn.Options{}, "3 vertices into 5 parts"},
		{path, 0, fiedlernn.Options{}, "0 parts"},
		{nil, 2, fiedlernn.Options{}, "nil"},
		{new(graph.Graph), 1, fiedlernn.Options{}, "0 vertices"},
		{twoWeights, 2, fiedlernn.Options{}, "2 weights per vertex"},
		{weightedPath(10, 1, 1, 1), 2, fiedlernn.Options{}, "vertex 0 weighs 10"},
		{weightedPath(2, 2, 2), 2, fiedlernn.Options{}, "cannot be divided"},
		{path, 2, fiedlernn.Options{Imbalance: new(-0.1)}, "imbalance -0.1"},
		{path, 2, fiedlernn.Options{Imbalance: new(math.NaN())}, "imbalance NaN"},
		{path, 2, fiedlernn.Options{Targets: []float64{1}}, "1 target weights for 2 parts"},
		{path, 2, fiedlernn.Options{Targets: []float64{1, 0}}, "part 1"},
		{path, 2, fiedlernn.Options{Initial: []int{0, 1, 2}}, "vertex 2 has the label 2"},
		{path, 2, fiedlernn.Options{Initial: []int{0}}, "1 labels"},
		{path, 2, fiedlernn.Options{Method: "metis"}, `"metis"`},
		{path, 2, fiedlernn.Options{Effort: "eco"}, `"eco"`},
		{path, 2, fiedlernn.Options{Method: fiedlernn.Paper}, "model"},
		{path, 2, fiedlernn.Options{Threads: -1}, "-1 threads"},
	} {
		if _, err := fiedlernn.Partition(t.Context(), test.graph, test.k, test.opts); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got the error %v, want one with %q", err, test.want)
		}
	}
}

func TestEveryTinyGraph(t *testing.T) {
	for n := 1; n <= 5; n++ {
		pairs := slices.Collect(generate.Complete(n).Edges())
		for subset := range 1 << len(pairs) {
			r := request{weights: slices.Repeat([]int64{1}, n), percent: 3}
			for i, edge := range pairs {
				if subset>>i&1 == 1 {
					r.edges = append(r.edges, edge)
				}
			}
			checkEveryKAndSeed(t, r)
		}
	}
}

func checkEveryKAndSeed(t *testing.T, r request) {
	t.Helper()
	g := must(graph.FromWeightedEdges(len(r.weights), r.edges))
	for k := 1; k <= len(r.weights); k++ {
		r.targets = r.weights[:k]
		for seed := range uint64(20) {
			result, err := fiedlernn.Partition(t.Context(), g, k, fiedlernn.Options{Seed: seed, Threads: 1})
			if err == nil {
				err = r.check(result)
			}
			if err != nil {
				t.Fatalf("edges %v, k = %d, seed %d: %v", r.edges, k, seed, err)
			}
		}
	}
}

// A grid cut into blocks by straight lines is a known good answer.
func TestGridCutsAreNearStraightLines(t *testing.T) {
	g, _ := generate.Grid2D(64, 64).Shuffle(1)
	for k, straight := range map[int]float64{2: 64, 4: 128, 16: 384} {
		for _, method := range modelFreeMethods {
			if p := must(fiedlernn.Partition(t.Context(), g, k, fiedlernn.Options{Method: method})); p.Cut > 1.25*straight {
				t.Errorf("%s, k = %d: cut %v, and straight lines cut %v", method, k, p.Cut, straight)
			}
		}
	}
}

func TestInitialPartitionIsImproved(t *testing.T) {
	g := generate.Mesh2D.Graph(3000, 1)
	stripes := make([]int, g.NumVertices())
	for v := range stripes {
		stripes[v] = v % 4
	}
	poor := must(g.Cut(stripes))
	better := must(fiedlernn.Partition(t.Context(), g, 4, fiedlernn.Options{Initial: stripes}))
	if better.Cut > poor/4 || stripes[1] != 1 {
		t.Errorf("cut %v became %v, and label 1 of the input is %d", poor, better.Cut, stripes[1])
	}
	good := must(fiedlernn.Partition(t.Context(), g, 4, fiedlernn.Options{Effort: fiedlernn.Strong}))
	if again := must(fiedlernn.Partition(t.Context(), g, 4, fiedlernn.Options{Initial: good.Labels, Seed: 5})); again.Cut > good.Cut {
		t.Errorf("cut %v grew to %v", good.Cut, again.Cut)
	}
	lopsided := must(fiedlernn.Partition(t.Context(), g, 4, fiedlernn.Options{Initial: make([]int, g.NumVertices())}))
	if lopsided.Imbalance > fiedlernn.DefaultImbalance {
		t.Errorf("imbalance %v from a partition with one part", lopsided.Imbalance)
	}
}

func TestProgressRisesToOne(t *testing.T) {
	g := generate.Mesh2D.Graph(3000, 1)
	for _, opts := range []fiedlernn.Options{{}, {Effort: fiedlernn.Strong}, {Method: fiedlernn.Spectral}} {
		var heard []float64
		opts.Progress = func(done float64) { heard = append(heard, done) }
		must(fiedlernn.Partition(t.Context(), g, 4, opts))
		if len(heard) < 2 || !slices.IsSorted(heard) || heard[len(heard)-1] != 1 {
			t.Errorf("%s %s: progress %v", opts.Method, opts.Effort, heard)
		}
	}
}

func TestCancellationStopsACall(t *testing.T) {
	g := generate.Mesh2D.Graph(3000, 1)
	for _, method := range modelFreeMethods {
		ctx, cancel := context.WithCancel(t.Context())
		_, err := fiedlernn.Partition(ctx, g, 8, fiedlernn.Options{Method: method, Progress: func(float64) { cancel() }})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got the error %v", method, err)
		}
	}
}

// A call on a graph of this size does its work on another goroutine.
func TestALargeCallReportsAndStops(t *testing.T) {
	g, done := generate.Path(700_000), 0.0
	ctx, cancel := context.WithCancel(t.Context())
	if result := must(fiedlernn.Partition(ctx, g, 2, fiedlernn.Options{Progress: func(d float64) { done = d }})); result.Cut != 1 || done != 1 {
		t.Errorf("cut %g after the progress %g, want 1 and 1", result.Cut, done)
	}
	if _, err := fiedlernn.Partition(ctx, g, 8, fiedlernn.Options{Progress: func(float64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v", err)
	}
}

func TestMedianSplitBreaksTies(t *testing.T) {
	for _, test := range []struct {
		vector []float64
		want   []int
	}{
		{[]float64{3, -1, 2, 0}, []int{1, 0, 1, 0}},
		{[]float64{0, 0, 0, 0, 0}, []int{0, 0, 1, 1, 1}},
		{[]float64{1, 5, 1, 1}, []int{0, 1, 0, 1}},
	} {
		if got := must(fiedlernn.MedianSplit(generate.Path(len(test.vector)), test.vector)); !slices.Equal(got, test.want) {
			t.Errorf("%v splits as %v, want %v", test.vector, got, test.want)
		}
	}
	if _, err := fiedlernn.MedianSplit(generate.Path(2), []float64{0, math.NaN()}); err == nil {
		t.Error("NaN was accepted")
	}
}
