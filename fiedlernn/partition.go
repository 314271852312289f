// Package fiedlernn partitions graphs and computes their Fiedler vectors, in
// pure Go. A first call needs no options, no model file and no training:
//
//	g, err := graphio.ReadFile("mesh.mtx")
//	p, err := fiedlernn.Partition(ctx, g, 8, fiedlernn.Options{})
//	f, err := fiedlernn.Fiedler(ctx, g, fiedlernn.FiedlerOptions{})
package fiedlernn

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/balance"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/multilevel"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// ErrInfeasible is wrapped by the error of [Partition] when the vertex weights
// do not allow a partition within the balance bound.
var ErrInfeasible = balance.ErrInfeasible

// Result is a partition.
type Result struct {
	// Labels holds the part of each vertex, from 0 to k−1.
	Labels []int
	// Cut is the weight of the edges between parts.
	Cut float64
	// Imbalance is max(wᵢ/⌈tᵢW⌉) − 1 over the parts' weights wᵢ.
	Imbalance float64
	// PartWeights holds the vertex weight in each part.
	PartWeights []int64
	// Note says where a method had to depart from its usual course, if it did.
	Note string
}

// Partition divides the vertices of g into k parts with few edges between
// them. No part is empty or over the bound of [Options.Imbalance]; if the
// vertex weights do not allow that, the error wraps [ErrInfeasible]. Unit
// weights with equal targets always allow it.
func Partition(ctx context.Context, g *graph.Graph, k int, opts Options) (Result, error) {
	if err := opts.check(); err != nil {
		return Result{}, err
	}
	goal, err := newGoal(g, k, &opts)
	if err != nil {
		return Result{}, err
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	opts.Threads = parallel.Threads(opts.Threads)
	if csr.FitsInt32(g) {
		return partition[int32](ctx, g, goal, opts)
	}
	return partition[float64](ctx, g, goal, opts)
}

// newGoal checks the request and sets the parts' limits.
func newGoal(g *graph.Graph, k int, opts *Options) (balance.Goal, error) {
	switch {
	case g == nil:
		return balance.Goal{}, errors.New("the graph is nil")
	case g.Constraints() > 1:
		return balance.Goal{}, fmt.Errorf("the graph has %d weights per vertex, and partitioning supports only one", g.Constraints())
	case k > g.NumVertices():
		return balance.Goal{}, fmt.Errorf("cannot cut a graph of %d vertices into %d parts", g.NumVertices(), k)
	}
	goal, err := balance.New(g.TotalVertexWeight(), k, opts.Targets, opts.imbalance())
	if err != nil {
		return goal, err
	}
	if opts.Initial != nil {
		if _, err := g.Evaluate(opts.Initial, k, opts.Targets); err != nil {
			return goal, fmt.Errorf("initial partition: %w", err)
		}
	}
	lightest := int64(1)
	if weights := g.CSR().VertexWeights; weights != nil {
		lightest = slices.Min(weights)
		if heaviest, limit := slices.Max(weights), slices.Max(goal.Limits); heaviest > limit {
			return goal, fmt.Errorf("%w: vertex %d weighs %d, and no part may weigh more than %d", ErrInfeasible, slices.Index(weights, heaviest), heaviest, limit)
		}
	}
	// However wide the bound, a part must leave each other one a vertex.
	for part, limit := range goal.Limits {
		goal.Limits[part] = min(limit, g.TotalVertexWeight()-int64(k-1)*lightest)
	}
	return goal, nil
}

// partitioner is one call of Partition.
type partitioner[W csr.Weight] struct {
	Options
	graph  csr.Graph[W]
	limits []int64
	labels []int32
	note   string
}

func partition[W csr.Weight](ctx context.Context, g *graph.Graph, goal balance.Goal, opts Options) (Result, error) {
	p := partitioner[W]{Options: opts, graph: csr.View[W](g), limits: goal.Limits, labels: make([]int32, g.NumVertices())}
	if len(p.limits) > 1 {
		if err := p.run(ctx); err != nil {
			return Result{}, err
		}
		if err := multilevel.Settle(ctx, &p.graph, p.limits, !opts.NoRefine, p.labels); err != nil {
			return Result{}, err
		}
	}
	weights := p.graph.PartWeights(p.labels, len(p.limits))
	if opts.Progress != nil {
		opts.Progress(1)
	}
	return Result{
		Labels: csr.Convert[int](p.labels), Cut: p.graph.Cut(p.labels, opts.Threads),
		Imbalance: goal.Imbalance(weights), PartWeights: weights, Note: p.note,
	}, nil
}

func (p *partitioner[W]) run(ctx context.Context) error {
	if p.Method != Multilevel {
		return p.bisectRecursively(ctx)
	}
	solver := multilevel.Solver[W]{Threads: p.Threads, Progress: p.Progress}
	if p.Initial != nil {
		p.labels = csr.Convert[int32](p.Initial)
		return solver.Improve(ctx, &p.graph, p.limits, p.plan(len(p.limits)), p.Seed, p.labels)
	}
	return solver.Partition(ctx, &p.graph, p.limits, p.plan(len(p.limits)), p.Seed, p.labels)
}

func (p *partitioner[W]) plan(k int) *multilevel.Plan {
	if p.Effort == Strong {
		return multilevel.Strong(k)
	}
	return multilevel.Default(k)
}
