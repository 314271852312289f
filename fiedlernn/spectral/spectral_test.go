package spectral_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
)

func solve(t *testing.T, g *graph.Graph, options spectral.Options) []spectral.Pair {
	t.Helper()
	pairs, err := spectral.Solve(t.Context(), g, options)
	if err != nil {
		t.Fatal(err)
	}
	return pairs
}

// bothSolvers runs a check on the sparse and on the dense solver's pairs.
func bothSolvers(t *testing.T, g *graph.Graph, options spectral.Options, check func(name string, pairs []spectral.Pair)) {
	t.Helper()
	dense, err := spectral.Dense(t.Context(), g, options)
	if err != nil {
		t.Fatal(err)
	}
	check("Dense", dense)
	check("Solve", solve(t, g, options))
}

func build(t *testing.T, n int, edges []graph.Edge) *graph.Graph {
	t.Helper()
	g, err := graph.FromWeightedEdges(n, edges)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func reweigh(t *testing.T, g *graph.Graph, weight func(graph.Edge) float64) *graph.Graph {
	t.Helper()
	edges := slices.Collect(g.Edges())
	for i := range edges {
		edges[i].Weight = weight(edges[i])
	}
	return build(t, g.NumVertices(), edges)
}

// spread gives g weights whose logarithms are uniform over some decades.
func spread(t *testing.T, g *graph.Graph, decades float64) *graph.Graph {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 1))
	return reweigh(t, g, func(graph.Edge) float64 { return math.Pow(10, decades*(random.Float64()-0.5)) })
}

// withLegs hangs paths of the given lengths on vertex 0.
func withLegs(t *testing.T, g *graph.Graph, lengths ...int) *graph.Graph {
	t.Helper()
	n, edges := g.NumVertices(), slices.Collect(g.Edges())
	for _, length := range lengths {
		for last := 0; length > 0; last, n, length = n, n+1, length-1 {
			edges = append(edges, graph.Edge{U: last, V: n, Weight: 1})
		}
	}
	return build(t, n, edges)
}

func wheel(t *testing.T, rim int) *graph.Graph {
	t.Helper()
	edges := slices.Collect(generate.Cycle(rim).Edges())
	for v := range rim {
		edges = append(edges, graph.Edge{U: v, V: rim, Weight: 1})
	}
	return build(t, rim+1, edges)
}

func pathValue(n int) float64 { return 4 * math.Pow(math.Sin(math.Pi/float64(2*n)), 2) }

func near(got, want, relative float64) bool { return math.Abs(got-want) <= relative*want }

func TestKnownValues(t *testing.T) {
	for name, test := range map[string]struct {
		graph *graph.Graph
		value float64
	}{
		"path of 2": {generate.Path(2), 2},
		"path of 3": {generate.Path(3), 1},
		"Petersen":  {generate.Petersen(), 2},
		"complete":  {generate.Complete(30), 30},
		"star":      {generate.Star(50), 1},
		"cycle":     {generate.Cycle(4), 2},
	} {
		bothSolvers(t, test.graph, spectral.Options{}, func(solver string, pairs []spectral.Pair) {
			if p := pairs[0]; !near(p.Value, test.value, 1e-9) || p.Residual > 1e-5*p.Value {
				t.Errorf("%s, %s: value %g with residual %g, want %g", name, solver, p.Value, p.Residual, test.value)
			}
		})
	}
}

func TestLongPaths(t *testing.T) {
	for _, n := range []int{1000, 100_000} {
		p := solve(t, generate.Path(n), spectral.Options{})[0]
		if !near(p.Value, pathValue(n), 1e-6) || p.Residual > 1e-5*p.Value {
			t.Errorf("path of %d: value %g with residual %g, want %g", n, p.Value, p.Residual, pathValue(n))
		}
		if slices.Reverse(p.Vector); !slices.IsSorted(p.Vector) {
			t.Errorf("path of %d: the vector does not fall from end to end", n)
		}
	}
}

