package vnsolver

import (
	"context"
	"errors"
	"fmt"
	"math"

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
	answer := decide(ctx, g, math.MaxInt)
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

// The reasons that more than one stage can give.
const byRotation, byExhaustion = "path rotation", "exhaustive search"

// Most graphs are settled by a few rotations or branches for each vertex, and
// sooner than the tests of the later stages could run.
const firstRotations, firstBranches = 3, 8

// decide runs its stages from the cheapest to the dearest.
func decide(ctx context.Context, g *graph.Graph, maxBranches int) Answer {
	n := g.NumVertices()
	if n < 3 {
		return Answer{Verdict: None, Reason: "fewer than three vertices"}
	}
	r := newRotator(g)
	if r.run(firstRotations * n) {
		return Answer{Verdict: Hamiltonian, Cycle: r.path, Reason: byRotation}
	}
	e := newEdges(g)
	b, s := newBlocks(e), newSearch(ctx, e, r)
	none := func(reason string) Answer { return Answer{None, nil, reason, s.branches} }
	if !b.biconnected() {
		return none("disconnected, or has a cut vertex")
	}
	if !e.propagateAll() {
		return none("the edges forced by degree 2 conflict")
	}
	if answer := s.run(firstBranches * n); answer.Verdict != Unknown {
		return answer
	}
	f := newFactor(e)
	if !f.exists() {
		return none("no fractional 2-factor")
	}
	if b.findScatteringSet(ctx) {
		return none("removing some vertices leaves too many pieces")
	}
	s.tests = []test{{passes: f.exists}, {passes: b.biconnected}}
	return s.run(maxBranches)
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
