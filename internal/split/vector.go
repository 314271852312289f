// Package split turns scores into bisections, and bisections into k parts.
package split

import "github.com/fiedlernn/fiedlernn/internal/csr"

// Median labels the vertices of lowest score 0 and the others 1, so that side 0
// weighs as close to the target as it can. Equal scores go by vertex number,
// and between two equally close splits side 0 is the lighter. It selects in
// linear expected time.
func Median[W csr.Weight, S float32 | float64](g *csr.Graph[W], scores []S, target float64, labels []int32) {
	var onStack [256]int32
	order := csr.Resize(onStack[:], g.Len())
	for v := range order {
		order[v], labels[v] = int32(v), 1
	}
	random := uint64(len(order))
	for before := int64(0); len(order) > 0; {
		random = random*6364136223846793005 + 1442695040888963407
		at := partitionAround(order, scores, int(random>>32*uint64(len(order))>>32))
		var lower int64
		for _, v := range order[:at] {
			lower += g.VertexWeight(v)
		}
		weight := g.VertexWeight(order[at])
		if float64(before+lower)+float64(weight)/2 >= target {
			order = order[:at]
			continue
		}
		for _, v := range order[:at+1] {
			labels[v] = 0
		}
		before, order = before+lower+weight, order[at+1:]
	}
}

// partitionAround puts the vertices that precede order[at] before it and the
// others after it, and returns its new place. It swaps unconditionally, as a
// branch on the comparison would be mispredicted half the time.
func partitionAround[S float32 | float64](order []int32, scores []S, at int) (lower int) {
	last := len(order) - 1
	pivot, bound := order[at], scores[order[at]]
	order[at] = order[last]
	for i, v := range order[:last] {
		order[i], order[lower] = order[lower], v
		precedes := 0
		if scores[v] < bound {
			precedes = 1
		}
		if scores[v] == bound && v < pivot {
			precedes = 1
		}
		lower += precedes
	}
	order[last], order[lower] = order[lower], pivot
	return lower
}
