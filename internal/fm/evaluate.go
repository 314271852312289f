package fm

import (
	"sync/atomic"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// verticesPerTask is how many vertices one goroutine evaluates at a time.
const verticesPerTask = 128

// evaluateKnown finds the best move of the known vertices: of all, or of those
// that touch several other parts, whose estimates drift.
func (r *Refiner[W]) evaluateKnown(all bool) {
	if !all && len(r.limits) == 2 {
		return
	}
	if r.Threads <= 1 || len(r.known) < 4*verticesPerTask {
		r.searches[0].evaluateAll(r.known, all)
		return
	}
	parallel.Ranges(r.Threads, len(r.known), verticesPerTask, func(worker, lo, hi int) {
		r.searches[worker].evaluateAll(r.known[lo:hi], all)
	})
}

func (s *search[W]) evaluateAll(vertices []int32, all bool) {
	for _, v := range vertices {
		st := &s.states[v]
		switch {
		case len(s.limits) == 2:
			s.measure(v, s.labels[v], 1-s.labels[v])
		case all || st.toward != st.external:
			s.evaluate(v)
		}
	}
}

// measure computes the state of v, which lies in own, as if all its external
// edges led to target.
func (r *Refiner[W]) measure(v, own, target int32) {
	internal, total := r.weightTo(v, own)
	r.states[v] = state[W]{internal: internal, external: total - internal, toward: total - internal, target: target, stamp: r.firstStamp}
}

// weightTo returns the weight of v's edges into a part, and of all its edges.
func (r *Refiner[W]) weightTo(v, part int32) (inside, total W) {
	row, weights := r.graph.Edges(v)
	labels := r.labels
	for i, u := range row {
		weight := csr.At(weights, i)
		total += weight
		if atomic.LoadInt32(&labels[u]) != part {
			weight = 0
		}
		inside += weight
	}
	return inside, total
}

// evaluate computes the state of v with the part that it is tied to most.
func (s *search[W]) evaluate(v int32) {
	own := s.labels[v]
	st := state[W]{target: own, stamp: s.firstStamp}
	for _, part := range s.connect(v) {
		weight := s.connection[part]
		s.connection[part] = 0
		if part == own {
			st.internal = weight
			continue
		}
		st.external += weight
		if weight > st.toward || weight == st.toward && s.room(part) > s.room(st.target) {
			st.toward, st.target = weight, part
		}
	}
	s.states[v] = st
}

func (r *Refiner[W]) room(part int32) int64 { return r.limits[part] - r.weights[part] }

// connect adds v's edge weights up by part in s.connection, and returns the
// parts, whose entries the caller must clear.
func (s *search[W]) connect(v int32) []int32 {
	row, weights := s.graph.Edges(v)
	labels, connection := s.labels, s.connection
	adjacent, count := s.adjacent, 0
	for i, u := range row {
		part := labels[u]
		sum := connection[part]
		adjacent[count] = part
		count += csr.IsZero(sum)
		connection[part] = sum + csr.At(weights, i)
	}
	return adjacent[:count]
}