func TestNormalized(t *testing.T) {
	want := []float64{1, 0.5, -0.5, -1}
	floats.Scale(1/math.Sqrt(3), want)
	bothSolvers(t, generate.Path(4), spectral.Options{Normalized: true}, func(solver string, pairs []spectral.Pair) {
		if p := pairs[0]; !near(p.Value, 0.5, 1e-9) || !floats.EqualApprox(p.Vector, want, 1e-6) {
			t.Errorf("%s: %g with %v, want 0.5 with %v", solver, p.Value, p.Vector, want)
		}
	})
}

func TestSign(t *testing.T) {
	for seed := range uint64(12) {
		g, _ := generate.Path(4 + int(seed%2)).Shuffle(seed)
		bothSolvers(t, g, spectral.Options{}, func(solver string, pairs []spectral.Pair) {
			x := pairs[0].Vector
			if x[slices.IndexFunc(x, func(entry float64) bool { return math.Abs(entry) > 0.01 })] < 0 {
				t.Errorf("%s, seed %d: %v starts negative", solver, seed, x)
			}
		})
	}
}

func TestDisconnected(t *testing.T) {
	triangles := generate.Union(generate.Cycle(3), generate.Cycle(3))
	bothSolvers(t, triangles, spectral.Options{}, func(solver string, pairs []spectral.Pair) {
		want := []float64{1, 1, 1, -1, -1, -1}
		floats.Scale(1/math.Sqrt(6), want)
		if p := pairs[0]; p.Value != 0 || p.Residual != 0 || !floats.EqualApprox(p.Vector, want, 1e-12) {
			t.Errorf("%s: %+v", solver, p)
		}
	})
	p := solve(t, generate.Empty(50_000), spectral.Options{Normalized: true})[0]
	if slices.Sort(p.Vector); p.Value != 0 || len(slices.Compact(p.Vector)) != 50_000 {
		t.Errorf("isolated vertices: value %g, or a vector that does not tell them apart", p.Value)
	}
}

func hardGraphs(t *testing.T) map[string]*graph.Graph {
	t.Helper()
	graphs := map[string]*graph.Graph{
		"near-square grid": generate.Grid2D(13, 14),
		"near-cubic grid":  generate.Grid3D(5, 6, 6),
		"barbell":          generate.Barbell(40, 60),
		"spider":           withLegs(t, generate.Path(1), 20, 20, 20, 20, 20, 20, 21),
		"tailed clique":    withLegs(t, generate.Complete(60), 1, 1, 2, 2, 3),
		"wheel":            wheel(t, 120),
		"wide weights":     spread(t, generate.Grid2D(12, 12), 6),
		"components":       generate.Union(generate.Grid2D(6, 7), generate.Empty(1), generate.Path(9), generate.Path(2)),
	}
	for _, family := range generate.Families() {
		graphs[family.String()] = family.Graph(150, 1)
	}
	return graphs
}

func TestSolveMatchesDense(t *testing.T) {
	for name, g := range hardGraphs(t) {
		for _, normalized := range []bool{false, true} {
			want, err := spectral.Dense(t.Context(), g, spectral.Options{Count: 9, Normalized: normalized})
			if err != nil {
				t.Fatal(err)
			}
			for _, count := range []int{1, 3, 9} {
				t.Run(fmt.Sprintf("%s/%t/%d", name, normalized, count), func(t *testing.T) {
					pairs := solve(t, g, spectral.Options{Count: count, Normalized: normalized, RandomStart: count == 3})
					checkPairs(t, g, normalized, pairs, want[:count])
				})
			}
		}
	}
}

