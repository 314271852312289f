package vnsolver

import (
	"context"
	"slices"
)

const (
	// After every stint of branches the search checks its limits and gives the
	// rotator a turn, in case an early choice led it far from any cycle.
	stint, rotationsPerStint = 64, 32
	// maxRest is the most branches that a fruitless test is left out for.
	maxRest = 64
)

// search tries both fates of one edge after another, and abandons a branch as
// soon as what is left cannot hold a cycle.
type search struct {
	ctx     context.Context
	edges   *edges
	rotator *rotator
	// tests are necessary conditions on the whole graph.
	tests []test

	conflicts []float32 // how often each vertex has ended a branch, plus 1
	branches  int
	limit     int
	stopped   bool
}

// test costs as much as many branches. On some graphs it saves millions of them
// and on others none, so it rests for longer each time that it finds nothing.
type test struct {
	passes     func() bool
	rest, wait int
}

func (t *test) fails() bool {
	if t.wait > 0 {
		t.wait--
		return false
	}
	if !t.passes() {
		t.rest = 0
		return true
	}
	t.rest = min(t.rest+1, maxRest)
	t.wait = t.rest / 2
	return false
}

func newSearch(ctx context.Context, e *edges, r *rotator) *search {
	return &search{ctx: ctx, edges: e, rotator: r, conflicts: slices.Repeat([]float32{1}, int(e.n))}
}

// run searches until it has made limit branches in all. If that leaves the
// verdict unknown, it can run again and keeps what it learned about conflicts.
func (s *search) run(limit int) Answer {
	root := len(s.edges.trail)
	s.limit, s.stopped = limit, false
	switch found := s.explore(); {
	case found && s.edges.complete():
		return Answer{Hamiltonian, s.edges.cycle(), byExhaustion, s.branches}
	case found:
		return Answer{Hamiltonian, s.rotator.path, byRotation, s.branches}
	case s.stopped:
		s.edges.undo(root)
		return Answer{Unknown, nil, "out of time", s.branches}
	}
	return Answer{None, nil, byExhaustion, s.branches}
}

// explore reports whether a cycle was found. It recurses on choosing an edge
// and loops on removing it, so its depth is at most the number of vertices.
func (s *search) explore() bool {
	for !s.stopped && s.viable() {
		if s.edges.complete() {
			return true
		}
		if s.branches++; s.branches%stint == 0 {
			if s.rotator.run(rotationsPerStint) {
				return true
			}
			s.stopped = s.branches >= s.limit || s.ctx.Err() != nil
		}
		arc, before := s.pickArc(), len(s.edges.trail)
		if s.edges.choose(arc) && s.explore() {
			return true
		}
		s.edges.undo(before)
		s.edges.remove(arc)
	}
	return false
}

func (s *search) viable() bool {
	if !s.edges.propagate() {
		s.conflicts[s.edges.culprit]++
		return false
	}
	for i := range s.tests {
		if s.tests[i].fails() {
			s.conflicts[s.edges.culprit]++
			return false
		}
	}
	return true
}

// pickArc branches where the options are fewest and conflicts have been most
// frequent, which keeps the search on the part of the graph that is to blame.
func (s *search) pickArc() int32 {
	e := s.edges
	var vertex, arc int32
	var highest float32
	for v, degree := range e.degree {
		// A vertex of degree 2 has both of its edges.
		if degree > 2 {
			if urgency := s.urgency(int32(v)); urgency > highest {
				vertex, highest = int32(v), urgency
			}
		}
	}
	highest = 0
	for a := e.offsets[vertex]; a < e.offsets[vertex+1]; a++ {
		if e.status[a] == free {
			if urgency := s.urgency(e.heads[a]); urgency > highest {
				arc, highest = a, urgency
			}
		}
	}
	return arc
}

// urgency is the conflicts at v for each way to complete its pair of edges.
func (s *search) urgency(v int32) float32 {
	degree := s.edges.degree[v]
	ways := degree - 1
	if s.edges.taken[v] == 0 {
		ways = ways * degree / 2
	}
	return s.conflicts[v] / float32(ways)
}
