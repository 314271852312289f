package fm

import (
	"context"
	"math"

	"github.com/fiedlernn/fiedlernn/internal/csr"
)

// Step is one move of a full pass.
type Step struct {
	Pass   int // counted from 1
	Vertex int32
	Gain   float64
	Best   bool // whether it reached the pass's best state so far
}

// Converge runs textbook passes over a bisection until one gains nothing, or
// maxPasses if that is positive, and returns their number. A pass moves every
// vertex that it can once, on the boundary or not, and goes back to its best
// state. Each move is told to trace, if that is not nil.
func (r *Refiner[W]) Converge(ctx context.Context, g *csr.Graph[W], labels []int32, limits [2]int64, maxPasses int, trace func(Step)) (passes int, err error) {
	r.Reset(g, labels, limits[:], nil)
	for improved := true; improved && (maxPasses <= 0 || passes < maxPasses); {
		passes++
		cut, overload := r.cut, r.Overload()
		r.fullPass(ctx, func(vertex int32, gain W, best bool) {
			if trace != nil {
				trace(Step{passes, vertex, float64(gain), best})
			}
		})
		if err := ctx.Err(); err != nil {
			return passes, err
		}
		// The cut is counted afresh, so that rounding cannot pass for progress.
		r.Reset(g, labels, limits[:], nil)
		improved = r.cut < cut || r.Overload() < overload
	}
	return passes, nil
}

func (r *Refiner[W]) fullPass(ctx context.Context, trace func(vertex int32, gain W, best bool)) {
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
	s.climb(ctx, math.MaxInt)
	s.trace = nil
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
