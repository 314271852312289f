package vnsolver

import (
	"context"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

const (
	// firstRotations is the number of steps per vertex before any branching.
	firstRotations = 16
	// After every stint of branches the search checks its context and gives
	// the rotator a turn, in case an early choice led it far from any cycle.
	stint, rotationsPerStint = 32, 128
)

// search tries both fates of one edge after another, and abandons a branch as
// soon as what is left cannot hold a cycle.
type search struct {
	ctx     context.Context
	edges   *edges
	blocks  *blocks
	factor  *factor
	rotator *rotator

	conflicts []float32 // how often each vertex has ended a branch, plus 1
	branches  int
	stopped   bool
}

func newSearch(ctx context.Context, g *graph.Graph) *search {
	e := newEdges(g)
	s := &search{ctx: ctx, edges: e, blocks: newBlocks(e), factor: newFactor(e), rotator: newRotator(g), conflicts: make([]float32, e.n)}
	for v := range s.conflicts {
		s.conflicts[v] = 1
	}
	return s
}

func (s *search) answer(found bool) Answer {
	switch {
	case found && s.edges.complete():
		return Answer{Hamiltonian, s.edges.cycle(), "exhaustive search", s.branches}
	case found:
		return Answer{Hamiltonian, s.rotator.path, "path rotation", s.branches}
	case s.stopped:
		return Answer{Unknown, nil, "out of time", s.branches}
	}
	return Answer{None, nil, "exhaustive search", s.branches}
}

// explore reports whether a cycle was found. It recurses on choosing an edge
// and loops on removing it, so its depth is at most the number of vertices.
func (s *search) explore() bool {
	for !s.stopped && s.viable() {
		if s.edges.complete() {
			return true
		}
		if s.branches%stint == 0 {
			if s.rotator.run(rotationsPerStint) {
				return true
			}
			s.stopped = s.ctx.Err() != nil
		}
		s.branches++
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
	if !s.edges.propagate() || !s.factor.exists() {
		s.conflicts[s.edges.culprit]++
		return false
	}
	return s.blocks.biconnected()
}

// pickArc branches where the options are fewest and conflicts have been most
// frequent, which keeps the search on the part of the graph that is to blame.
func (s *search) pickArc() int32 {
	e := s.edges
	urgency := func(v int32) float32 {
		options := e.degree[v] - e.taken[v]
		if e.taken[v] == 0 {
			options = options * (options - 1) / 2
		}
		return s.conflicts[v] / float32(options)
	}
	var vertex, arc int32
	var highest float32
	for v := range e.n {
		if e.taken[v] < 2 && urgency(v) > highest {
			vertex, highest = v, urgency(v)
		}
	}
	highest = 0
	for a := e.offsets[vertex]; a < e.offsets[vertex+1]; a++ {
		if e.status[a] == free && urgency(e.heads[a]) > highest {
			arc, highest = a, urgency(e.heads[a])
		}
	}
	return arc
}
