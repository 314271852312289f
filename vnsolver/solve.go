package vnsolver

import (
	"context"
	"errors"
	"fmt"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// Verdict is what the exact solver found.
type Verdict int

const (
	// Unknown means that the deadline came first.
	Unknown Verdict = iota
	// Hamiltonian means that a cycle was found and verified.
	Hamiltonian
	// None means that no Hamiltonian cycle exists.
	None
)

// String returns "unknown", "hamiltonian" or "none".
func (v Verdict) String() string {
	switch v {
	case Hamiltonian:
		return "hamiltonian"
	case None:
		return "none"
	}
	return "unknown"
}

// Answer is the result of [Solve].
type Answer struct {
	Verdict Verdict
	// Cycle lists every vertex once, in the cycle's order. It is nil unless
	// the verdict is [Hamiltonian].
	Cycle []int
	// Reason says what settled the question, in one of a few fixed phrases.
	Reason string
	// Branches counts the choices that the exhaustive search made.
	Branches int
}

// Solve decides whether g has a cycle through all of its vertices. A cycle has
// at least three vertices.
//
// The problem is NP-complete, so give ctx a deadline for an unfamiliar graph.
// At the deadline the verdict is [Unknown] and the error is nil. Cancellation
// gives [Unknown] with the context's error.
func Solve(ctx context.Context, g *graph.Graph) (Answer, error) {
	if err := checkGraph(g); err != nil {
		return Answer{}, err
	}
	answer := decide(ctx, g)
	switch {
	case answer.Verdict == Hamiltonian:
		if err := Verify(g, answer.Cycle); err != nil {
			return Answer{}, fmt.Errorf("the solver's cycle is wrong: %w", err)
		}
	case answer.Verdict == Unknown && !errors.Is(ctx.Err(), context.DeadlineExceeded):
		return answer, ctx.Err()
	}
	return answer, nil
}

// decide runs its tests from the cheapest to the dearest.
func decide(ctx context.Context, g *graph.Graph) Answer {
	none := func(reason string) Answer { return Answer{Verdict: None, Reason: reason} }
	if g.NumVertices() < 3 {
		return none("fewer than three vertices")
	}
	s := newSearch(ctx, g)
	switch {
	case !s.blocks.biconnected():
		return none("disconnected, or has a cut vertex")
	case !s.edges.propagateAll():
		return none("the edges forced by degree 2 conflict")
	case !s.factor.exists():
		return none("no fractional 2-factor")
	case s.rotator.run(firstRotations * g.NumVertices()):
		return s.answer(true)
	case hasScatteringSet(ctx, s.edges, s.blocks):
		return none("removing some vertices leaves too many pieces")
	}
	return s.answer(s.explore())
}

// Verify returns nil if cycle is a Hamiltonian cycle of g, and otherwise says
// why it is not.
func Verify(g *graph.Graph, cycle []int) error {
	if err := checkGraph(g); err != nil {
		return err
	}
	n := g.NumVertices()
	if len(cycle) != n || n < 3 {
		return fmt.Errorf("a cycle of %d vertices in a graph of %d: it needs them all, and at least 3", len(cycle), n)
	}
	seen := make([]bool, n)
	for _, v := range cycle {
		if v < 0 || v >= n || seen[v] {
			return fmt.Errorf("the cycle's vertex %d is repeated or not in the graph", v)
		}
		seen[v] = true
	}
	for i, v := range cycle {
		if next := cycle[(i+1)%n]; g.EdgeWeight(v, next) == 0 {
			return fmt.Errorf("the cycle steps from %d to %d, which is not an edge", v, next)
		}
	}
	return nil
}
