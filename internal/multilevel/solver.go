// Package multilevel partitions a graph by shrinking it, cutting the smallest
// version, and refining that cut on each larger one.
package multilevel

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/fm"
	"github.com/fiedlernn/fiedlernn/internal/hierarchy"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// Solver partitions one graph at a time, and reuses its memory for the next.
// Its results depend on the seed and not on the number of threads.
type Solver[W csr.Weight] struct {
	// NewStart makes the source of starting bisections, once per goroutine.
	// Nil means [Grow].
	NewStart func() Start[W]
	// Threads is the number of goroutines to use. Zero means one.
	Threads int
	// Progress, if set, hears the share of a call's work that is done.
	Progress func(done float64)

	// A call makes passes down and up the levels, of which pass are done.
	pass, passes int

	best      outcome
	start     Start[W]
	hierarchy hierarchy.Hierarchy[W]
	refiner   fm.Refiner[W]
	helpers   []*Solver[W]

	labels     [2][]int32 // of alternate levels
	candidate  []int32
	trial      []int32
	limits     []int64
	onBoundary []bool
	suspects   []int32
}

// problem is one graph to partition.
type problem[W csr.Weight] struct {
	graph  *csr.Graph[W]
	limits []int64
	plan   *Plan
	forks  []Fork // those still to come
	seed   uint64
	// grain is the mean vertex weight of the graph that the limits are meant for.
	grain float64
}

// slack returns the room that a part has to spare on average.
func (p *problem[W]) slack() int64 {
	slack := -p.graph.TotalWeight
	for _, limit := range p.limits {
		slack += limit
	}
	return slack / int64(len(p.limits))
}

// outcome ranks partitions of one graph: by overload, then by cut.
type outcome struct {
	overload int64
	cut      float64
}

func (o outcome) compare(other outcome) int {
	return cmp.Or(cmp.Compare(o.overload, other.overload), cmp.Compare(o.cut, other.cut))
}

// derive returns an unrelated seed for the i-th piece of work under a seed.
func derive(seed, i uint64) uint64 {
	x := (seed ^ seed>>31 + i + 1) * 0x9e3779b97f4a7c15
	return (x ^ x>>29) * 0xbf58476d1ce4e5b9
}

func meanWeight[W csr.Weight](g *csr.Graph[W]) float64 {
	return float64(g.TotalWeight) / float64(max(g.Len(), 1))
}

// Partition labels the vertices of g with len(limits) parts, keeping each
// within its limit as far as it can. Parts may be left empty: see [Settle].
func (s *Solver[W]) Partition(ctx context.Context, g *csr.Graph[W], limits []int64, plan *Plan, seed uint64, labels []int32) (err error) {
	p := problem[W]{graph: g, limits: limits, plan: plan, forks: plan.Forks, seed: derive(seed, 0), grain: meanWeight(g)}
	s.pass, s.passes = 0, 1
	s.best, err = s.solve(ctx, p, labels)
	return err
}

// Improve refines the partition in labels on every level of hierarchies that
// keep its cut, in the given number of V-cycles. It never leaves a balanced
// partition worse.
func (s *Solver[W]) Improve(ctx context.Context, g *csr.Graph[W], limits []int64, plan *Plan, cycles int, seed uint64, labels []int32) (err error) {
	p := problem[W]{graph: g, limits: limits, plan: plan, seed: derive(seed, 0), grain: meanWeight(g)}
	s.refiner.Threads = s.Threads
	s.refiner.Reset(g, labels, limits, nil)
	s.best, s.passes = s.outcome(), cycles
	for s.pass = 0; s.pass < cycles && err == nil; s.pass++ {
		p.seed = derive(p.seed, 0)
		s.best, err = s.combine(ctx, p, s.best, labels, nil)
	}
	return err
}

// Cut returns the cut of the latest partition, as FM has kept count of it.
func (s *Solver[W]) Cut() float64 { return s.best.cut }

