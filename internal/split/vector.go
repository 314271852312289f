// Package split turns scores into bisections, and bisections into k parts.
package split

import (
	"cmp"
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/csr"
)

// Median labels the vertices of lowest score 0 and the others 1, so that side 0
// weighs as close to the target as it can. Equal scores go by vertex number,
// and between two equally close splits side 0 is the lighter.
func Median[W csr.Weight](g *csr.Graph[W], scores []float64, target float64, labels []int32) {
	order := make([]int32, g.Len())
	for v := range order {
		order[v] = int32(v)
	}
	slices.SortFunc(order, func(u, v int32) int { return cmp.Or(cmp.Compare(scores[u], scores[v]), cmp.Compare(u, v)) })
	var before float64
	for _, v := range order {
		weight := float64(g.VertexWeight(v))
		labels[v] = 1
		if before+weight/2 < target {
			labels[v] = 0
		}
		before += weight
	}
}
