package eigen

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

func iterationOn(t *testing.T, g *graph.Graph, tolerance float64) *iteration {
	t.Helper()
	view := csr.View[float64](g)
	begun, err := reduceBands(t.Context(), &view, 1, 2)
	if err != nil {
		t.Fatal(err)
	}
	it, err := setUp(t.Context(), begun, slices.Repeat([]float64{1}, view.Len()), Options{Count: 1, Tolerance: tolerance, MaxIterations: 100, Threads: 2})
	if err != nil {
		t.Fatal(err)
	}
	return it
}

func TestFactorIsExactOnPaths(t *testing.T) {
	const n = 20_000
	random := rand.New(rand.NewPCG(1, 1))
	edges := make([]graph.Edge, n-1)
	for v := range edges {
		edges[v] = graph.Edge{U: v, V: v + 1, Weight: float64(1 + random.IntN(9))}
	}
	g, err := graph.FromWeightedEdges(n, edges)
	if err != nil {
		t.Fatal(err)
	}
	g, _ = g.Shuffle(1)
	it := iterationOn(t, g, 1e-5)
	want, x := make([]vec.Quad, n), make([]vec.Quad, n)
	for i := range n {
		want[i][0] = random.NormFloat64()
	}
	vec.Quads.Laplacian(x, want, &it.adjacency, 0, n)
	it.factor.solve(x, 2)
	for i := range x {
		if math.Abs(x[i][0]-x[0][0]-want[i][0]+want[0][0]) > 1e-4 {
			t.Fatalf("entry %d is %g above the first, want %g", i, x[i][0]-x[0][0], want[i][0]-want[0][0])
		}
	}
}

// A start made of later eigenvectors alone has no residual at all.
func TestStartOrthogonalToTheAnswer(t *testing.T) {
	for _, width := range []int{8, 40, 121} {
		height := width - 1
		estimate := make([]vec.Row, width*height)
		for v := range estimate {
			for lane, waves := range [][2]float64{{0, 1}, {1, 1}, {2, 0}, {0, 2}} {
				x, y := (float64(v%width)+0.5)/float64(width), (float64(v/width)+0.5)/float64(height)
				estimate[v][lane] = float32(math.Cos(math.Pi*waves[0]*x) * math.Cos(math.Pi*waves[1]*y))
			}
		}
		for _, tolerance := range []float64{1e-3, 1e-5} {
			it := iterationOn(t, generate.Grid2D(width, height), tolerance)
			it.start(t.Context(), estimate)
			if err := it.run(t.Context()); err != nil {
				t.Fatal(err)
			}
			if want := 2 - 2*math.Cos(math.Pi/float64(width)); math.Abs(it.values[0][0]/want-1) > 1e-5 {
				t.Errorf("width %d, tolerance %g: value %g, want %g", width, tolerance, it.values[0][0], want)
			}
		}
	}
}
