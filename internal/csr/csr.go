// Package csr holds the engine's view of a graph: bare arrays that inner loops
// index directly and that workspaces reuse.
package csr

import (
	"math"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// Weight is the type of an edge weight. Integers halve the memory traffic and
// allow gain buckets, so the engine uses them whenever [FitsInt32] says so.
type Weight interface{ int32 | float64 }

// IsInteger reports whether sums of W are exact.
func IsInteger[W Weight]() bool { return W(1)/2 == 0 }

// Graph is an undirected graph without loops or parallel edges. Unlike a
// [graph.Graph], its rows need not be sorted.
type Graph[W Weight] struct {
	Offsets   []int32
	Neighbors []int32
	// EdgeWeights runs parallel to Neighbors. Empty means that all weigh 1.
	EdgeWeights []W
	// VertexWeights has one entry per vertex. Empty means that all weigh 1.
	VertexWeights []int64
	// TotalWeight is the sum of the vertex weights.
	TotalWeight int64
}

// FitsInt32 reports whether g's edge weights are integers so small that no
// sum of them overflows an int32.
func FitsInt32(g *graph.Graph) bool {
	var sum float64
	for _, weight := range g.CSR().EdgeWeights {
		if weight != math.Trunc(weight) {
			return false
		}
		sum += weight
	}
	return sum <= math.MaxInt32
}

// View returns g as the engine sees it, sharing g's memory where it can. Of
// several weights per vertex it takes the first.
func View[W Weight](g *graph.Graph) Graph[W] {
	c := g.CSR()
	view := Graph[W]{Offsets: c.Offsets, Neighbors: c.Neighbors, VertexWeights: c.VertexWeights, TotalWeight: g.TotalVertexWeight()}
	if same, ok := any(&view.EdgeWeights).(*[]float64); ok {
		*same = c.EdgeWeights
	} else if c.EdgeWeights != nil {
		view.EdgeWeights = make([]W, len(c.EdgeWeights))
		for e, weight := range c.EdgeWeights {
			view.EdgeWeights[e] = W(weight)
		}
	}
	if g.Constraints() > 1 {
		view.VertexWeights = make([]int64, g.NumVertices())
		for v := range view.VertexWeights {
			view.VertexWeights[v] = g.VertexWeight(v)
		}
	}
	return view
}

// Export copies g into a public graph. Contraction sums an edge's weight once
// at each end, so the two may differ by rounding: the lower end's is taken.
func (g *Graph[W]) Export() (*graph.Graph, error) {
	arcs := graph.Arcs{From: make([]int32, 0, len(g.Neighbors)/2), To: make([]int32, 0, len(g.Neighbors)/2)}
	for v := range int32(g.Len()) {
		for e := g.Offsets[v]; e < g.Offsets[v+1]; e++ {
			if u := g.Neighbors[e]; v < u {
				arcs.From, arcs.To = append(arcs.From, v), append(arcs.To, u)
				if len(g.EdgeWeights) > 0 {
					arcs.Weights = append(arcs.Weights, float64(g.EdgeWeights[e]))
				}
			}
		}
	}
	exported, _, err := graph.FromArcs(g.Len(), arcs)
	if err != nil || len(g.VertexWeights) == 0 {
		return exported, err
	}
	return exported.WithVertexWeights(g.VertexWeights)
}

// Len returns the number of vertices.
func (g *Graph[W]) Len() int { return max(len(g.Offsets)-1, 0) }

// Row returns the neighbors of v.
func (g *Graph[W]) Row(v int32) []int32 { return g.Neighbors[g.Offsets[v]:g.Offsets[v+1]] }

// Edges returns the neighbors of v and, to be read with [At], their weights.
func (g *Graph[W]) Edges(v int32) (neighbors []int32, weights []W) {
	lo, hi := g.Offsets[v], g.Offsets[v+1]
	if len(g.EdgeWeights) > 0 {
		weights = g.EdgeWeights[lo:hi]
	}
	return g.Neighbors[lo:hi], weights
}

// At returns weights[i], or 1 if there are no weights. Its one test doubles as
// the bounds check, so inner loops pay nothing for serving both kinds of graph.
func At[T int32 | int64 | float64](weights []T, i int) T {
	if uint(i) < uint(len(weights)) {
		return weights[i]
	}
	return 1
}

// EdgeWeight returns the weight of an entry of Neighbors.
func (g *Graph[W]) EdgeWeight(entry int32) W { return At(g.EdgeWeights, int(entry)) }

// VertexWeight returns the weight of v.
func (g *Graph[W]) VertexWeight(v int32) int64 { return At(g.VertexWeights, int(v)) }

// Resize returns a slice of length n with unspecified contents, in s's memory
// if that is large enough.
func Resize[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	return s[:n]
}

// Zeroed is [Resize] with every element zero.
func Zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}

// Convert copies labels between the public form and the engine's.
func Convert[To, From int | int32](from []From) []To {
	to := make([]To, len(from))
	for i, value := range from {
		to[i] = To(value)
	}
	return to
}

// IsZero returns 1 if x is 0 and otherwise 0, without a branch.
func IsZero[W Weight](x W) (one int) {
	if x == 0 {
		one = 1
	}
	return one
}
