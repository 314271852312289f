package order

import (
	"math"

	"github.com/fiedlernn/fiedlernn/internal/csr"
)

// quotient is the graph that minimum degree eliminates from. Eliminating a
// variable would join its neighbors in a clique; the variable turns into an
// element instead, which lists them, so the graph never outgrows its input.
//
// Its memory is reused from one graph to the next.
type quotient struct {
	nodes []node
	lists []int32 // every node's list, with gaps, and then free room
	free  uint32

	// Variables from this number on are a halo: they count toward degrees, but
	// are never eliminated.
	halo int32

	byDegree  []int32 // the first variable of each degree
	minDegree int32   // no variable has a lower degree
	left      int32   // the weight of the variables, with the halo's
	haloSize  int32

	stamp      int32 // above every mark of an earlier step
	maxElement int32
	buckets    []int32

	pivots []int32
	// link leads from a merged variable to the one that it is eliminated with,
	// and from an element to the one that absorbed it.
	link []int32
}

// node is a variable or an element. Its fields fill half a cache line, as each
// visit reads several of them and the visits jump about.
type node struct {
	start    uint32 // of the list: a variable's elements and then its variables, or an element's variables
	length   int32
	elements int32 // how many entries of a variable's list are elements
	// size is the weight of a variable with those merged into it. It is negated
	// while the variable is in the pivot's element, and 0 once it is gone.
	size   int32
	degree int32 // a bound on the weight of a variable's neighbors, or the weight of an element's variables
	mark   int32 // 0 for an absorbed element
	// The list of variables of one degree. While the variable is in the pivot's
	// element, they hold a hash chain and its hash.
	next, previous int32
}

func (q *quotient) list(x *node) []int32 { return q.lists[x.start : x.start+uint32(x.length)] }

// load starts on g, of which the first inner vertices are to be eliminated.
//
// A variable of very high degree would be scanned at nearly every step, which
// takes quadratic time. It is left out, to be ordered last.
func (q *quotient) load(g *sparse, inner int) {
	n, entries := g.Len(), len(g.Neighbors)
	*q = quotient{
		nodes: csr.Resize(q.nodes, n), lists: csr.Resize(q.lists, entries+entries/4+n), link: csr.Resize(q.link, n),
		byDegree: csr.Resize(q.byDegree, int(g.TotalWeight)+1), buckets: q.buckets, pivots: csr.Resize(q.pivots, inner)[:0],
		free: uint32(entries), halo: int32(inner), stamp: 2,
	}
	copy(q.lists, g.Neighbors)
	dense := int32(max(16, 10*math.Sqrt(float64(n))))
	for v := range int32(n) {
		x := node{start: uint32(g.Offsets[v]), length: g.Offsets[v+1] - g.Offsets[v], size: int32(g.VertexWeight(v)), mark: 1}
		if x.length > dense {
			x.length, x.size = 0, 0
		}
		if v >= q.halo {
			q.haloSize += x.size
		}
		q.nodes[v], q.link[v] = x, none
		q.left += x.size
	}
	for degree := range q.byDegree {
		q.byDegree[degree] = none
	}
	for v := range q.halo {
		if x := &q.nodes[v]; x.size > 0 {
			q.insert(v, q.weigh(q.list(x), int(q.left) == n && len(g.VertexWeights) == 0))
		}
	}
}

func (q *quotient) weigh(variables []int32, allWeighOne bool) (weight int32) {
	if allWeighOne {
		return int32(len(variables))
	}
	for _, v := range variables {
		weight += q.nodes[v].size
	}
	return weight
}

func (q *quotient) insert(v, degree int32) {
	x, first := &q.nodes[v], q.byDegree[degree]
	x.degree, x.previous, x.next = degree, none, first
	if first != none {
		q.nodes[first].previous = v
	}
	q.byDegree[degree], q.minDegree = v, min(q.minDegree, degree)
}

func (q *quotient) remove(x *node) {
	if x.next != none {
		q.nodes[x.next].previous = x.previous
	}
	if x.previous != none {
		q.nodes[x.previous].next = x.next
	} else {
		q.byDegree[x.degree] = x.next
	}
}

// compact closes the gaps between the lists. To find them in one pass over the
// memory, it swaps the first entry of each for its owner's complement.
func (q *quotient) compact() {
	for v := range q.nodes {
		if x := &q.nodes[v]; x.length > 0 {
			x.start, q.lists[x.start] = uint32(q.lists[x.start]), ^int32(v)
		}
	}
	var write uint32
	for read := uint32(0); read < q.free; read++ {
		if q.lists[read] >= 0 {
			continue
		}
		x := &q.nodes[^q.lists[read]]
		q.lists[read], x.start = int32(x.start), write
		write += uint32(copy(q.lists[write:], q.lists[read:read+uint32(x.length)]))
		read += uint32(x.length) - 1
	}
	q.free = write
}

// advanceStamp invalidates all marks below stamp+by without touching them,
// unless the next step could overflow.
func (q *quotient) advanceStamp(by int32) {
	if int64(q.stamp)+int64(by)+int64(len(q.byDegree)) < math.MaxInt32 {
		q.stamp += by
		return
	}
	for v := range q.nodes {
		q.nodes[v].mark = min(q.nodes[v].mark, 1)
	}
	q.stamp = 2
}
