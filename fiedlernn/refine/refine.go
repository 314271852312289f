// Package refine improves a bisection by the algorithm of Fiduccia and
// Mattheyses, "A linear-time heuristic for improving network partitions" (1982).
//
// To improve a partition into more than two parts, pass it to
// fiedlernn.Partition as Options.Initial.
package refine

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/await"
	"github.com/fiedlernn/fiedlernn/internal/balance"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/fm"
)

// Options control [FM]. The zero value refines to convergence at exact balance.
type Options struct {
	// Passes is the most passes to run. Zero means until one gains nothing.
	Passes int
	// Imbalance lets a side weigh up to (1+Imbalance)·⌈W/2⌉.
	Imbalance float64
	// Trace records every move in [Result.Moves].
	Trace bool
}

// Move is one step of a pass.
type Move struct {
	Pass   int // counted from 1
	Vertex int
	Gain   float64 // by how much the move lowered the cut
	Cut    float64 // the cut after the move
	Kept   bool    // false if the pass took it back
}

// Result is a refined bisection.
type Result struct {
	Labels []int
	Cut    float64
	Passes int
	Moves  []Move
}

// FM refines a bisection with labels 0 and 1, which it does not change.
//
// A pass moves every vertex once, always the one with the best gain that the
// balance allows, and then goes back to the best balanced state that it met.
// Integer gains are kept in buckets, which makes a pass linear in the graph's
// size; large or fractional ones are kept in a heap. A bisection that starts
// out of balance is brought into it, or FM returns an error.
func FM(ctx context.Context, g *graph.Graph, labels []int, opts Options) (Result, error) {
	if opts.Passes < 0 {
		return Result{}, fmt.Errorf("%d passes: the number must not be negative", opts.Passes)
	}
	if g == nil {
		return Result{}, errors.New("the graph is nil")
	}
	labels = slices.Clone(labels)
	return await.Value(ctx, func() (Result, error) { return bisection(ctx, g, labels, opts) })
}

func bisection(ctx context.Context, g *graph.Graph, labels []int, opts Options) (Result, error) {
	start, err := g.Evaluate(labels, 2, nil)
	if err != nil {
		return Result{}, err
	}
	goal, err := balance.New(g.TotalVertexWeight(), 2, nil, opts.Imbalance)
	if err != nil {
		return Result{}, err
	}
	if csr.FitsInt32(g) {
		return runPasses[int32](ctx, g, labels, start.Cut, goal, opts)
	}
	return runPasses[float64](ctx, g, labels, start.Cut, goal, opts)
}

func runPasses[W csr.Weight](ctx context.Context, g *graph.Graph, start []int, cut float64, goal balance.Goal, opts Options) (Result, error) {
	view, labels := csr.View[W](g), csr.Convert[int32](start)
	log := moveLog{cut: cut, bestCut: cut}
	var trace func(fm.Step)
	if opts.Trace {
		trace = log.add
	}
	var refiner fm.Refiner[W]
	passes, err := refiner.Converge(ctx, &view, labels, [2]int64(goal.Limits), opts.Passes, trace)
	if err != nil {
		return Result{}, err
	}
	if weights := refiner.Weights(); refiner.Overload() > 0 {
		return Result{}, fmt.Errorf("found no bisection within the limit of %d: the sides weigh %d and %d", goal.Limits[0], weights[0], weights[1])
	}
	return Result{Labels: csr.Convert[int](labels), Cut: view.Cut(labels, 1), Passes: passes, Moves: log.moves}, nil
}

// moveLog turns steps into moves. The fate of those before settled is known.
type moveLog struct {
	moves         []Move
	settled, pass int
	cut, bestCut  float64
}

func (l *moveLog) add(step fm.Step) {
	if step.Pass != l.pass {
		l.pass, l.settled, l.cut = step.Pass, len(l.moves), l.bestCut
	}
	l.cut -= step.Gain
	l.moves = append(l.moves, Move{Pass: l.pass, Vertex: int(step.Vertex), Gain: step.Gain, Cut: l.cut})
	for ; step.Best && l.settled < len(l.moves); l.settled++ {
		l.moves[l.settled].Kept, l.bestCut = true, l.cut
	}
}
