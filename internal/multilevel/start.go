package multilevel

import (
	"context"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/split"
)

// Start proposes a bisection of a coarsest graph by setting every label to 0
// or 1. It is called for try 0, 1, 2 and so on with the same graph and seed.
// The proposal need not be within the limits, as FM follows.
type Start[W csr.Weight] func(ctx context.Context, g *csr.Graph[W], limits [2]int64, seed uint64, try int, labels []int32) error

// Grow is greedy graph growing. It puts one random vertex on side 1, and FM,
// which must then drain side 0, adds the best neighbor again and again.
func Grow[W csr.Weight](_ context.Context, g *csr.Graph[W], _ [2]int64, seed uint64, try int, labels []int32) error {
	clear(labels)
	labels[derive(seed, uint64(try))>>32*uint64(g.Len())>>32] = 1
	return nil
}

// bestStart refines several starts, and keeps the best.
func (s *Solver[W]) bestStart(ctx context.Context, p problem[W], labels []int32) error {
	if p.graph.Len() == 0 {
		return nil
	}
	if s.start == nil {
		s.start = Grow[W]
		if s.NewStart != nil {
			s.start = s.NewStart()
		}
	}
	limits := s.relaxedLimits(p, p.graph)
	s.candidate = csr.Resize(s.candidate, p.graph.Len())
	var best outcome
	for try := range p.plan.Starts {
		if err := s.start(ctx, p.graph, [2]int64(limits), p.seed, try, s.candidate); err != nil {
			return err
		}
		s.refiner.Reset(p.graph, s.candidate, limits, nil)
		if err := s.refine(ctx, p.plan.Polish); err != nil {
			return err
		}
		if result := s.outcome(); try == 0 || result.compare(best) < 0 {
			best = result
			copy(labels, s.candidate)
		}
	}
	return nil
}

// bisectRecursively cuts a coarsest graph into more than two parts.
func (s *Solver[W]) bisectRecursively(ctx context.Context, p problem[W], labels []int32) error {
	s.hireHelpers()
	plan := p.plan.Halves
	return split.Recursive(ctx, p.graph, s.relaxedLimits(p, p.graph), labels, s.Threads, nil, func(task split.Task[W]) error {
		helper := s.helpers[task.Worker]
		helper.Threads = task.Threads
		_, err := helper.solve(ctx, problem[W]{
			graph: task.Graph, limits: task.Limits[:], plan: plan, forks: plan.Forks,
			seed: derive(p.seed, task.Number), grain: meanWeight(task.Graph),
		}, task.Labels)
		return err
	})
}
