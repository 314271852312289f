package order

import (
	"context"

	"github.com/fiedlernn/fiedlernn/internal/csr"
)

const (
	// between is the side of a separator vertex; the halves are 0 and 1.
	between = 2

	halfShare     = 0.7  // the most weight that a pass may put in one half
	unevenPenalty = 0.15 // of the separator's size, per unit of the halves' ratio
	maxPasses     = 8
	costs         = 64 // that the queue tells apart
)

// separator turns an edge cut into a vertex separator, and shrinks that.
//
// A pass pushes the separator in one direction: a vertex leaves it for one
// half, and pulls in its neighbors from the other (Ashcraft and Liu, 1994). As
// no vertex can come back, the cost of a move only falls during a pass.
type separator struct {
	g       *sparse
	side    []int32
	weights [3]int64
	members []int32

	// pull is the weight that a member's move would pull in.
	pull []int32
	// byCost holds members by what their move would add to the separator, the
	// dearest together in the last stack. An entry may have left the separator.
	byCost   [costs][]int32
	cheapest int
	// changes lists each vertex as it leaves, and its complement as it enters.
	changes []int32
}

// fromCut relabels some vertices on the cut as between.
func (s *separator) fromCut(ctx context.Context, g *sparse, side []int32) {
	s.g, s.side, s.weights, s.members = g, side, [3]int64{}, s.members[:0]
	s.pull = csr.Resize(s.pull, g.Len())
	var rims [2]int64
	for v := range int32(g.Len()) {
		own := side[v]
		s.weights[own] += g.VertexWeight(v)
		for _, u := range g.Row(v) {
			if side[u] != own {
				s.members = append(s.members, v)
				rims[own] += g.VertexWeight(v)
				break
			}
		}
	}
	to := int32(0)
	if rims[1] < rims[0] {
		to = 1
	}
	for _, v := range s.members {
		if side[v] == to {
			s.move(v, between)
		}
	}
	for pass, fruitless := 0, 0; pass < maxPasses && fruitless < 2 && ctx.Err() == nil; pass, to = pass+1, 1-to {
		if fruitless++; s.push(to) {
			fruitless = 0
		}
	}
}

func (s *separator) move(v, to int32) {
	weight := s.g.VertexWeight(v)
	s.weights[s.side[v]] -= weight
	s.weights[to] += weight
	s.side[v] = to
}

// cost weighs the separator's size against the balance of the halves.
func (s *separator) cost() float64 {
	return float64(s.weights[between]) * (1 + unevenPenalty*float64(max(s.weights[0], s.weights[1]))/float64(min(s.weights[0], s.weights[1])+1))
}

// push makes the cheapest move toward one half again and again, goes back to the
// best state on the way, and reports whether that is better than the first.
func (s *separator) push(to int32) bool {
	s.start(to)
	limit := int64(halfShare * float64(s.g.TotalWeight))
	patience := min(50, 3*len(s.members)) + len(s.members)
	best, kept := s.cost(), 0
	for waited := 0; waited < patience; waited++ {
		v := s.pop()
		if v == none || s.weights[to]+s.g.VertexWeight(v) > limit {
			break
		}
		s.leave(v, to)
		if cost := s.cost(); cost < best {
			best, kept, waited = cost, len(s.changes), 0
		}
	}
	for i := len(s.changes) - 1; i >= kept; i-- {
		if v := s.changes[i]; v >= 0 {
			s.move(v, between)
		} else {
			s.move(^v, 1-to)
		}
	}
	return kept > 0
}

// start drops former members from the list, and queues the others.
func (s *separator) start(to int32) {
	for cost := range s.byCost {
		s.byCost[cost] = s.byCost[cost][:0]
	}
	s.changes, s.cheapest = s.changes[:0], len(s.byCost)
	members := s.members[:0]
	for _, v := range s.members {
		if s.side[v] != between {
			continue
		}
		members, s.pull[v] = append(members, v), 0
		for _, u := range s.g.Row(v) {
			if s.side[u] == 1-to {
				s.pull[v] += int32(s.g.VertexWeight(u))
			}
		}
		s.queue(v)
	}
	s.members = members
}

func (s *separator) leave(v, to int32) {
	s.move(v, to)
	s.changes = append(s.changes, v)
	for _, u := range s.g.Row(v) {
		if s.side[u] == 1-to {
			s.enter(u)
		}
	}
}

func (s *separator) enter(v int32) {
	from, weight := s.side[v], int32(s.g.VertexWeight(v))
	s.move(v, between)
	s.changes, s.members, s.pull[v] = append(s.changes, ^v), append(s.members, v), 0
	for _, u := range s.g.Row(v) {
		switch s.side[u] {
		case from:
			s.pull[v] += int32(s.g.VertexWeight(u))
		case between:
			s.pull[u] -= weight
			s.queue(u)
		}
	}
	s.queue(v)
}

func (s *separator) queue(v int32) {
	cost := min(max(int(s.pull[v])-int(s.g.VertexWeight(v))+costs/4, 0), len(s.byCost)-1)
	s.byCost[cost], s.cheapest = append(s.byCost[cost], v), min(s.cheapest, cost)
}

// pop returns the cheapest member, or none. A member's latest entry is its
// cheapest, so it has left by the time that an older one comes up.
func (s *separator) pop() int32 {
	for s.cheapest < len(s.byCost) {
		stack := s.byCost[s.cheapest]
		if len(stack) == 0 {
			s.cheapest++
			continue
		}
		v := stack[len(stack)-1]
		if s.byCost[s.cheapest] = stack[:len(stack)-1]; s.side[v] == between {
			return v
		}
	}
	return none
}
