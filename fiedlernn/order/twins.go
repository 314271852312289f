package order

import (
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/hierarchy"
)

// twins merges adjacent vertices that have the same neighbors, as the unknowns
// of one finite-element node do. No good order parts them, and the merged graph
// can have a small fraction of the edges (Ashcraft, 1995).
type twins struct {
	merged *sparse
	group  []int32 // of each vertex, or nil if merging was not worth its cost
}

func findTwins(g *sparse, threads int) twins {
	n := int32(g.Len())
	// Twins are recognized by a 64-bit hash alone. A false pair would cost a
	// little fill, and could not make the order invalid.
	hashes := make([]uint64, n)
	for v := range n {
		sum := scramble(v)
		for _, u := range g.Row(v) {
			sum += scramble(u)
		}
		hashes[v] = sum
	}
	group, groups := make([]int32, n), int32(0)
	for v := range n {
		group[v] = groups
		for _, u := range g.Row(v) {
			if u > v {
				break
			}
			if hashes[u] == hashes[v] {
				group[v] = group[u]
				break
			}
		}
		if group[v] == groups {
			groups++
		}
	}
	if groups >= n-n/8 {
		return twins{merged: g}
	}
	t := twins{merged: new(sparse), group: group}
	new(hierarchy.Contractor[int32]).Contract(g, group, int(groups), t.merged, threads)
	t.merged.EdgeWeights = nil
	return t
}

func scramble(v int32) uint64 {
	x := (uint64(v) + 1) * 0x9e3779b97f4a7c15
	return (x ^ x>>32) * 0xbf58476d1ce4e5b9
}

// expand turns the order of the merged graph, at the start of order, into that
// of the original.
func (t twins) expand(order []int32) {
	if t.group == nil {
		return
	}
	next, start := slices.Clone(order[:t.merged.Len()]), int32(0)
	for _, group := range order[:t.merged.Len()] {
		next[group] = start
		start += int32(t.merged.VertexWeights[group])
	}
	for v, group := range t.group {
		order[next[group]] = int32(v)
		next[group]++
	}
}
