// Package graph holds the undirected graph that the rest of fiedlernn works
// on, with its Laplacian, its components and the measures of a partition.
//
// A [Graph] is immutable and safe to share between goroutines. Its vertices
// count from 0. It has no loops and no parallel edges, its edge weights are
// positive and finite, and its vertex weights are integers of at least 0.
package graph

import (
	"fmt"
	"iter"
	"math"
	"slices"
)

// The limits of a graph. Both keep every index within 32 bits.
const (
	MaxVertices = 1 << 30
	MaxEdges    = math.MaxInt32 / 2
)

// Graph is an undirected graph in compressed sparse row form. The zero value
// is the graph without vertices.
type Graph struct {
	csr         CSR
	totalWeight int64
}

// Edge joins the vertices U and V.
type Edge struct {
	U, V   int
	Weight float64
}

// NumVertices returns the number of vertices.
func (g *Graph) NumVertices() int { return max(len(g.csr.Offsets)-1, 0) }

// NumEdges returns the number of undirected edges.
func (g *Graph) NumEdges() int { return len(g.csr.Neighbors) / 2 }

// Degree returns the number of neighbors of v.
func (g *Graph) Degree(v int) int { return int(g.csr.Offsets[v+1] - g.csr.Offsets[v]) }

// Neighbors returns the neighbors of v in ascending order. The slice belongs
// to the graph and must not be changed.
func (g *Graph) Neighbors(v int) []int32 {
	lo, hi := g.csr.Offsets[v], g.csr.Offsets[v+1]
	return g.csr.Neighbors[lo:hi:hi]
}

// Adjacent yields each neighbor of v with the weight of the edge to it.
func (g *Graph) Adjacent(v int) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for e := g.csr.Offsets[v]; e < g.csr.Offsets[v+1]; e++ {
			if !yield(int(g.csr.Neighbors[e]), g.csr.weight(e)) {
				return
			}
		}
	}
}

// Edges yields each edge once, with U < V, in ascending order.
func (g *Graph) Edges() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for u := range g.NumVertices() {
			for v, weight := range g.Adjacent(u) {
				if u < v && !yield(Edge{u, v, weight}) {
					return
				}
			}
		}
	}
}

// EdgeWeight returns the weight of the edge between u and v, or 0 if there is
// none.
func (g *Graph) EdgeWeight(u, v int) float64 {
	at, found := slices.BinarySearch(g.Neighbors(u), int32(v))
	if !found {
		return 0
	}
	return g.csr.weight(g.csr.Offsets[u] + int32(at))
}

// HasEdgeWeights reports whether the edges were given weights.
func (g *Graph) HasEdgeWeights() bool { return g.csr.EdgeWeights != nil }

// HasVertexWeights reports whether the vertices were given weights.
func (g *Graph) HasVertexWeights() bool { return g.csr.VertexWeights != nil }

// Constraints returns the number of weights per vertex, which is at least 1.
func (g *Graph) Constraints() int { return max(g.csr.Constraints, 1) }

// VertexWeight returns the first weight of v, or 1 if vertices have none.
func (g *Graph) VertexWeight(v int) int64 {
	if g.csr.VertexWeights == nil {
		return 1
	}
	return g.csr.VertexWeights[v*g.Constraints()]
}

// TotalVertexWeight returns the sum of [Graph.VertexWeight] over all vertices.
func (g *Graph) TotalVertexWeight() int64 { return g.totalWeight }

// CSR returns the graph's own arrays, which must not be changed.
func (g *Graph) CSR() CSR { return g.csr }

// String gives the graph's size.
func (g *Graph) String() string {
	return fmt.Sprintf("graph of %d vertices and %d edges", g.NumVertices(), g.NumEdges())
}
