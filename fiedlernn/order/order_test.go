package order_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
)

// Eliminating the hub of a star first fills the whole factor.
func Example() {
	star := generate.Star(10)
	for _, method := range []order.Method{order.Natural, order.AMD} {
		sequence, err := order.Compute(context.Background(), star, method, order.Options{})
		if err != nil {
			log.Fatal(err)
		}
		fill, _ := order.Fill(star, sequence)
		fmt.Println(method, fill)
	}
	// Output:
	// natural 45
	// amd 9
}

func compute(t testing.TB, g *graph.Graph, method order.Method) []int {
	t.Helper()
	sequence, err := order.Compute(t.Context(), g, method, order.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return sequence
}

// fill also fails the test if the order is no permutation.
func fill(t testing.TB, g *graph.Graph, method order.Method) int64 {
	t.Helper()
	count, err := order.Fill(g, compute(t, g, method))
	if err != nil {
		t.Fatalf("%v on a %v: %v", method, g, err)
	}
	return count
}

// eliminate counts the factor's entries by forming it.
func eliminate(g *graph.Graph) (entries int64) {
	n := g.NumVertices()
	joined := make([]bool, n*n)
	for edge := range g.Edges() {
		joined[edge.U*n+edge.V] = true
	}
	for pivot := range n {
		for u := pivot + 1; u < n; u++ {
			if !joined[pivot*n+u] {
				continue
			}
			entries++
			for v := u + 1; v < n; v++ {
				joined[u*n+v] = joined[u*n+v] || joined[pivot*n+v]
			}
		}
	}
	return entries
}

func TestFillMatchesElimination(t *testing.T) {
	for seed := range 150 {
		g := generate.Random(seed%60, seed*7%200, uint64(seed))
		for _, method := range order.Methods() {
			permuted, err := g.Permute(compute(t, g, method))
			if err != nil {
				t.Fatal(err)
			}
			if got, want := fill(t, g, method), eliminate(permuted); got != want {
				t.Fatalf("seed %d, %v: fill %d, want %d", seed, method, got, want)
			}
		}
	}
}

func shuffled(g *graph.Graph) *graph.Graph {
	g, _ = g.Shuffle(1)
	return g
}

func TestMinimumDegreeAddsNoFillWhereNoneIsNeeded(t *testing.T) {
	for name, g := range map[string]*graph.Graph{
		"nothing":  {},
		"isolated": generate.Empty(50),
		"path":     generate.Path(1000),
		"star":     generate.Star(5000),
		"complete": generate.Complete(200),
		"barbell":  generate.Barbell(30, 20),
		"forest":   generate.Union(generate.Star(400), generate.Path(7), generate.Complete(9)),
	} {
		if got := fill(t, shuffled(g), order.AMD); got != int64(g.NumEdges()) {
			t.Errorf("%s: fill %d, want its %d edges", name, got, g.NumEdges())
		}
	}
}

func TestFillReducingOrdersBeatTheBand(t *testing.T) {
	for _, family := range []generate.Family{generate.Mesh2D, generate.NearestNeighbor, generate.Road, generate.PowerLaw, generate.Community} {
		g := shuffled(family.Graph(3000, 2))
		band := fill(t, g, order.RCM)
		for _, method := range []order.Method{order.AMD, order.ND} {
			if got := fill(t, g, method); got >= band {
				t.Errorf("%v: %v fills %d, and RCM only %d", family, method, got, band)
			}
		}
	}
}

func TestDissectionBeatsMinimumDegreeOnASolid(t *testing.T) {
	g := generate.Mesh3D.Graph(10000, 1)
	if nd, amd := fill(t, g, order.ND), fill(t, g, order.AMD); float64(nd) > 0.9*float64(amd) {
		t.Errorf("ND fills %d and AMD %d", nd, amd)
	}
}

func TestDissectionCopesWithAwkwardShapes(t *testing.T) {
	for name, test := range map[string]struct {
		g       *graph.Graph
		perEdge int64
	}{
		"nothing":   {&graph.Graph{}, 1},
		"isolated":  {generate.Empty(5000), 1},
		"star":      {generate.Star(5000), 1},
		"complete":  {generate.Complete(200), 1},
		"barbell":   {generate.Barbell(90, 70), 1},
		"triangles": {generate.Union(slices.Repeat([]*graph.Graph{generate.Cycle(3)}, 2000)...), 1},
		"path":      {generate.Path(5000), 2},
	} {
		if got, most := fill(t, shuffled(test.g), order.ND), test.perEdge*int64(test.g.NumEdges()); got > most {
			t.Errorf("%s: fill %d, want at most %d", name, got, most)
		}
	}
}

func TestDissectionDependsOnTheSeedAndNotOnThreads(t *testing.T) {
	for _, family := range generate.Families() {
		g := family.Graph(6000, 1)
		dissect := func(seed uint64, threads int) []int {
			sequence, err := order.Compute(t.Context(), g, order.ND, order.Options{Seed: seed, Threads: threads})
			if err != nil {
				t.Fatal(err)
			}
			return sequence
		}
		if first := dissect(1, 1); !slices.Equal(first, dissect(1, 8)) || slices.Equal(first, dissect(2, 1)) {
			t.Errorf("%v: want one order for any number of threads, and another for another seed", family)
		}
	}
}

func TestRCMRecoversTheBand(t *testing.T) {
	for want, g := range map[int]*graph.Graph{
		0:  generate.Empty(4),
		1:  generate.Union(generate.Path(500), generate.Path(9)),
		2:  generate.Cycle(101),
		11: generate.Grid2D(10, 80),
	} {
		g = shuffled(g)
		if got, err := order.Bandwidth(g, compute(t, g, order.RCM)); err != nil || got > want || got < want-1 {
			t.Errorf("%v: bandwidth %d, want %d; error %v", g, got, want, err)
		}
	}
}

func TestRCMVisitsLowDegreesFirstAndReverses(t *testing.T) {
	g, err := graph.FromEdges(6, [][2]int{{0, 1}, {1, 2}, {1, 3}, {2, 4}, {4, 5}})
	if err != nil {
		t.Fatal(err)
	}
	if got, want := compute(t, g, order.RCM), []int{3, 0, 1, 2, 4, 5}; !slices.Equal(got, want) {
		t.Errorf("order %v, want %v", got, want)
	}
}

func TestProgressRisesAndCancellationStops(t *testing.T) {
	g := generate.Grid3D(30, 30, 40)
	for _, method := range []order.Method{order.RCM, order.ND, order.AMD} {
		var reports []float64
		_, err := order.Compute(t.Context(), g, method, order.Options{Progress: func(done float64) { reports = append(reports, done) }})
		if err != nil || len(reports) < 2 || !slices.IsSorted(reports) || reports[len(reports)-1] != 1 {
			t.Errorf("%v: progress %v, error %v", method, reports, err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		_, err = order.Compute(ctx, g, method, order.Options{Progress: func(float64) { cancel() }})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("%v: error %v after cancellation", method, err)
		}
	}
}

func TestMethodsSurviveJSON(t *testing.T) {
	text, err := json.Marshal(order.Methods())
	var back []order.Method
	if err != nil || string(text) != `["natural","rcm","nd","amd"]` || json.Unmarshal(text, &back) != nil || !slices.Equal(back, order.Methods()) {
		t.Errorf("wrote %s and read %v; error %v", text, back, err)
	}
}

func TestBadInputIsRefused(t *testing.T) {
	g := generate.Path(3)
	if err := new(order.Method).UnmarshalText([]byte("colamd")); err == nil {
		t.Error("no error for an unknown name")
	}
	if _, err := order.Compute(t.Context(), g, 9, order.Options{}); err == nil {
		t.Error("no error for an unknown method")
	}
	if _, err := order.Compute(t.Context(), nil, order.AMD, order.Options{}); err == nil {
		t.Error("no error for a nil graph")
	}
	for _, bad := range [][]int{{0, 1}, {0, 1, 1}, {0, 1, 3}, {-1, 0, 1}} {
		if _, err := order.Fill(g, bad); err == nil {
			t.Errorf("no error for the order %v", bad)
		}
	}
}
