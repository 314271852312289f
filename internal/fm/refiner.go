// Package fm improves a partition by moving single vertices, after Fiduccia and
// Mattheyses (1982). It is the project's only FM: the paper's exhaustive pass
// and the partitioner's boundary refinement are two settings of one search.
//
// A round finds each boundary vertex's best move among all k parts, and then
// runs one search for every pair of parts that such a move joins. Searches that
// share no part run at the same time, and the result is the same as if they had
// run one after another.
package fm

import (
	"context"
	"math"

	"github.com/fiedlernn/fiedlernn/internal/csr"
)

// Refiner holds a partition while it is improved. The zero value is ready for
// [Refiner.Reset], and reuses its memory from one graph to the next.
type Refiner[W csr.Weight] struct {
	// Threads is the number of goroutines to use. Zero means one.
	Threads int

	graph   *csr.Graph[W]
	labels  []int32
	limits  []int64
	weights []int64
	cut     W

	// Gains are computed only near the boundary. The vertices that have them
	// are listed in known and have a stamp of at least firstStamp, so that a new
	// graph costs no clearing.
	states            []state[W]
	known             []int32
	firstStamp, stamp uint32

	schedule schedule[W]
	searches []*search[W]
	balancer balancer
}

// state is what the refiner knows about a vertex.
type state[W csr.Weight] struct {
	// internal and external are the edge weights to its own and to other parts.
	internal, external W
	// toward is the edge weight to the part target. With more than two parts
	// it is an estimate, which is checked before the vertex moves.
	toward W
	target int32
	stamp  uint32 // equal to a search's stamp once that search has locked it
	ticket int32  // its latest entry in a queue
}

func (s *state[W]) gain() W { return s.toward - s.internal }

// Reset starts on a partition of g into len(limits) parts, each of which may
// weigh up to its limit. The refiner changes labels in place. A vertex with a
// negative label belongs to no part; its neighbors must not either.
//
// If suspects is not nil it must list, once each, every vertex on the boundary.
func (r *Refiner[W]) Reset(g *csr.Graph[W], labels []int32, limits []int64, suspects []int32) {
	r.graph, r.labels, r.limits = g, labels, limits
	r.weights = csr.Zeroed(r.weights, len(limits))
	for v, part := range labels {
		if part >= 0 {
			r.weights[part] += g.VertexWeight(int32(v))
		}
	}
	r.Reserve(g.Len())
	if r.stamp > math.MaxInt32 {
		clear(r.states)
		r.stamp = 0
	}
	r.stamp++
	r.firstStamp = r.stamp
	r.prepareSearches()

	r.known = append(r.known[:0], suspects...)
	if suspects == nil {
		r.findBoundary()
	}
	r.evaluateKnown(true)
	r.cut = 0
	for _, v := range r.known {
		r.cut += r.states[v].external
	}
	r.cut /= 2
}

// reservedKnown spares the lists of boundary vertices their first regrowths.
const reservedKnown = 1 << 12

// Reserve makes room for graphs of up to n vertices.
func (r *Refiner[W]) Reserve(n int) {
	if len(r.states) < n {
		r.states, r.known = make([]state[W], n), make([]int32, 0, min(n, reservedKnown))
	}
}

func (r *Refiner[W]) prepareSearches() {
	for len(r.searches) < max(r.Threads, 1) {
		r.searches = append(r.searches, new(search[W]))
	}
	// With few parts, two searches' arrays would share a cache line.
	const padding = 32
	k := len(r.limits)
	for _, s := range r.searches {
		s.Refiner = r
		s.connection = csr.Zeroed(s.connection, k+padding)[:k]
		s.adjacent = csr.Resize(s.adjacent, k+1+padding)
	}
}

func (r *Refiner[W]) findBoundary() {
	for v, own := range r.labels {
		for _, u := range r.graph.Row(int32(v)) {
			if r.labels[u] != own {
				r.known = append(r.known, int32(v))
				break
			}
		}
	}
}

// Cut returns the weight of the edges between parts.
func (r *Refiner[W]) Cut() W { return r.cut }

// Weights returns the weight of each part.
func (r *Refiner[W]) Weights() []int64 { return r.weights }

// Overload returns by how much the parts exceed their limits, in sum.
func (r *Refiner[W]) Overload() (overload int64) {
	for part := range r.limits {
		overload += r.excess(int32(part))
	}
	return overload
}

func (r *Refiner[W]) excess(part int32) int64 { return max(r.weights[part]-r.limits[part], 0) }

// MarkBoundary sets the entries of the vertices that touch another part.
func (r *Refiner[W]) MarkBoundary(marks []bool) {
	for _, v := range r.known {
		marks[v] = r.states[v].external > 0
	}
}

// Effort says how hard [Refiner.Refine] tries.
type Effort struct {
	// Rounds is the most rounds to run.
	Rounds int
	// MinGain ends the rounds after one that lowers the cut by a smaller share.
	MinGain float64
	// MinPull starts a search only from vertices whose ties to another part are
	// at least this share of those to their own.
	MinPull float64
	// Patience is the most moves that a search makes past its best state before
	// it goes back there.
	Patience int
	// Waste is how many fruitless moves a search may make in all, per vertex
	// that it starts from.
	Waste float64
}

// Refine lowers the overload and, without raising that, the cut.
func (r *Refiner[W]) Refine(ctx context.Context, effort Effort) error {
	for round := range effort.Rounds {
		if round > 0 {
			r.evaluateKnown(false)
		}
		cut, overload := r.cut, r.Overload()
		r.round(ctx, effort, round)
		if err := ctx.Err(); err != nil {
			return err
		}
		if r.Overload() == overload && float64(cut-r.cut) <= effort.MinGain*float64(cut) {
			break
		}
	}
	return nil
}
