package fiedlernn

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/multilevel"
	"github.com/fiedlernn/fiedlernn/internal/split"
)

// MedianSplit bisects g by a value per vertex, such as the Fiedler vector. The
// lower half gets the label 0 and the upper half 1, halves being measured by
// vertex weight. Ties at the median go by vertex number, so unit weights give
// exactly ⌊n/2⌋ and ⌈n/2⌉ vertices.
func MedianSplit(g *graph.Graph, vector []float64) ([]int, error) {
	if g == nil {
		return nil, errNoGraph
	}
	if len(vector) != g.NumVertices() {
		return nil, fmt.Errorf("%d values for a graph of %d vertices", len(vector), g.NumVertices())
	}
	if v := slices.IndexFunc(vector, math.IsNaN); v >= 0 {
		return nil, fmt.Errorf("the value of vertex %d is NaN", v)
	}
	view, labels := csr.View[float64](g), make([]int32, len(vector))
	split.Median(&view, vector, float64(view.TotalWeight)/2, labels)
	return csr.Convert[int](labels), nil
}

func (p *partitioner[W]) bisectRecursively(ctx context.Context) error {
	return split.Recursive(ctx, &p.graph, p.limits, p.labels, p.Threads, p.Progress, func(task split.Task[W]) error {
		switch p.Method {
		case Neural:
			return p.bisectByNetwork(ctx, task)
		case Paper:
			return p.bisectAsInPaper(ctx, task)
		}
		return p.bisectSpectrally(ctx, task)
	})
}

// neuralStarts is how many of the network's scores are worth refining. On a
// large graph the network has ranked them over many levels, and refining the
// runners-up gains under 1% of the cut.
func neuralStarts(vertices int) int {
	if vertices > 8192 {
		return 1
	}
	return 3
}

func (p *partitioner[W]) bisectByNetwork(ctx context.Context, task split.Task[W]) error {
	w := p.worker(task.Worker)
	share := task.Target / float64(max(task.Graph.TotalWeight, 1))
	if err := w.network.Score(ctx, task.Graph, share, p.Seed); err != nil {
		return err
	}
	if p.NoRefine {
		w.network.Split(task.Graph, 0, task.Target, task.Labels)
		return nil
	}
	trial, least := task, math.Inf(1)
	trial.Labels = make([]int32, len(task.Labels))
	for rank := range neuralStarts(task.Graph.Len()) {
		w.network.Split(task.Graph, rank, task.Target, trial.Labels)
		if err := p.refine(ctx, trial); err != nil {
			return err
		}
		if w.solver.Cut() < least {
			least = w.solver.Cut()
			copy(task.Labels, trial.Labels)
		}
	}
	return nil
}

// The V-cycles that improve a given partition, and a split at strong effort.
const usualCycles, strongCycles = 2, 6

func (p *partitioner[W]) refine(ctx context.Context, task split.Task[W]) error {
	if p.NoRefine {
		return nil
	}
	solver := &p.worker(task.Worker).solver
	solver.Threads = task.Threads
	// A split of the full graph is rough, so it always gets the thorough FM.
	plan, cycles := multilevel.Strong(2), usualCycles
	if p.Effort == Strong {
		cycles = strongCycles
	}
	return solver.Improve(ctx, task.Graph, task.Limits[:], plan, cycles, p.Seed, task.Labels)
}
