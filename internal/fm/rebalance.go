package fm

import (
	"context"
	"slices"
)

// balancer is the scratch memory of [Refiner.Rebalance].
type balancer struct {
	queue queue[float64]
	// roomiest holds parts by the room that they had when they were pushed.
	roomiest queue[float64]
	relay    relay
}

// reach says where a vertex may go to relieve its part.
type reach int

const (
	adjacent reach = iota // to a part with room that it touches
	onward                // or to one that it touches and that is nearer to room
	anywhere              // to any part with room
)

// Rebalance moves vertices out of overfull parts into parts with room, those
// first that cost least cut for their weight. With unit weights it leaves no
// overload, provided that the limits add up to the total weight.
func (r *Refiner[W]) Rebalance(ctx context.Context) error {
	if r.Overload() == 0 {
		return nil
	}
	// The boundary nearly always suffices, and spares a look at whole parts.
	r.balancer.queue.reset(0)
	for _, v := range r.known {
		r.queueExit(v)
	}
	if err := r.drain(ctx, r.Overload(), adjacent); err != nil || r.Overload() == 0 {
		return err
	}
	if err := r.relay(ctx); err != nil || r.Overload() == 0 {
		return err
	}
	for v := range int32(len(r.labels)) {
		r.queueExit(v)
	}
	r.queueParts()
	return r.drain(ctx, r.Overload(), anywhere)
}

// drain moves queued vertices until their parts have shed the overload.
func (r *Refiner[W]) drain(ctx context.Context, overload int64, reach reach) error {
	b := &r.balancer
	for count := 1; overload > 0; count++ {
		if count%movesPerPoll == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		ticket := b.queue.top()
		if ticket == none {
			break
		}
		e := b.queue.entries[ticket]
		b.queue.pop(ticket)
		v, from := e.vertex, r.labels[e.vertex]
		if r.room(from) >= 0 || r.states[v].ticket != ticket {
			continue
		}
		to, gain := r.bestExit(v, reach)
		if to == none {
			continue
		}
		if merit := r.merit(v, gain); merit < e.gain {
			r.states[v].ticket = b.queue.push(v, merit)
			continue
		}
		overload -= min(r.excess(from), r.graph.VertexWeight(v))
		r.move(v, to)
		if reach == anywhere && r.room(from) > 0 {
			b.roomiest.push(from, float64(r.room(from)))
		}
		r.requeueNeighbors(v, from)
	}
	return nil
}

// Fill finds parts for loose items of the given weights, and counts them in.
// Each goes to the part with most room, the last item first.
func (r *Refiner[W]) Fill(weights []int64) (parts []int32) {
	r.queueParts()
	parts = make([]int32, len(weights))
	for i, weight := range slices.Backward(weights) {
		parts[i] = r.roomiestPart()
		r.weights[parts[i]] += weight
	}
	return parts
}

func (r *Refiner[W]) queueParts() {
	r.balancer.roomiest.reset(0)
	for part := range int32(len(r.limits)) {
		r.balancer.roomiest.push(part, float64(r.room(part)))
	}
}

// queueExit queues v if its part is overfull. Its merit is a hopeful one, which
// is checked when its turn comes.
func (r *Refiner[W]) queueExit(v int32) {
	if part := r.labels[v]; part < 0 || r.room(part) >= 0 || r.graph.VertexWeight(v) == 0 {
		return
	}
	r.learn(v)
	st := &r.states[v]
	st.ticket = r.balancer.queue.push(v, r.merit(v, st.gain()))
}

func (r *Refiner[W]) requeueNeighbors(v, part int32) {
	for _, u := range r.graph.Row(v) {
		if r.labels[u] == part {
			r.queueExit(u)
		}
	}
}

// merit ranks gains above losses, and losses by their cost per weight shed.
func (r *Refiner[W]) merit(v int32, gain W) float64 {
	weight := float64(min(r.graph.VertexWeight(v), r.excess(r.labels[v])+1))
	if gain > 0 {
		return float64(gain) * weight
	}
	return float64(gain) / weight
}

// bestExit returns the part within reach that v is tied to most, or none.
func (r *Refiner[W]) bestExit(v int32, reach reach) (to int32, gain W) {
	s, weight := r.searches[0], r.graph.VertexWeight(v)
	to = none
	var best W
	for _, part := range s.connect(v) {
		open := r.room(part) >= weight || reach == onward && r.balancer.relay.passes(r.labels[v], part)
		if open && s.connection[part] > best {
			to, best = part, s.connection[part]
		}
		s.connection[part] = 0
	}
	if to == none && reach == anywhere {
		if part := r.roomiestPart(); r.room(part) >= weight {
			to = part
		}
	}
	return to, best - r.states[v].internal
}

func (r *Refiner[W]) roomiestPart() int32 {
	q := &r.balancer.roomiest
	for {
		ticket := q.top()
		e := q.entries[ticket]
		room := float64(r.room(e.vertex))
		if room == e.gain {
			return e.vertex
		}
		q.pop(ticket)
		q.push(e.vertex, room)
	}
}
