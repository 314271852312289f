package fiedlernn

import (
	"context"
	"math"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/coarsen"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/fm"
	"github.com/fiedlernn/fiedlernn/internal/split"
)

// bisectAsInPaper is the paper's Figure 3: filter the graph to the model's
// size, predict the Fiedler vector, split it, refine, and interpolate.
func (p *partitioner[W]) bisectAsInPaper(ctx context.Context, task split.Task[W]) error {
	if task.Graph.Len() < p.Model.Size() {
		p.usedEigh.Store(true)
		if err := bisectByFiedler(task, spectral.Eigh); err != nil || p.NoRefine {
			return err
		}
		return converge(ctx, task.Graph, task.Limits, task.Labels)
	}
	g, err := task.Graph.Export()
	if err != nil {
		return err
	}
	coarse, err := coarsen.Filter(g, p.Model.Size())
	if err != nil {
		return err
	}
	vector, err := p.Model.Estimate(coarse.Graph)
	if err != nil {
		return err
	}
	// The groups differ in size, and it is the original graph that must balance.
	small := csr.View[int32](coarse.Graph)
	small.VertexWeights, small.TotalWeight = make([]int64, small.Len()), g.TotalVertexWeight()
	for v, group := range coarse.Map {
		small.VertexWeights[group] += g.VertexWeight(v)
	}
	labels := make([]int32, small.Len())
	split.Median(&small, vector, task.Target, labels)
	if !p.NoRefine {
		// Whole groups can only come within half a group of the target.
		margin := float64(slices.Max(small.VertexWeights)) / 2
		limits := [2]int64{
			max(task.Limits[0], int64(math.Floor(task.Target+margin))),
			max(task.Limits[1], int64(math.Floor(float64(small.TotalWeight)-task.Target+margin))),
		}
		if err := converge(ctx, &small, limits, labels); err != nil {
			return err
		}
	}
	for v, group := range coarse.Map {
		task.Labels[v] = labels[group]
	}
	return nil
}

// converge runs full FM passes until one gains nothing.
func converge[W csr.Weight](ctx context.Context, g *csr.Graph[W], limits [2]int64, labels []int32) error {
	_, err := new(fm.Refiner[W]).Converge(ctx, g, labels, limits, 0, nil)
	return err
}
