package fm

import (
	"cmp"
	"context"
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/csr"
)

// relay passes excess weight through full parts to one with room. That shifts
// a few borders, where moving vertices straight there would leave islands.
type relay struct {
	// distance counts the borders between a part and the nearest with room.
	distance []int32
	// reached lists parts by rising distance.
	reached []int32
	// The known vertices of part p are border[starts[p]:starts[p+1]].
	starts, border []int32
}

// relayRounds bounds the time. A round fills up at least one part with room.
const relayRounds = 16

// passes reports whether a full part takes weight from another, to pass it on.
func (y *relay) passes(from, to int32) bool {
	return y.distance[to] > 0 && y.distance[to] < y.distance[from]
}

func (y *relay) borderOf(part int32) []int32 { return y.border[y.starts[part]:y.starts[part+1]] }

// relay drains the parts in rounds, each from the farthest to the nearest.
func (r *Refiner[W]) relay(ctx context.Context) error {
	b := &r.balancer
	for range min(relayRounds, len(r.limits)-2) {
		before := slices.Clone(r.weights)
		r.groupBorders()
		r.measureDistances()
		for _, part := range slices.Backward(b.relay.reached) {
			if r.room(part) >= 0 {
				continue
			}
			b.queue.reset(0)
			for _, v := range b.relay.borderOf(part) {
				if r.labels[v] == part {
					r.queueExit(v)
				}
			}
			if err := cmp.Or(ctx.Err(), r.drain(ctx, r.excess(part), onward)); err != nil {
				return err
			}
		}
		if r.Overload() == 0 || slices.Equal(before, r.weights) {
			break
		}
	}
	b.queue.reset(0)
	return nil
}

func (r *Refiner[W]) groupBorders() {
	y := &r.balancer.relay
	y.starts, y.border = csr.Zeroed(y.starts, len(r.limits)+2), csr.Resize(y.border, len(r.known))
	for _, v := range r.known {
		y.starts[r.labels[v]+2]++
	}
	for part := range r.limits {
		y.starts[part+2] += y.starts[part+1]
	}
	for _, v := range r.known {
		next := &y.starts[r.labels[v]+1]
		y.border[*next] = v
		*next++
	}
}

// measureDistances searches breadth first from the parts that have room for an
// average vertex, until it has reached every overfull one.
func (r *Refiner[W]) measureDistances() {
	y, overfull := &r.balancer.relay, 0
	y.distance, y.reached = csr.Resize(y.distance, len(r.limits)), y.reached[:0]
	for part := range int32(len(r.limits)) {
		if y.distance[part] = none; r.room(part) >= max(r.graph.TotalWeight/int64(r.graph.Len()), 1) {
			y.distance[part], y.reached = 0, append(y.reached, part)
		} else if r.room(part) < 0 {
			overfull++
		}
	}
	for head := 0; head < len(y.reached) && overfull > 0; head++ {
		part := y.reached[head]
		for _, v := range y.borderOf(part) {
			for _, u := range r.graph.Row(v) {
				if other := r.labels[u]; y.distance[other] == none {
					y.distance[other], y.reached = y.distance[part]+1, append(y.reached, other)
					overfull -= int(min(r.excess(other), 1))
				}
			}
		}
	}
}
