package graphnet

import (
	"bytes"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/split"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// bestCut splits the first candidate so that side 0 has the given share.
func bestCut(t *testing.T, g *graph.Graph, share float64) float64 {
	t.Helper()
	var w Workspace[float64]
	view, sides := csr.View[float64](g), make([]int32, g.NumVertices())
	if err := w.Score(t.Context(), &view, share, 0); err != nil {
		t.Fatal(err)
	}
	split.Median(&view, w.Candidate(0), share*float64(view.TotalWeight), sides)
	var cut float64
	for edge := range g.Edges() {
		if sides[edge.U] != sides[edge.V] {
			cut += edge.Weight
		}
	}
	return cut
}

func TestEvidentCuts(t *testing.T) {
	// Cheap edges down the middle of the long way undercut the 8 across it.
	seam := slices.Collect(generate.Grid2D(16, 8).Edges())
	for i, edge := range seam {
		if edge.U/16 == 3 && edge.V/16 == 4 {
			seam[i].Weight = 1.0 / 16
		}
	}
	heavyEnd := slices.Concat(slices.Repeat([]int64{3}, 10), slices.Repeat([]int64{1}, 30))
	for name, test := range map[string]struct {
		graph      *graph.Graph
		share, cut float64
	}{
		"path":           {generate.Path(200), 0.5, 1},
		"long path":      {generate.Path(5000), 0.5, 1},
		"grid":           {generate.Grid2D(16, 8), 0.5, 8},
		"barbell":        {generate.Barbell(20, 20), 0.5, 1},
		"unequal shares": {generate.Barbell(30, 10), 0.25, 1},
		"vertex weights": {must(generate.Barbell(10, 30).WithVertexWeights(heavyEnd)), 0.5, 1},
		"edge weights":   {must(graph.FromWeightedEdges(128, seam)), 0.5, 1},
		"two components": {generate.Union(generate.Grid2D(6, 6), generate.Cycle(36)), 0.5, 0},
		"giant and dust": {generate.Union(generate.Empty(10), generate.Barbell(25, 25)), 0.5, 1},
	} {
		g, _ := test.graph.Shuffle(1)
		if cut := bestCut(t, g, test.share); cut != test.cut {
			t.Errorf("%s: cut %g, want %g", name, cut, test.cut)
		}
	}
}

// wild draws a graph whose weights may be zero, tiny or huge.
func wild(random *rand.Rand) *graph.Graph {
	n := 1 + random.IntN(1<<random.IntN(10))
	edges := slices.Collect(generate.Random(n, random.IntN(4*n), random.Uint64()).Edges())
	decades, weights := []float64{0, 3, 290}[random.IntN(3)], make([]int64, n)
	for i := range edges {
		edges[i].Weight = math.Pow(10, decades*(2*random.Float64()-1))
	}
	for v, bits := 0, random.IntN(40); v < n; v++ {
		weights[v] = random.Int64N(1 << random.IntN(bits+1))
	}
	return must(must(graph.FromWeightedEdges(n, edges)).WithVertexWeights(weights))
}

func TestScoresAreFiniteAndIndependentOfEarlierCalls(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	var reused Workspace[float64]
	for trial := range 600 {
		var fresh Workspace[float64]
		view, share, seed := csr.View[float64](wild(random)), random.Float64(), random.Uint64N(3)
		if err := errors.Join(reused.Score(t.Context(), &view, share, seed), fresh.Score(t.Context(), &view, share, seed)); err != nil {
			t.Fatal(err)
		}
		for rank := range Candidates {
			scores := reused.Candidate(rank)
			if !slices.Equal(scores, fresh.Candidate(rank)) || slices.Max(scores) > math.MaxFloat32 || slices.Min(scores) < -math.MaxFloat32 {
				t.Fatalf("trial %d, rank %d: %v", trial, rank, scores)
			}
		}
	}
}

func TestSearchesAgree(t *testing.T) {
	for seed := range uint64(20) {
		var l level
		var sets, lists searcher
		view := csr.View[int32](generate.Random(smallGraph-int(seed)*12, 300, seed))
		load(&l, &view, slices.Repeat([]float64{1}, view.Len()))
		for _, s := range []*searcher{&sets, &lists} {
			s.prepare(&l.walk)
			forget(s.distance)
		}
		if len(sets.searchSets(3)) != len(lists.searchLists(&l.walk, 3)) || !slices.Equal(sets.distance, lists.distance) {
			t.Errorf("seed %d: %v and %v", seed, sets.distance, lists.distance)
		}
	}
}

func TestNoAllocation(t *testing.T) {
	for _, n := range []int{128, 300} {
		var w Workspace[int32]
		view := csr.View[int32](generate.Mesh2D.Graph(n, 1))
		score := func() {
			if err := w.Score(t.Context(), &view, 0.5, 1); err != nil || len(w.Candidate(1)) != n {
				t.Fatal(err)
			}
		}
		score()
		if allocations := testing.AllocsPerRun(5, score); allocations > 0 {
			t.Errorf("%d vertices: %g allocations", n, allocations)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var w Workspace[int32]
	view := csr.View[int32](generate.Grid2D(9, 9))
	_, err := w.Estimate(ctx, &view, slices.Repeat([]float64{1}, 81))
	if !errors.Is(err, context.Canceled) || !errors.Is(w.Score(ctx, &view, 0.5, 0), context.Canceled) {
		t.Error("a cancelled call went on")
	}
}

func TestModelFiles(t *testing.T) {
	var file bytes.Buffer
	if err := Default().Encode(&file); err != nil || !reflect.DeepEqual(must(Decode(file.Bytes())), Default()) {
		t.Errorf("the built-in model does not survive a round trip: %v", err)
	}
	if !bytes.Equal(must(Default().Bare()), embedded) || len(embedded) > 100_000 {
		t.Errorf("the %d embedded bytes do not survive a round trip", len(embedded))
	}
	stored := must(Decode(must(os.ReadFile("testdata/version1.safetensors"))))
	want := &Model{Cut: make([]vec.Matrix, 1), Smoothing: 3}
	want.Start[0][1], want.Cut[0][2][3], want.Fiedler[7][6] = 1, 2, 3
	if !reflect.DeepEqual(stored, want) {
		t.Errorf("version 1 reads as %+v", stored)
	}
	if _, err := Decode(file.Bytes()[:file.Len()-4]); err == nil {
		t.Error("a truncated file was read")
	}
}

func BenchmarkScore(b *testing.B) {
	var views []csr.Graph[int32]
	for _, family := range generate.Families() {
		for seed := range uint64(8) {
			g, _ := family.Graph(128, seed).Shuffle(seed)
			views = append(views, csr.View[int32](g))
		}
	}
	var w Workspace[int32]
	for i := 0; b.Loop(); i++ {
		if err := w.Score(b.Context(), &views[i%len(views)], 0.5, 0); err != nil {
			b.Fatal(err)
		}
	}
}
