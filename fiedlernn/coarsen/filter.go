package coarsen

import (
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/csr"
)

// Filter is the paper's Algorithm 1, the local-neighborhood filter. It cuts the
// adjacency matrix into size × size tiles, as when an image is scaled down, and
// keeps an edge for each tile off the diagonal whose mean is positive. The
// result has no weights.
//
// With n vertices, the first n mod size groups hold ⌈n/size⌉ consecutive
// vertices and the others ⌊n/size⌋. The time is linear in the graph's size.
func Filter(g *graph.Graph, size int) (*Coarse, error) {
	if err := checkSize(g, size); err != nil {
		return nil, err
	}
	n := g.NumVertices()
	groups := make([]int32, 0, n)
	for group := range size {
		members := n / size
		if group < n%size {
			members++
		}
		for range members {
			groups = append(groups, int32(group))
		}
	}
	// Weights are positive, so a tile's mean is positive if it holds any edge.
	view := csr.View[float64](g)
	coarse := contract(&view, groups, size)
	coarse.EdgeWeights, coarse.VertexWeights = nil, nil
	return export(coarse, groups)
}
