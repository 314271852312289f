package graph_test

import (
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/mat"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

func Example() {
	square, err := graph.FromEdges(4, [][2]int{{0, 1}, {1, 2}, {2, 3}, {3, 0}})
	if err != nil {
		log.Fatal(err)
	}
	quality, err := square.Evaluate([]int{0, 0, 0, 1}, 2, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v\n%+v\n%v\n", square, quality, mat.Formatted(square.Laplacian()))
	// Output:
	// graph of 4 vertices and 4 edges
	// {Cut:2 Imbalance:0.5 Volume:3 PartWeights:[3 1]}
	// ⎡ 2  -1   0  -1⎤
	// ⎢-1   2  -1   0⎥
	// ⎢ 0  -1   2  -1⎥
	// ⎣-1   0  -1   2⎦
}

func edge(u, v int, weight float64) graph.Edge { return graph.Edge{U: u, V: v, Weight: weight} }

func wantEdges(t *testing.T, g *graph.Graph, err error, want ...graph.Edge) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	if got := slices.Collect(g.Edges()); !slices.Equal(got, want) {
		t.Errorf("got the edges %v, want %v", got, want)
	}
}

func TestRepeatsAddUpAndOppositesTakeTheLarger(t *testing.T) {
	g, cleanup, err := graph.FromArcs(4, graph.Arcs{
		From:    []int32{0, 0, 1, 2, 2, 3},
		To:      []int32{1, 1, 0, 2, 3, 1},
		Weights: []float64{2, 3, 4, 9, 0, 7},
	})
	wantEdges(t, g, err, edge(0, 1, 5), edge(1, 3, 7))
	if want := (graph.Cleanup{Loops: 1, Zeros: 1, Merged: 2, Repeats: 1}); cleanup != want {
		t.Errorf("got %+v, want %+v", cleanup, want)
	}
}

func TestFromCSRSortsACopy(t *testing.T) {
	c := graph.CSR{Offsets: []int32{0, 2, 3, 4}, Neighbors: []int32{2, 1, 0, 0}, EdgeWeights: []float64{5, 3, 3, 5}}
	g, err := graph.FromCSR(c)
	wantEdges(t, g, err, edge(0, 1, 3), edge(0, 2, 5))
	if c.Neighbors[0] != 2 {
		t.Error("the caller's slice was changed")
	}
}

func TestFromCSRNamesTheFault(t *testing.T) {
	pair := func(weights ...float64) graph.CSR {
		return graph.CSR{Offsets: []int32{0, 1, 2}, Neighbors: []int32{1, 0}, EdgeWeights: weights}
	}
	for want, c := range map[string]graph.CSR{
		"edge 0–1 is listed at its first end only": {Offsets: []int32{0, 1, 2, 2}, Neighbors: []int32{1, 2}},
		"is a loop":          {Offsets: []int32{0, 1}, Neighbors: []int32{0}},
		"listed twice":       {Offsets: []int32{0, 2, 4}, Neighbors: []int32{1, 1, 0, 0}},
		"leaves the graph":   {Offsets: []int32{0, 1}, Neighbors: []int32{-1}},
		"must start with 0":  {},
		"must not decrease":  {Offsets: []int32{0, 2, 1}, Neighbors: []int32{1}},
		"offsets end at 3":   {Offsets: []int32{0, 3}},
		"negative weight -1": {Offsets: []int32{0, 0}, VertexWeights: []int64{-1}},
		"2 vertex weights":   {Offsets: []int32{0, 0}, VertexWeights: []int64{1, 1}},
		"2^53":               {Offsets: []int32{0, 0, 0}, VertexWeights: []int64{1 << 53, 1}},
		"weighs 1 at one":    pair(1, 2),
		"weight NaN":         pair(math.NaN(), 1),
		"weight +Inf":        pair(math.Inf(1), math.Inf(1)),
		"weight -2":          pair(-2, -2),
		"1 edge weights":     pair(1),
	} {
		if _, err := graph.FromCSR(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}

func TestLaplacianFormsAgree(t *testing.T) {
	g, _ := graph.FromWeightedEdges(4, []graph.Edge{edge(0, 1, 2), edge(1, 2, 0.5)})
	want := mat.NewDense(4, 4, []float64{2, -2, 0, 0, -2, 2.5, -0.5, 0, 0, -0.5, 0.5, 0, 0, 0, 0, 0})
	sparse := g.Laplacian()
	dense, err := sparse.Dense()
	if err != nil || !mat.Equal(dense, want) || !mat.Equal(sparse, want) {
		t.Errorf("got %v and the error %v", dense, err)
	}
	product := make([]float64, 4)
	sparse.MulVec(product, []float64{1, 2, 4, 8})
	if got := sparse.Rayleigh([]float64{0, 3, 0, 0}); got != sparse.At(1, 1) {
		t.Errorf("the Rayleigh quotient of one vertex is %g, want its degree", got)
	}
	if !slices.Equal(product, []float64{-2, 1, 1, 0}) {
		t.Errorf("L·x = %v", product)
	}
	large, _ := graph.FromEdges(graph.MaxDenseVertices+1, nil)
	if _, err := large.Laplacian().Dense(); err == nil {
		t.Error("a dense matrix past the limit was made")
	}
}

func TestComponents(t *testing.T) {
	g, _ := graph.FromEdges(5, [][2]int{{0, 3}, {1, 4}})
	if labels, count := g.Components(); count != 3 || !slices.Equal(labels, []int{0, 1, 2, 0, 1}) || g.Connected() {
		t.Errorf("%d components %v", count, labels)
	}
}

func TestSubgraphCarriesWeights(t *testing.T) {
	g, _ := graph.FromWeightedEdges(4, []graph.Edge{edge(0, 1, 1), edge(1, 2, 2), edge(2, 3, 3)})
	g, _ = g.WithVertexWeights([]int64{10, 20, 30, 40})
	sub, err := g.Subgraph([]int{3, 1, 2})
	wantEdges(t, sub, err, edge(0, 2, 3), edge(1, 2, 2))
	if sub.VertexWeight(0) != 40 || sub.TotalVertexWeight() != 90 {
		t.Errorf("vertex weights %v", sub.CSR().VertexWeights)
	}
	if _, err := g.Permute([]int{0, 1, 1, 2}); err == nil {
		t.Error("a repeated vertex was accepted")
	}
}

func TestFromGonum(t *testing.T) {
	source := simple.NewWeightedDirectedGraph(0, 0)
	source.SetWeightedEdge(source.NewWeightedEdge(simple.Node(70), simple.Node(5), 2))
	source.SetWeightedEdge(source.NewWeightedEdge(simple.Node(5), simple.Node(70), 3))
	source.AddNode(simple.Node(9))
	g, ids, err := graph.FromGonum(source)
	wantEdges(t, g, err, edge(0, 2, 3))
	if !slices.Equal(ids, []int64{5, 9, 70}) {
		t.Errorf("ids %v", ids)
	}
}

func TestFromMatrix(t *testing.T) {
	g, err := graph.FromMatrix(mat.NewDense(3, 3, []float64{9, -4, 0, 1, 9, 0, 0, 2, 9}))
	wantEdges(t, g, err, edge(0, 1, 4), edge(1, 2, 2))
	g, err = graph.FromMatrix(mat.NewBandDense(2, 2, 0, 1, []float64{1, -3, 1, 0}))
	wantEdges(t, g, err, edge(0, 1, 3))
	if _, err := graph.FromMatrix(mat.NewDense(2, 3, nil)); err == nil {
		t.Error("a rectangular matrix was accepted")
	}
}
