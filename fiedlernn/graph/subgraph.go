package graph

import (
	"fmt"
	"math/rand/v2"
)

// Subgraph returns the graph induced by the given distinct vertices, with
// their weights. Its vertex i is vertices[i] of g.
func (g *Graph) Subgraph(vertices []int) (*Graph, error) {
	// place holds a vertex's new number plus one, or 0 if it is left out.
	place := make([]int32, g.NumVertices())
	entries := 0
	for i, v := range vertices {
		if v < 0 || v >= len(place) {
			return nil, fmt.Errorf("vertex %d is not among the graph's %d", v, len(place))
		}
		if place[v] != 0 {
			return nil, fmt.Errorf("vertex %d is listed twice", v)
		}
		place[v] = int32(i + 1)
		entries += g.Degree(v)
	}
	c := CSR{Offsets: make([]int32, 1, len(vertices)+1), Neighbors: make([]int32, 0, entries)}
	var vertexWeights []int64
	for _, v := range vertices {
		for u, weight := range g.Adjacent(v) {
			if place[u] == 0 {
				continue
			}
			c.Neighbors = append(c.Neighbors, place[u]-1)
			if g.HasEdgeWeights() {
				c.EdgeWeights = append(c.EdgeWeights, weight)
			}
		}
		c.Offsets = append(c.Offsets, int32(len(c.Neighbors)))
		if g.HasVertexWeights() {
			vertexWeights = append(vertexWeights, g.csr.VertexWeights[v*g.Constraints():][:g.Constraints()]...)
		}
	}
	c.sortRows(0, len(vertices))
	return wrap(c).withVertexWeights(vertexWeights, g.csr.Constraints)
}

// Permute renumbers the vertices: vertex i of the result is order[i] of g.
func (g *Graph) Permute(order []int) (*Graph, error) {
	if len(order) != g.NumVertices() {
		return nil, fmt.Errorf("an order of %d vertices for a graph of %d", len(order), g.NumVertices())
	}
	return g.Subgraph(order)
}

// Shuffle renumbers the vertices at random. Vertex i of the result is order[i]
// of g.
func (g *Graph) Shuffle(seed uint64) (shuffled *Graph, order []int) {
	order = rand.New(rand.NewPCG(seed, 0)).Perm(g.NumVertices())
	shuffled, _ = g.Subgraph(order) // a permutation cannot fail
	return shuffled, order
}
