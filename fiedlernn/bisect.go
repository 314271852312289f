package fiedlernn

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/fm"
	"github.com/fiedlernn/fiedlernn/internal/split"
)

// MedianSplit bisects g by a value per vertex, such as the Fiedler vector. The
// lower half gets the label 0 and the upper half 1, halves being measured by
// vertex weight. Ties at the median go by vertex number, so unit weights give
// exactly ⌊n/2⌋ and ⌈n/2⌉ vertices.
func MedianSplit(g *graph.Graph, vector []float64) ([]int, error) {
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
		g, err := task.Graph.Export()
		if err != nil {
			return err
		}
		f, err := Fiedler(ctx, g, FiedlerOptions{Threads: task.Threads})
		if err != nil {
			return err
		}
		split.Median(task.Graph, f.Vector, task.Target, task.Labels)
		if p.NoRefine {
			return nil
		}
		var refiner fm.Refiner[W]
		refiner.Reset(task.Graph, task.Labels, task.Limits[:], nil)
		return refiner.Refine(ctx, p.plan(2).Refine)
	})
}
