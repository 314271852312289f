package csr

import "github.com/fiedlernn/fiedlernn/internal/parallel"

// rowsPerTask is how many rows one goroutine measures at a time.
const rowsPerTask = 1 << 13

// Cut returns the weight of the edges whose ends have different labels.
func (g *Graph[W]) Cut(labels []int32, threads int) (cut float64) {
	sums := make([]W, g.Len()/rowsPerTask+1)
	parallel.Ranges(threads, g.Len(), rowsPerTask, func(_, lo, hi int) {
		var sum W
		for v := lo; v < hi; v++ {
			own := labels[v]
			for e, last := g.Offsets[v], g.Offsets[v+1]; e < last; e++ {
				weight := g.EdgeWeight(e)
				if labels[g.Neighbors[e]] <= own { // counts each edge at one end
					weight = 0
				}
				sum += weight
			}
		}
		sums[lo/rowsPerTask] = sum
	})
	for _, sum := range sums {
		cut += float64(sum)
	}
	return cut
}

// PartWeights returns the vertex weight under each of k labels.
func (g *Graph[W]) PartWeights(labels []int32, k int) []int64 {
	weights := make([]int64, k)
	for v, part := range labels {
		weights[part] += g.VertexWeight(int32(v))
	}
	return weights
}
