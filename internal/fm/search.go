package fm

import (
	"context"
	"sync/atomic"

	"github.com/fiedlernn/fiedlernn/internal/csr"
)

// bucketSpan is the largest gain that a boundary search keeps in a bucket.
const bucketSpan = 255

// movesPerPoll is how often a search looks for cancellation.
const movesPerPoll = 1024

// A search moves vertices between two parts, best gain first and each at most
// once, and takes back the moves that follow its best state. A move may
// overfill a part; the next ones then come from that part.
//
// Other searches run meanwhile on other parts. A search touches only the state
// of vertices in its own two, and labels are read and written atomically.
type search[W csr.Weight] struct {
	*Refiner[W]
	parts  [2]int32
	stamp  uint32
	queues [2]queue[W]
	// moves holds the moves since the best state.
	moves []int32
	// trace, if not nil, is told of every move.
	trace func(vertex int32, gain W, best bool)

	found      []int32
	connection []W
	adjacent   []int32
	_          [64]byte // keeps searches on separate cache lines
}

func (s *search[W]) begin(parts [2]int32, stamp uint32, span int) {
	s.parts, s.stamp, s.moves = parts, stamp, s.moves[:0]
	s.queues[0].reset(span)
	s.queues[1].reset(span)
}

// run climbs from a job's seeds again and again, until it has wasted its share
// of moves. Vertices stay locked, so each climb explores somewhere new.
func (s *search[W]) run(ctx context.Context, j *job[W], effort Effort) {
	s.begin(j.parts, j.stamp, bucketSpan)
	for i := range j.seeds {
		s.offer(j.seeds[i].vertex, j.seeds[i].toward)
	}
	j.lo, j.gain = len(s.found), 0
	for allowance := int(effort.Waste*float64(len(j.seeds))) + 1; allowance > 0; {
		gain, wasted := s.climb(ctx, min(effort.Patience, allowance))
		j.gain += gain
		if wasted == 0 {
			break
		}
		allowance -= wasted
	}
	j.hi = len(s.found)
}

// offer queues a known vertex, if it still lies in one of the two parts.
func (s *search[W]) offer(v int32, toward W) {
	own := atomic.LoadInt32(&s.labels[v])
	if own != s.parts[0] && own != s.parts[1] {
		return
	}
	st, side := &s.states[v], s.side(own)
	if other := s.parts[1-side]; st.target != other {
		st.target, st.toward = other, min(toward, st.external)
	}
	st.ticket = s.queues[side].push(v, st.gain())
}

func (s *search[W]) side(part int32) int {
	if part == s.parts[0] {
		return 0
	}
	return 1
}

// climb moves vertices until patience moves in a row find no better state, and
// returns to the best one. A state is better if its overload is lower or, with
// that equal, its cut.
func (s *search[W]) climb(ctx context.Context, patience int) (gained W, wasted int) {
	a, b := s.parts[0], s.parts[1]
	bestOverload := s.excess(a) + s.excess(b)
	var gain W // since the best state
	for count := 1; wasted < patience && (count%movesPerPoll != 0 || ctx.Err() == nil); count++ {
		v, side := s.next()
		if v == none {
			break
		}
		step := s.states[v].gain()
		s.shift(v, side, true)
		s.moves = append(s.moves, v)
		gain += step
		wasted++
		overload := s.excess(a) + s.excess(b)
		better := overload < bestOverload || overload == bestOverload && gain > 0
		if better {
			wasted = 0
		}
		// A state as good as the best is kept too: there is less to take back,
		// and the next round starts from somewhere new.
		if better || overload == bestOverload && gain == 0 && s.trace == nil {
			gained, gain, bestOverload, s.moves = gained+gain, 0, overload, s.moves[:0]
		}
		if s.trace != nil {
			s.trace(v, step, better)
		}
	}
	s.takeBack()
	return gained, wasted
}

func (s *search[W]) takeBack() {
	for i := len(s.moves) - 1; i >= 0; i-- {
		v := s.moves[i]
		s.shift(v, s.side(s.labels[v]), false)
	}
	s.moves = s.moves[:0]
}

// next locks and returns the vertex to move, with its side, or none.
func (s *search[W]) next() (v int32, side int) {
	for {
		side, ticket := s.choose()
		if ticket == none {
			return none, 0
		}
		q := &s.queues[side]
		v := q.entries[ticket].vertex
		q.pop(ticket)
		st := &s.states[v]
		if len(s.limits) > 2 {
			estimate := st.toward
			if st.toward, _ = s.weightTo(v, st.target); st.toward < estimate {
				st.ticket = q.push(v, st.gain())
				continue
			}
		}
		st.stamp = s.stamp
		if s.graph.VertexWeight(v) < s.weights[s.parts[side]] { // never empty a part
			return v, side
		}
	}
}

// choose takes from the part with less room, unless the other has a better gain
// whose move fits.
func (s *search[W]) choose() (side int, ticket int32) {
	if s.room(s.parts[1]) < s.room(s.parts[0]) {
		side = 1
	}
	ticket = s.peek(side)
	room := s.room(s.parts[side])
	if room < 0 {
		return side, ticket
	}
	other := s.peek(1 - side)
	if other == none {
		return side, ticket
	}
	rival := &s.queues[1-side].entries[other]
	if ticket == none || rival.gain > s.queues[side].entries[ticket].gain && s.graph.VertexWeight(rival.vertex) <= room {
		return 1 - side, other
	}
	return side, ticket
}

// peek returns the best live entry of a side. Gains that fell were left where
// they stood, and sink to their place here.
func (s *search[W]) peek(side int) int32 {
	q := &s.queues[side]
	for {
		ticket := q.top()
		if ticket == none {
			return none
		}
		e := q.entries[ticket]
		st := &s.states[e.vertex]
		live := st.ticket == ticket && st.stamp != s.stamp
		if live && st.gain() == e.gain {
			return ticket
		}
		q.pop(ticket)
		if live {
			st.ticket = q.push(e.vertex, st.gain())
		}
	}
}

// shift moves v, whose toward must be exact, from a side to the other, and
// updates its neighbors in the two parts. With spread it queues those whose
// gain rises.
func (s *search[W]) shift(v int32, side int, spread bool) {
	g, labels, states := s.graph, s.labels, s.states
	from, to := s.parts[side], s.parts[1-side]
	atomic.StoreInt32(&labels[v], to)
	s.weights[from] -= g.VertexWeight(v)
	s.weights[to] += g.VertexWeight(v)
	st := &states[v]
	st.external += st.internal - st.toward
	st.internal, st.toward, st.target = st.toward, st.internal, from

	row, weights := g.Edges(v)
	for i, u := range row {
		own := atomic.LoadInt32(&labels[u])
		if own != from && own != to {
			continue
		}
		st, other, weight := &states[u], from^to^own, csr.At(weights, i)
		if st.stamp < s.firstStamp {
			s.measure(u, own, other)
			s.found = append(s.found, u)
		} else {
			if st.target != other {
				st.target, st.toward = other, max(0, min(st.toward, st.external-st.toward))
			}
			if own == to {
				weight = -weight
			}
			st.internal -= weight
			st.external += weight
			st.toward += weight
		}
		if spread && own == from && st.stamp != s.stamp {
			st.ticket = s.queues[side].push(u, st.gain())
		}
	}
}
