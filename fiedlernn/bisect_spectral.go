package fiedlernn

import (
	"cmp"
	"context"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/split"
)

func (p *partitioner[W]) bisectSpectrally(ctx context.Context, task split.Task[W]) error {
	err := bisectByFiedler(task, func(g *graph.Graph) (spectral.Pair, error) {
		f, err := Fiedler(ctx, g, FiedlerOptions{Threads: task.Threads})
		return spectral.Pair(f), err
	})
	if err != nil {
		return err
	}
	return p.refine(ctx, task)
}

// bisectByFiedler splits at the median of the exact Fiedler vector. That of a
// disconnected graph only tells components apart, so they go to a side whole,
// but for one that is split by its own vector.
func bisectByFiedler[W csr.Weight](task split.Task[W], solve func(*graph.Graph) (spectral.Pair, error)) error {
	g, err := task.Graph.Export()
	if err != nil {
		return err
	}
	scores, straddler := placeComponents(g, task.Target)
	if len(straddler) > 1 {
		if g, err = g.Subgraph(straddler); err != nil {
			return err
		}
		f, err := solve(g)
		if err != nil {
			return err
		}
		for i, v := range straddler {
			scores[v] = f.Vector[i]
		}
	}
	split.Median(task.Graph, scores, task.Target, task.Labels)
	return nil
}

// placeComponents packs whole components into a side 0 of the target weight,
// the heaviest first, and scores their vertices below any entry of a unit
// vector. It returns the lightest of the others, and scores the rest above.
func placeComponents(g *graph.Graph, target float64) (scores []float64, straddler []int) {
	const below, above = -2, 2
	labels, count := g.Components()
	weights, byWeight := make([]float64, count), make([]int, count)
	for v, component := range labels {
		weights[component] += float64(g.VertexWeight(v))
		byWeight[component] = component
	}
	slices.SortStableFunc(byWeight, func(a, b int) int { return cmp.Compare(weights[b], weights[a]) })
	sides, lightest := make([]float64, count), -1
	for _, component := range byWeight {
		if weights[component] <= target {
			sides[component], target = below, target-weights[component]
		} else {
			sides[component], lightest = above, component
		}
	}
	scores = make([]float64, len(labels))
	for v, component := range labels {
		if component == lightest {
			straddler = append(straddler, v)
		} else {
			scores[v] = sides[component]
		}
	}
	return scores, straddler
}
