package graphio_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func same(a, b *graph.Graph) bool {
	x, y := a.CSR(), b.CSR()
	return slices.Equal(x.Offsets, y.Offsets) && slices.Equal(x.Neighbors, y.Neighbors) &&
		slices.Equal(x.EdgeWeights, y.EdgeWeights) && slices.Equal(x.VertexWeights, y.VertexWeights)
}

// withWeights gives g whole, short and full-length weights.
func withWeights(g *graph.Graph) *graph.Graph {
	random := rand.New(rand.NewPCG(3, 4))
	edges := slices.Collect(g.Edges())
	for i := range edges {
		edges[i].Weight = []float64{float64(1 + random.Int64N(1<<40)), float64(1+i) / 1000, random.ExpFloat64() * 1e-30}[i%3]
	}
	return must(graph.FromWeightedEdges(g.NumVertices(), edges))
}

// The larger graphs span many blocks, and the star's first line does alone.
func TestRoundTrip(t *testing.T) {
	sparse := generate.Random(30_000, 40_000, 1)
	twoWeights := withWeights(generate.Petersen()).CSR()
	twoWeights.VertexWeights, twoWeights.Constraints = slices.Repeat([]int64{0, 1 << 40}, 10), 2
	for name, g := range map[string]*graph.Graph{
		"none.graph":        generate.Empty(0),
		"isolated.mtx":      generate.Empty(3),
		"road.graph":        generate.Union(generate.Cycle(500), generate.Path(2)),
		"sparse.graph":      sparse,
		"sparse.mtx.gz":     sparse,
		"star.graph.gz":     generate.Star(200_000),
		"weighted.mtx":      withWeights(sparse),
		"weighted.metis":    withWeights(sparse),
		"heavy.graph":       must(sparse.WithVertexWeights(slices.Repeat([]int64{0, 7, 123456789}, 10_000))),
		"whole.graph":       must(graph.FromWeightedEdges(3, []graph.Edge{{U: 0, V: 1, Weight: 5}, {U: 1, V: 2, Weight: 2e9}})),
		"constraints.graph": must(graph.FromCSR(twoWeights)),
		"short.g6":          generate.Random(62, 300, 2),
		"huge.g6":           generate.Path(3600),
		"long.g6":           generate.Random(63, 300, 2),
	} {
		path := filepath.Join(t.TempDir(), name)
		if err := graphio.WriteFile(path, g); err != nil {
			t.Fatal(err)
		}
		unnamed := readCase{name: "unnamed " + strings.ReplaceAll(name, ".", " "), text: string(must(os.ReadFile(path))), options: weighted}
		if !same(must(graphio.Load(t.Context(), path, weighted)).Graph, g) || !same(must(unnamed.read(t)).Graph, g) {
			t.Errorf("%s came back changed", name)
		}
	}
}

func TestWriteRefusesToLoseWeights(t *testing.T) {
	g := must(generate.Path(2).WithVertexWeights([]int64{1, 2}))
	for _, name := range []string{"g.mtx", "g.g6", "g.csv", "g"} {
		folder := t.TempDir()
		if err := graphio.WriteFile(filepath.Join(folder, name), g); !errors.Is(err, errors.ErrUnsupported) {
			t.Errorf("%s: got the error %v, want an unsupported one", name, err)
		}
		if left := must(os.ReadDir(folder)); len(left) > 0 {
			t.Errorf("%s: the failure left %v", name, left)
		}
	}
}
