package multilevel

import (
	"context"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/fm"
)

// labelsAt returns the memory for a level's labels: for level 0, finest.
func (s *Solver[W]) labelsAt(level int, finest []int32) []int32 {
	if level == 0 {
		return finest
	}
	largest := s.hierarchy.Graph(2 - level%2)
	s.labels[level%2] = csr.Resize(s.labels[level%2], largest.Len())
	return s.labels[level%2][:s.hierarchy.Graph(level).Len()]
}

// uncoarsen refines the coarsest level's labels there and on each finer level.
func (s *Solver[W]) uncoarsen(ctx context.Context, p problem[W], finest []int32) (outcome, error) {
	h := &s.hierarchy
	labels := s.labelsAt(h.Depth(), finest)
	var suspects []int32
	s.refiner.Threads = s.Threads
	s.refiner.Reserve(p.graph.Len())
	for level := h.Depth(); ; level-- {
		g := h.Graph(level)
		s.refiner.Reset(g, labels, s.relaxedLimits(p, g), suspects)
		if err := s.refine(ctx, p.plan.Refine); err != nil {
			return outcome{}, err
		}
		s.report(0.5 + 0.5*float64(g.Len())/float64(max(p.graph.Len(), 1)))
		if level == 0 {
			s.placeAside(finest)
			return s.outcome(), nil
		}
		finer := s.labelsAt(level-1, finest)
		suspects = s.project(labels, h.Map(level-1), finer)
		labels = finer
	}
}

// project hands labels down a level, and returns the vertices that may be on
// the boundary there. A vertex that was set aside is labelled with its negative
// number until the finest level is done.
func (s *Solver[W]) project(coarse, toCoarse, fine []int32) []int32 {
	onBoundary := csr.Zeroed(s.onBoundary, len(coarse))
	s.refiner.MarkBoundary(onBoundary)
	suspects := csr.Resize(s.suspects, len(fine)+1)[:0]
	for v, cluster := range toCoarse {
		if cluster < 0 {
			fine[v] = cluster
			continue
		}
		fine[v] = coarse[cluster]
		if onBoundary[cluster] {
			suspects = append(suspects, int32(v))
		}
	}
	s.onBoundary, s.suspects = onBoundary, suspects
	return suspects
}

// placeAside gives the components that were set aside their parts.
func (s *Solver[W]) placeAside(labels []int32) {
	if len(s.hierarchy.Aside) == 0 {
		return
	}
	parts := s.refiner.Fill(s.hierarchy.Aside)
	for v, label := range labels {
		if label < 0 {
			labels[v] = parts[^label]
		}
	}
}

func (s *Solver[W]) relaxedLimits(p problem[W], level *csr.Graph[W]) []int64 {
	extra := max(int64(p.plan.Relax*(meanWeight(level)-p.grain))-p.slack(), 0)
	s.limits = s.limits[:0]
	for _, limit := range p.limits {
		s.limits = append(s.limits, limit+extra)
	}
	return s.limits
}

// refine balances and improves the refiner's partition. Between two parts FM
// finds the cheapest way into balance itself, unless it runs out of boundary.
func (s *Solver[W]) refine(ctx context.Context, effort fm.Effort) error {
	if len(s.limits) == 2 {
		if err := s.refiner.Refine(ctx, effort); err != nil || s.refiner.Overload() == 0 {
			return err
		}
	}
	if err := s.refiner.Rebalance(ctx); err != nil {
		return err
	}
	return s.refiner.Refine(ctx, effort)
}

func (s *Solver[W]) outcome() outcome {
	return outcome{s.refiner.Overload(), float64(s.refiner.Cut())}
}
