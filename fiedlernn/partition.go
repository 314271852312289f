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
	"sync/atomic"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/await"
	"github.com/fiedlernn/fiedlernn/internal/balance"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/multilevel"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// ErrInfeasible is wrapped by the error of [Partition] when the vertex weights
// do not allow a partition within the balance bound.
var ErrInfeasible = balance.ErrInfeasible

var errNoGraph = errors.New("the graph is nil")

// maxThreads bounds the memory that a careless thread count can ask for.
const maxThreads = 256

// A job of less work, counted in entries of the graph, is over in about a
// millisecond. Waking a second core would cost it more than that core saves.
const (
	workForThreads = 50_000
	workPerPart    = 4_000
)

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
	if g == nil {
		return Result{}, errNoGraph
	}
	if g.NumVertices()+g.NumEdges() < slowPass {
		return solve(ctx, g, k, opts)
	}
	opts.Initial, opts.Targets = slices.Clone(opts.Initial), slices.Clone(opts.Targets)
	return await.Reporting(ctx, opts.Progress, func(progress func(float64)) (Result, error) {
		opts.Progress = progress
		return solve(ctx, g, k, opts)
	})
}

// slowPass is the size, in vertices and edges, from which one pass over a graph
// could delay a cancellation. A cancelled call then leaves it to end by itself.
const slowPass = 1 << 20

func solve(ctx context.Context, g *graph.Graph, k int, opts Options) (Result, error) {
	goal, err := newGoal(g, k, &opts)
	if err != nil {
		return Result{}, err
	}
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	opts.Threads = min(parallel.Threads(opts.Threads), maxThreads)
	if csr.FitsInt32(g) {
		return partition[int32](ctx, g, goal, opts)
	}
	return partition[float64](ctx, g, goal, opts)
}

// newGoal checks the request and sets the parts' limits.
func newGoal(g *graph.Graph, k int, opts *Options) (balance.Goal, error) {
	switch {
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
	// workers holds the memory of each goroutine, once it has needed any.
	workers []*worker[W]
	// usedEigh is set if the paper's method met a graph too small for its model.
	usedEigh atomic.Bool
}

func partition[W csr.Weight](ctx context.Context, g *graph.Graph, goal balance.Goal, opts Options) (Result, error) {
	p := partitioner[W]{
		Options: opts, graph: csr.View[W](g), limits: goal.Limits,
		labels: make([]int32, g.NumVertices()), workers: make([]*worker[W], opts.Threads),
	}
	defer p.releaseWorkers()
	cut, counted, err := p.run(ctx)
	if err != nil {
		return Result{}, err
	}
	weights := p.graph.PartWeights(p.labels, len(p.limits))
	if !multilevel.Valid(p.labels, weights, p.limits) {
		// The paper refines its coarse graph only.
		if err := multilevel.Settle(ctx, &p.graph, p.limits, !p.NoRefine && p.Method != Paper, p.labels); err != nil {
			return Result{}, err
		}
		weights, counted = p.graph.PartWeights(p.labels, len(p.limits)), false
	}
	if !counted {
		cut = p.graph.Cut(p.labels, p.Threads)
	}
	if p.Progress != nil {
		p.Progress(1)
	}
	return Result{Labels: csr.Convert[int](p.labels), Cut: cut, Imbalance: goal.Imbalance(weights), PartWeights: weights, Note: p.note()}, nil
}

// run fills in the labels, and returns the cut if it has an exact count of it.
func (p *partitioner[W]) run(ctx context.Context) (cut float64, counted bool, err error) {
	switch {
	case len(p.limits) == 1:
		return 0, true, nil
	case p.Method != Multilevel:
		return 0, false, p.bisectRecursively(ctx)
	}
	solver := &p.worker(0).solver
	solver.Threads, solver.Progress = p.Threads, p.Progress
	if p.Effort != Strong && len(p.graph.Neighbors)+workPerPart*len(p.limits) < workForThreads {
		solver.Threads = 1
	}
	if p.Initial == nil {
		err = solver.Partition(ctx, &p.graph, p.limits, p.plan(), p.Seed, p.labels)
	} else {
		p.labels = csr.Convert[int32](p.Initial)
		err = solver.Improve(ctx, &p.graph, p.limits, p.plan(), usualCycles, p.Seed, p.labels)
	}
	return solver.Cut(), csr.IsInteger[W](), err
}

func (p *partitioner[W]) plan() *multilevel.Plan {
	k := len(p.limits)
	switch {
	case p.NoRefine:
		return multilevel.Unrefined(k)
	case p.Effort == Strong:
		return multilevel.Strong(k)
	case k == 2 && p.Initial == nil && p.graph.Len() <= multilevel.DirectSize:
		return multilevel.Direct()
	}
	return multilevel.Default(k)
}

func (p *partitioner[W]) note() string {
	if !p.usedEigh.Load() {
		return ""
	}
	return fmt.Sprintf("used eigh in place of the model on a graph or piece of fewer than %d vertices", p.Model.Size())
}