// combine is a V-cycle: it coarsens without contracting any edge that labels
// cuts, and refines on the way back. If a rival partition is given its cut is
// kept as well, so that a single move can adopt a region where it does better.
// The labels change only if that does no harm.
func (s *Solver[W]) combine(ctx context.Context, p problem[W], before outcome, labels, rival []int32) (outcome, error) {
	k, opts := int32(len(p.limits)), s.coarsening(p)
	s.trial = append(s.trial[:0], labels...)
	for v, part := range rival {
		s.trial[v] += k * (part % (math.MaxInt32 / k))
	}
	opts.Parts = s.trial
	if err := s.hierarchy.Build(ctx, p.graph, opts); err != nil {
		return before, err
	}
	depth, overlay := s.hierarchy.Depth(), s.trial
	if depth > 0 {
		overlay = s.hierarchy.Parts(depth)
	}
	coarsest := s.labelsAt(depth, s.trial)
	for v, parts := range overlay {
		coarsest[v] = parts % k
	}
	after, err := s.uncoarsen(ctx, p, s.trial)
	if err != nil || after.compare(before) > 0 {
		return before, err
	}
	copy(labels, s.trial)
	return after, nil
}

func (s *Solver[W]) coarsening(p problem[W]) hierarchy.Options {
	size := p.plan.Coarsest * len(p.limits)
	return hierarchy.Options{
		Size:      size,
		Growth:    p.plan.Growth,
		Ball:      p.plan.Ball,
		MaxWeight: int64(p.plan.Heaviest*float64(p.graph.TotalWeight)/float64(size)) + 1,
		// A component this light fits into the roomiest part whatever the others
		// do, so it can wait until the end and leave them its room.
		SetAside: p.slack() + 2,
		Seed:     p.seed,
		Threads:  s.Threads,
	}
}

// solve coarsens as far as the next fork or the end, partitions that level and
// comes back up.
func (s *Solver[W]) solve(ctx context.Context, p problem[W], labels []int32) (outcome, error) {
	opts := s.coarsening(p)
	if len(p.forks) > 0 {
		opts.Entries = len(p.graph.Neighbors) / p.forks[0].Shrink
	}
	if err := s.hierarchy.Build(ctx, p.graph, opts); err != nil {
		return outcome{}, err
	}
	s.report(0.3)

	depth := s.hierarchy.Depth()
	coarse, coarseLabels := p, s.labelsAt(depth, labels)
	coarse.graph = s.hierarchy.Graph(depth)
	var err error
	switch {
	case len(p.forks) > 0:
		err = s.fork(ctx, coarse, coarseLabels)
	case len(p.limits) == 2:
		err = s.bestStart(ctx, coarse, coarseLabels)
	default:
		err = s.bisectRecursively(ctx, coarse, coarseLabels)
	}
	if err != nil {
		return outcome{}, err
	}
	s.report(0.5)
	return s.uncoarsen(ctx, p, labels)
}

// fork solves p several times with different seeds, and keeps the best.
func (s *Solver[W]) fork(ctx context.Context, p problem[W], labels []int32) error {
	tries, n := p.forks[0].Tries, p.graph.Len()
	s.candidate = csr.Resize(s.candidate, tries*n)
	outcomes, faults := make([]outcome, tries), make([]error, tries)
	s.hireHelpers()
	parallel.Each(s.Threads, tries, func(worker, try int) {
		helper, branch := s.helpers[worker], p
		helper.Threads = s.Threads / tries
		branch.forks, branch.seed = p.forks[1:], derive(p.seed, uint64(try))
		outcomes[try], faults[try] = helper.solve(ctx, branch, s.candidate[try*n:][:n])
	})
	if err := cmp.Or(faults...); err != nil {
		return err
	}
	ranks := make([]int, tries)
	for try := range ranks {
		ranks[try] = try
	}
	slices.SortStableFunc(ranks, func(a, b int) int { return outcomes[a].compare(outcomes[b]) })
	copy(labels, s.candidate[ranks[0]*n:])
	best, helper := outcomes[ranks[0]], s.helpers[0]
	helper.Threads = s.Threads
	for _, rival := range ranks[1:min(tries, p.plan.Rivals+1)] {
		var err error
		p.seed = derive(p.seed, 0)
		if best, err = helper.combine(ctx, p, best, labels, s.candidate[rival*n:][:n]); err != nil {
			return err
		}
	}
	return nil
}

func (s *Solver[W]) hireHelpers() {
	for len(s.helpers) < max(s.Threads, 1) {
		s.helpers = append(s.helpers, &Solver[W]{NewStart: s.NewStart})
	}
}

func (s *Solver[W]) report(done float64) {
	if s.Progress != nil {
		s.Progress((float64(s.pass) + done) / float64(s.passes))
	}
}
