package eigen

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/csr"
)

const (
	// eligible is the share of the vertices, by lowest degree, that a round
	// may eliminate.
	eligible = 0.25
	// A vertex of at most smallStar neighbors is replaced by twice as many
	// edges, which makes the factor far more accurate on meshes. Doing so for
	// all would make it dense on expanders.
	smallStar = 11
	// windowSize vertices are looked at together, while they are in the cache.
	windowSize = 1024
)

// eliminator records a stage of a [factor].
type eliminator struct {
	remainder
	record
	random rand.PCG
	// tails[i] is the weight of a star's edges from the i-th onward.
	tails []float64
	// detached groups a window's vertices by degree. Eliminating them in that
	// order gives runs of equally long rows, whose loops are predictable.
	detached [24][]int32
}

// reduce eliminates vertices from left until at most keep remain, which it
// returns. Each round takes vertices of low degree of which no two are adjacent.
func (e *eliminator) reduce(ctx context.Context, left []int32, keep int) ([]int32, error) {
	entries := 0
	for _, v := range left {
		entries += int(e.nodes[v].degree)
	}
	e.reserve(len(left), 3*entries/2)
	for round := int32(1); len(left) > keep; round++ {
		limit, kept := e.degreeLimit(left), left[:0]
		for window := range slices.Chunk(left, windowSize) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for _, v := range window {
				if own := &e.nodes[v]; own.busy == round || own.degree > limit {
					kept = append(kept, v)
				} else {
					e.detach(v, round)
				}
			}
			e.eliminateDetached()
		}
		if len(e.stars) > math.MaxInt32 {
			return nil, errors.New("the graph is too large: its preconditioner has over 2³¹ entries")
		}
		left = kept
	}
	return left, nil
}

func (e *eliminator) eliminateDetached() {
	for i, vertices := range e.detached {
		for _, v := range vertices {
			e.eliminate(v)
		}
		e.detached[i] = vertices[:0]
	}
}

// degreeLimit estimates the eligible quantile of the degrees from a sample.
func (e *eliminator) degreeLimit(left []int32) int32 {
	var sample [32]int32
	for i := range sample {
		sample[i] = e.nodes[left[e.random.Uint64()%uint64(len(left))]].degree
	}
	slices.Sort(sample[:])
	return max(sample[int(eligible*float64(len(sample)))], 2)
}

// detach takes v out of the graph, and keeps its neighbors in for this round.
func (e *eliminator) detach(v, round int32) {
	for _, spoke := range e.nodes[v].edges {
		e.nodes[spoke.to].degree--
		e.nodes[spoke.to].busy = round
	}
	group := &e.detached[min(len(e.tidy(v)), len(e.detached)-1)]
	*group, e.slot[v] = append(*group, v), gone
}

// eliminate joins the neighbors of a detached vertex. Gaussian elimination
// would join every two. This joins a few, with weights that are right on average.
func (e *eliminator) eliminate(v int32) {
	star := e.nodes[v].edges
	sortByWeight(star)
	e.tails = csr.Resize(e.tails, len(star)+1)
	e.tails[len(star)] = 0
	for i := len(star) - 1; i >= 0; i-- {
		e.tails[i] = e.tails[i+1] + float64(star[i].weight)
	}
	e.add(v, star)
	samples := 1
	if len(star) <= smallStar {
		samples = 2
	}
	for i, spoke := range star {
		share := float64(spoke.weight) / e.tails[0]
		if len(star)-i-1 <= samples {
			for _, other := range star[i+1:] {
				e.join(spoke.to, other.to, share*float64(other.weight))
			}
			continue
		}
		// Evenly spaced points with a random offset pick the heavier
		// neighbors, each with a chance in proportion to its weight.
		stride := e.tails[i+1] / float64(samples)
		offset := float64(e.random.Uint64()>>11) / (1 << 53)
		for k := range samples {
			e.join(spoke.to, star[e.pick(i+1, (offset+float64(k))*stride)].to, share*stride)
		}
	}
}

// pick returns the last index, from first onward, whose tail exceeds point.
func (e *eliminator) pick(first int, point float64) int {
	for count := len(e.tails) - 1 - first; count > 1; count -= count / 2 {
		above := 0
		if e.tails[first+count/2] > point {
			above = 1
		}
		first += above * (count / 2)
	}
	return first
}

// sortByWeight is an insertion sort for the many short lists, where calling a
// comparison function would double the time of the factorization.
func sortByWeight(edges []edge) {
	if len(edges) > 48 {
		slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(a.weight, b.weight) })
		return
	}
	for i, next := range edges {
		for ; i > 0 && edges[i-1].weight > next.weight; i-- {
			edges[i] = edges[i-1]
		}
		edges[i] = next
	}
}
