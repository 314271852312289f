package multilevel

import (
	"cmp"
	"context"
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/balance"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/fm"
)

// Valid reports whether labels, whose parts have the given weights, leave no
// part empty or over its limit.
func Valid(labels []int32, weights, limits []int64) bool {
	for part, weight := range weights {
		if weight > limits[part] {
			return false
		}
	}
	return slices.Min(weights) > 0 || slices.Min(countMembers(labels, len(limits))) > 0
}

// Settle makes labels [Valid], or says why it could not. It moves few vertices,
// with FM to follow if refine is set.
func Settle[W csr.Weight](ctx context.Context, g *csr.Graph[W], limits []int64, refine bool, labels []int32) error {
	var refiner fm.Refiner[W]
	refiner.Reset(g, labels, limits, nil)
	if err := refiner.Rebalance(ctx); err != nil {
		return err
	}
	fillEmptyParts(g, limits, labels)
	if !Valid(labels, g.PartWeights(labels, len(limits)), limits) {
		weights := make([]int64, g.Len())
		for v := range weights {
			weights[v] = g.VertexWeight(int32(v))
		}
		if err := balance.Pack(ctx, weights, limits, labels); err != nil {
			return err
		}
	}
	if !refine {
		return nil
	}
	refiner.Reset(g, labels, limits, nil)
	return refiner.Refine(ctx, Strong(len(limits)).Refine)
}

func countMembers(labels []int32, k int) []int32 {
	counts := make([]int32, k)
	for _, part := range labels {
		counts[part]++
	}
	return counts
}

// fillEmptyParts gives each empty part one of the most loosely tied vertices.
func fillEmptyParts[W csr.Weight](g *csr.Graph[W], limits []int64, labels []int32) {
	counts := countMembers(labels, len(limits))
	if !slices.Contains(counts, 0) {
		return
	}
	ties, donors := make([]W, g.Len()), make([]int32, g.Len())
	for v := range int32(g.Len()) {
		donors[v] = v
		for e := g.Offsets[v]; e < g.Offsets[v+1]; e++ {
			if labels[g.Neighbors[e]] == labels[v] {
				ties[v] += g.EdgeWeight(e)
			}
		}
	}
	slices.SortStableFunc(donors, func(u, v int32) int { return cmp.Compare(ties[u], ties[v]) })
	for part := range int32(len(limits)) {
		for ; counts[part] == 0 && len(donors) > 0; donors = donors[1:] {
			if v := donors[0]; counts[labels[v]] > 1 && g.VertexWeight(v) <= limits[part] {
				counts[labels[v]]--
				counts[part]++
				labels[v] = part
			}
		}
	}
}
