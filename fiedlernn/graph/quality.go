package graph

import (
	"fmt"

	"github.com/fiedlernn/fiedlernn/internal/balance"
)

// Quality holds the measures of a partition.
type Quality struct {
	// Cut is the weight of the edges between parts.
	Cut float64
	// Imbalance is max(wᵢ/⌈tᵢW⌉) − 1, where part i weighs wᵢ, its target
	// fraction is tᵢ and all vertices together weigh W.
	Imbalance float64
	// Volume is the communication volume: the number of other parts next to a
	// vertex, summed over the vertices.
	Volume int64
	// PartWeights holds the vertex weight in each part.
	PartWeights []int64
}

// Cut returns the weight of the edges whose ends have different labels.
func (g *Graph) Cut(labels []int) (float64, error) {
	if len(labels) != g.NumVertices() {
		return 0, fmt.Errorf("%d labels for a graph of %d vertices", len(labels), g.NumVertices())
	}
	var cut float64
	for edge := range g.Edges() {
		if labels[edge.U] != labels[edge.V] {
			cut += edge.Weight
		}
	}
	return cut, nil
}

// Evaluate measures a partition into k parts, labelled 0 to k−1. The targets
// are the parts' relative sizes, or nil for equal parts.
func (g *Graph) Evaluate(labels []int, k int, targets []float64) (Quality, error) {
	cut, err := g.Cut(labels)
	if err != nil {
		return Quality{}, err
	}
	if k > len(labels) {
		return Quality{}, fmt.Errorf("%d parts for a graph of %d vertices", k, len(labels))
	}
	goal, err := balance.New(g.totalWeight, k, targets, 0)
	if err != nil {
		return Quality{}, err
	}
	weights := make([]int64, k)
	for v, part := range labels {
		if part < 0 || part >= k {
			return Quality{}, fmt.Errorf("vertex %d has the label %d, outside 0 to %d", v, part, k-1)
		}
		weights[part] += g.VertexWeight(v)
	}
	return Quality{Cut: cut, Imbalance: goal.Imbalance(weights), Volume: g.volume(labels, k), PartWeights: weights}, nil
}

func (g *Graph) volume(labels []int, k int) (volume int64) {
	lastSeenBy := make([]int, k)
	for v, own := range labels {
		lastSeenBy[own] = v + 1
		for _, u := range g.Neighbors(v) {
			if part := labels[u]; lastSeenBy[part] != v+1 {
				lastSeenBy[part] = v + 1
				volume++
			}
		}
	}
	return volume
}
