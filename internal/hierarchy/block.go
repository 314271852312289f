package hierarchy

import (
	"context"
	"math"

	"github.com/fiedlernn/fiedlernn/internal/csr"
)

// A block is a range of vertices that cluster among themselves. Its clusters
// count from 1, and 0 stands for a vertex that is still free.
type block[W csr.Weight] struct {
	*clusterer[W]
	lo, hi   int32
	clusters []cluster[W]
	loners   []loner
	// penalty scales a weight into the fixed point of a score.
	penalty int64
	_       [64]byte // keeps blocks on separate cache lines
}

// A cluster is a growing group of vertices. Its rating is the edge weight
// between it and the vertex ratedBy, which saves clearing ratings.
type cluster[W csr.Weight] struct {
	weight  int64
	ratedBy int32
	rating  W
}

// A loner is a vertex that found no room next to it. Its favorite is the
// neighbor that it wanted to join, or −1 if it has none.
type loner struct{ vertex, favorite int32 }

const free = 0

// grow visits the vertices in memory order, which keeps the pass in cache. The
// seed only picks where it begins.
func (b *block[W]) grow(ctx context.Context) {
	size, assignment := b.hi-b.lo, b.assignment
	b.clusters = csr.Resize(b.clusters, int(size)/2+1)[:1]
	b.loners = b.loners[:0]
	b.penalty = octave << 32 / max(b.limit, 1)
	clear(assignment[b.lo:b.hi])
	first := b.lo + int32((b.seed*0x9e3779b97f4a7c15>>32)*uint64(size)>>32)
	for _, run := range [2][2]int32{{first, b.hi}, {b.lo, first}} {
		for v := run[0]; v < run[1] && (v%stepsPerPoll != 0 || ctx.Err() == nil); v++ {
			if assignment[v] == free && (b.ball == 0 || !b.growBall(v)) {
				b.place(v)
			}
		}
	}
}

const smallestBall = 3

// growBall founds a cluster of v and the free vertices nearest to it, unless
// they are too few.
func (b *block[W]) growBall(v int32) bool {
	var ball [16]int32
	assignment, lo, id := b.assignment[b.lo:b.hi], b.lo, int32(len(b.clusters))
	ball[0], assignment[v-lo] = v, id
	size, most := 1, int(min(b.limit*4/5, 15)) // leaves room for stragglers
	for head := 0; head < size && size < min(most, b.ball); head++ {
		for _, u := range b.graph.Row(ball[head&15]) {
			if uint(u-lo) >= uint(len(assignment)) {
				continue
			}
			old := assignment[u-lo]
			fresh := csr.IsZero(old)
			assignment[u-lo] = old + id*int32(fresh)
			ball[size&15] = u
			if size += fresh; size == most {
				break
			}
		}
	}
	if size < smallestBall {
		for _, u := range ball[:size] {
			assignment[u-lo] = free
		}
		return false
	}
	b.clusters = append(b.clusters, cluster[W]{weight: int64(size), ratedBy: -1})
	return true
}

// place joins v to its best neighbor's cluster, or founds one with it.
func (b *block[W]) place(v int32) {
	own := b.graph.VertexWeight(v)
	best := b.bestNeighbor(v, b.limit-own)
	u := int32(best) - 1
	if best>>32 < fits {
		b.loners = append(b.loners, loner{v, u})
		return
	}
	id := b.assignment[u]
	if id == free {
		id = int32(len(b.clusters))
		b.clusters = append(b.clusters, cluster[W]{weight: b.graph.VertexWeight(u), ratedBy: -1})
		b.assignment[u] = id
	}
	b.assignment[v] = id
	b.clusters[id].weight += own
}

// A score is a base-2 logarithm in fixed point, read off a float's bits.
const (
	octave = 1 << 16
	fits   = 1 << 28 // added for a cluster with room, and above every logarithm
)

// bestNeighbor returns a score in the upper half and a neighbor plus one in the
// lower. The score grows with the edge weight from v to the neighbor's cluster,
// and halves as that cluster goes from empty to full.
//
// This is the partitioner's hottest loop. Its outcomes are unpredictable, so it
// is written to compile to conditional moves.
func (b *block[W]) bestNeighbor(v int32, room int64) (best int64) {
	row, weights := b.graph.Edges(v)
	assignment, clusters, lo := b.assignment[b.lo:b.hi], b.clusters, b.lo
	for i, u := range row {
		if b.parts != nil && b.parts[u] != b.parts[v] {
			continue
		}
		if uint(u-lo) >= uint(len(assignment)) { // at best a loner's favorite
			best = max(best, int64(u+1))
			continue
		}
		id := assignment[u-lo]
		other := &clusters[id]
		rating, weight, alone := other.rating, other.weight, csr.At(b.graph.VertexWeights, int(u))
		if other.ratedBy != v {
			rating = 0
		}
		if id == free {
			rating = 0
		}
		if id == free {
			weight = alone
		}
		rating += csr.At(weights, i)
		other.ratedBy, other.rating = v, rating
		bonus := fits + octave - weight*b.penalty>>32
		if weight > room {
			bonus = 0
		}
		score := int64(math.Float64bits(float64(rating))>>36) + bonus
		best = max(best, score<<32|int64(u+1))
	}
	return best
}