// checkPairs computes residuals and angles afresh.
func checkPairs(t *testing.T, g *graph.Graph, normalized bool, pairs, want []spectral.Pair) {
	t.Helper()
	if len(pairs) != len(want) {
		t.Fatalf("%d pairs, want %d", len(pairs), len(want))
	}
	laplacian, n := g.Laplacian(), g.NumVertices()
	for i, p := range pairs {
		residual, weighted := make([]float64, n), make([]float64, n)
		laplacian.MulVec(residual, p.Vector)
		for v := range n {
			mass := 1.0
			if normalized && g.Degree(v) > 0 {
				mass = laplacian.At(v, v)
			}
			weighted[v] = mass * p.Vector[v]
			residual[v] = (residual[v] - p.Value*weighted[v]) / math.Sqrt(mass)
		}
		norm := floats.Norm(residual, 2)
		if !near(p.Value, want[i].Value, 1e-6) || norm > 1e-5*p.Value || math.Abs(norm-p.Residual) > 1e-12 {
			t.Errorf("pair %d: value %g, want %g; residual %g, reported as %g", i, p.Value, want[i].Value, norm, p.Residual)
		}
		if length, sum := floats.Dot(weighted, p.Vector), floats.Sum(weighted); !near(length, 1, 1e-9) || math.Abs(sum) > 1e-7 {
			t.Errorf("pair %d: squared length %g, sum %g", i, length, sum)
		}
		for j := range i {
			if overlap := floats.Dot(weighted, pairs[j].Vector); math.Abs(overlap) > 1e-7 {
				t.Errorf("pairs %d and %d overlap by %g", j, i, overlap)
			}
		}
	}
}

func TestEverySmallGraph(t *testing.T) {
	all := slices.Collect(generate.Complete(5).Edges())
	for mask := range 1 << len(all) {
		var edges []graph.Edge
		for i, edge := range all {
			if mask>>i&1 == 1 {
				edges = append(edges, edge)
			}
		}
		g, options := build(t, 5, edges), spectral.Options{Count: 1 + mask%4, Normalized: mask%3 == 0}
		want, err := spectral.Dense(t.Context(), g, options)
		if err != nil {
			t.Fatal(err)
		}
		checkPairs(t, g, options.Normalized, solve(t, g, options), want)
	}
}

func TestLargeNearSquareGrid(t *testing.T) {
	g, _ := generate.Grid2D(150, 151).Shuffle(1)
	one := solve(t, g, spectral.Options{Threads: 1})[0]
	if !near(one.Value, pathValue(151), 1e-8) {
		t.Errorf("value %g, want %g; the next is %g", one.Value, pathValue(151), pathValue(150))
	}
	if many := solve(t, g, spectral.Options{Threads: 8})[0]; !slices.Equal(one.Vector, many.Vector) {
		t.Error("the vector depends on the number of threads")
	}
}

func TestExtremeWeights(t *testing.T) {
	for _, scale := range []float64{1e-300, 1e300} {
		g := reweigh(t, generate.Grid2D(30, 20), func(graph.Edge) float64 { return scale })
		if p := solve(t, g, spectral.Options{})[0]; !near(p.Value, scale*pathValue(30), 1e-8) || p.Residual > 1e-5*p.Value {
			t.Errorf("all weights %g: value %g with residual %g", scale, p.Value, p.Residual)
		}
	}
	// Rows so stiff that they move as one leave a path, to first order.
	for _, stiff := range []float64{1e9, 1e15, 1e20} {
		g := reweigh(t, generate.Grid2D(10, 50), func(e graph.Edge) float64 {
			if e.V == e.U+1 {
				return stiff
			}
			return 1
		})
		if p := solve(t, g, spectral.Options{})[0]; !near(p.Value, pathValue(50), 1e-6) {
			t.Errorf("rows of weight %g: value %g, want %g", stiff, p.Value, pathValue(50))
		}
	}
}

