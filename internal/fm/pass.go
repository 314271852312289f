package fm

import (
	"context"
	"math"
)

// FullPass is the textbook pass over a bisection: it moves every vertex that
// it can once, on the boundary or not, and goes back to the best state. It
// calls trace with each move and whether that reached a new best.
func (r *Refiner[W]) FullPass(ctx context.Context, trace func(vertex int32, gain W, best bool)) error {
	// With unit weights every gain then has a bucket, and the pass is linear.
	span := bucketSpan
	for v := range int32(r.graph.Len()) {
		r.learn(v)
		span = max(span, len(r.graph.Row(v)))
	}
	s := r.searches[0]
	r.stamp++
	s.begin([2]int32{0, 1}, r.stamp, span)
	for v := range int32(r.graph.Len()) {
		s.offer(v, r.states[v].external)
	}
	s.trace = trace
	gain, _ := s.climb(ctx, math.MaxInt)
	s.trace = nil
	r.cut -= gain
	return ctx.Err()
}

// learn makes v known, if it is not. Such a vertex is off the boundary.
func (r *Refiner[W]) learn(v int32) {
	if r.states[v].stamp < r.firstStamp {
		r.measure(v, r.labels[v], r.labels[v])
		r.known = append(r.known, v)
	}
}

// move takes v to another part, outside any search.
func (r *Refiner[W]) move(v, to int32) {
	r.learn(v)
	s, st := r.searches[0], &r.states[v]
	st.toward, _ = r.weightTo(v, to)
	r.cut -= st.gain()
	s.parts, s.found = [2]int32{r.labels[v], to}, s.found[:0]
	s.shift(v, 0, false)
	r.known = append(r.known, s.found...)
}
