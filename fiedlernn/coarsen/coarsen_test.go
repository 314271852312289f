package coarsen_test

import (
	"fmt"
	"log"
	"slices"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/coarsen"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

func ExampleFilter() {
	coarse, err := coarsen.Filter(generate.Path(8), 3)
	if err != nil {
		log.Fatal(err)
	}
	labels, err := coarse.Interpolate([]int{0, 1, 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(coarse.Graph, coarse.Map, labels)
	// Output: graph of 3 vertices and 2 edges [0 0 0 1 1 1 2 2] [0 0 0 1 1 1 1 1]
}

// window is the range of rows that Algorithm 1 gives to tile i, counted from 0.
func window(n, size, i int) (lo, hi int) {
	high, low := (n+size-1)/size, n/size
	boundary := size - (size*high - n)
	if i < boundary {
		return i * high, (i + 1) * high
	}
	return i*low + boundary, (i+1)*low + boundary
}

func tileSum(g *graph.Graph, size, i, j int) (sum float64) {
	top, bottom := window(g.NumVertices(), size, i)
	left, right := window(g.NumVertices(), size, j)
	for u := top; u < bottom; u++ {
		for v := left; v < right; v++ {
			sum += g.EdgeWeight(u, v)
		}
	}
	return sum
}

func TestFilterEqualsTheDenseAlgorithm(t *testing.T) {
	const size = 16
	for _, n := range []int{16, 17, 31, 64, 201} {
		g := generate.Random(n, n, 1)
		coarse, err := coarsen.Filter(g, size)
		if err != nil {
			t.Fatal(err)
		}
		for i := range size {
			for j := range size {
				if want := i != j && tileSum(g, size, i, j) > 0; want != (coarse.Graph.EdgeWeight(i, j) == 1) {
					t.Errorf("n = %d: tile %d,%d should have an edge: %v", n, i, j, want)
				}
			}
		}
	}
}

func TestHeavyEdgeReachesTheSizeAndKeepsCuts(t *testing.T) {
	const size = 128
	for name, g := range map[string]*graph.Graph{
		"mesh": generate.Mesh2D.Graph(1000, 1), "star": generate.Star(3000), "no edges": generate.Empty(1000),
		"one over": generate.Path(129), "exact": generate.Cycle(128),
	} {
		coarse, err := coarsen.HeavyEdge(g, size, 1)
		if err != nil {
			t.Fatal(err)
		}
		labels := slices.Repeat([]int{0, 1}, size/2)
		fine, err := coarse.Interpolate(labels)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		small, _ := coarse.Graph.Evaluate(labels, 2, nil)
		large, _ := g.Evaluate(fine, 2, nil)
		if small.Cut != large.Cut || !slices.Equal(small.PartWeights, large.PartWeights) {
			t.Errorf("%s: %+v on the coarse graph and %+v on the fine one", name, small, large)
		}
	}
}

func TestHeavyEdgePrefersHeavyEdges(t *testing.T) {
	g, _ := graph.FromWeightedEdges(4, []graph.Edge{{U: 0, V: 1, Weight: 1}, {U: 1, V: 2, Weight: 9}, {U: 2, V: 3, Weight: 1}, {U: 3, V: 0, Weight: 9}})
	for seed := range uint64(10) {
		if coarse, err := coarsen.HeavyEdge(g, 2, seed); err != nil || !slices.Equal(coarse.Map, []int{0, 1, 1, 0}) {
			t.Errorf("seed %d: got %v and the error %v", seed, coarse, err)
		}
	}
}

func TestSizeMustFit(t *testing.T) {
	for _, size := range []int{0, 6} {
		_, filterErr := coarsen.Filter(generate.Path(5), size)
		_, matchingErr := coarsen.HeavyEdge(generate.Path(5), size, 0)
		if filterErr == nil || matchingErr == nil {
			t.Errorf("size %d gave the errors %v and %v", size, filterErr, matchingErr)
		}
	}
}