func TestAlmostDisconnected(t *testing.T) {
	barbell := func(bridge float64) *graph.Graph {
		return reweigh(t, generate.Barbell(20, 30), func(e graph.Edge) float64 {
			if e.U == 19 && e.V == 20 {
				return bridge
			}
			return 1
		})
	}
	for bridge, count := range map[float64]int{1e-6: 3, 1e-12: 3, 1e-20: 1} {
		pairs := solve(t, barbell(bridge), spectral.Options{Count: count})
		if !near(pairs[0].Value, bridge*(1.0/20+1.0/30), 1e-5) || count > 1 && !near(pairs[1].Value, 20, 1e-5) {
			t.Errorf("bridge of %g: values %g to %g", bridge, pairs[0].Value, pairs[count-1].Value)
		}
	}
	if _, err := spectral.Solve(t.Context(), barbell(1e-40), spectral.Options{}); !errors.Is(err, spectral.ErrNotConverged) {
		t.Errorf("a value far below rounding gave %v", err)
	}
}

func TestEstimate(t *testing.T) {
	for _, family := range generate.Families() {
		for _, normalized := range []bool{false, true} {
			g, _ := family.Graph(2000, 1).Shuffle(1)
			options := spectral.Options{Normalized: normalized}
			estimate, err := spectral.Estimate(t.Context(), g, options)
			if err != nil {
				t.Fatal(err)
			}
			limit := 1.1
			if family == generate.PowerLaw {
				limit = 2 // its Fiedler vector lives on a few vertices, which clusters hide
			}
			if ratio := estimate.Value / solve(t, g, options)[0].Value; !(ratio > 1-1e-9 && ratio < limit) {
				t.Errorf("%s, normalized %t: the estimate is %g times λ₂", family, normalized, ratio)
			}
		}
	}
}

// On a regular graph some of the network's features are constant.
func TestEstimateOnCycles(t *testing.T) {
	for n := 3; n < 130; n++ {
		p, err := spectral.Estimate(t.Context(), generate.Cycle(n), spectral.Options{Normalized: true})
		if want := 1 - math.Cos(2*math.Pi/float64(n)); err != nil || !near(p.Value, want, 0.05) {
			t.Errorf("cycle of %d: value %g, want %g; %v", n, p.Value, want, err)
		}
	}
}

func TestErrors(t *testing.T) {
	path := generate.Path(100)
	for _, test := range []struct {
		graph   *graph.Graph
		options spectral.Options
		want    string
	}{
		{nil, spectral.Options{}, "nil"},
		{generate.Path(1), spectral.Options{}, "at least 2 vertices"},
		{generate.Path(4), spectral.Options{Count: 4}, "1 to 3"},
		{path, spectral.Options{Count: -1}, "-1 eigenvectors"},
		{path, spectral.Options{Count: 64}, "limit of 63"},
		{path, spectral.Options{Tolerance: math.NaN()}, "tolerance NaN"},
		{path, spectral.Options{MaxIterations: -1}, "-1 iterations"},
		{path, spectral.Options{Threads: -1}, "-1 threads"},
	} {
		if _, err := spectral.Solve(t.Context(), test.graph, test.options); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("error %v, want one with %q", err, test.want)
		}
	}
	if _, err := spectral.Solve(t.Context(), generate.Grid2D(30, 30), spectral.Options{MaxIterations: 2}); !errors.Is(err, spectral.ErrNotConverged) {
		t.Errorf("two iterations gave %v", err)
	}
	if _, err := spectral.Eigh(generate.Path(graph.MaxDenseVertices + 1)); err == nil {
		t.Error("Eigh took a graph past its limit")
	}
}

func TestProgressAndCancel(t *testing.T) {
	g := generate.Grid2D(30, 40)
	var heard []float64
	solve(t, g, spectral.Options{Progress: func(done float64) { heard = append(heard, done) }})
	if len(heard) < 3 || !slices.IsSorted(heard) || heard[0] < 0 || heard[len(heard)-1] != 1 {
		t.Errorf("progress %v", heard)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if _, err := spectral.Solve(ctx, g, spectral.Options{Progress: func(float64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled solve gave %v", err)
	}
}
