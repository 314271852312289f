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

	// weights is all that the inner loops read, so it lies apart from the nodes.
	//
	// For a variable it counts the vertices merged into it. It is negated while
	// the variable is in the pivot's element, and 0 once the variable is gone.
	// For an element that meets the pivot's, it is floor plus the weight of its
	// variables outside the pivot's. For any other element it is below floor.
	weights []int32
	floor   int32

	// Variables from this number on are a halo: they count toward degrees, but
	// are never eliminated.
	halo       int32
	haloWeight int32
	left       int32 // the weight of all variables

	byDegree  []int32 // the first variable of each degree
	minDegree int32   // no variable has a lower degree

	maxElement int32 // the greatest weight that an element has had
	buckets    []int32
	inList     []bool

	pivots []int32
	// link leads from a merged variable to the one that it is eliminated with,
	// and from an element to the one that absorbed it.
	link []int32
}

// node is a variable or an element.
type node struct {
	start    uint32 // of the list: a variable's elements and then its variables, or an element's variables
	length   int32
	elements int32 // how many entries of a variable's list are elements
	degree   int32 // a bound on the weight of a variable's neighbors, or the weight of an element's variables
	// The neighbors of a variable among those of its degree. While it is in the
	// pivot's element, previous is the hash of its list and next its hash chain.
	previous, next int32
}

func (q *quotient) list(x *node) []int32 { return q.lists[x.start : x.start+uint32(x.length)] }

// load starts on g, of which the first inner vertices are to be eliminated.
//
// A variable of very high degree would be scanned at nearly every step, which
// takes quadratic time. It is left out, to be ordered last.
func (q *quotient) load(g *sparse, inner int) {
	n, entries := g.Len(), len(g.Neighbors)
	*q = quotient{
		nodes: csr.Resize(q.nodes, n), weights: csr.Resize(q.weights, n), link: csr.Resize(q.link, n), inList: csr.Zeroed(q.inList, n),
		lists: csr.Resize(q.lists, entries+entries/4+n), pivots: csr.Resize(q.pivots, inner)[:0], byDegree: q.byDegree[:0], buckets: q.buckets,
		free: uint32(entries), halo: int32(inner), floor: 1,
	}
	copy(q.lists, g.Neighbors)
	dense := int32(max(16, 10*math.Sqrt(float64(n))))
	for v := range int32(n) {
		length, weight := g.Offsets[v+1]-g.Offsets[v], int32(g.VertexWeight(v))
		if length > dense {
			length, weight = 0, 0
		}
		if v >= q.halo {
			q.haloWeight += weight
		}
		q.nodes[v], q.weights[v], q.link[v] = node{start: uint32(g.Offsets[v]), length: length, degree: length}, weight, none
		q.left += weight
	}
	allWeighOne := int(q.left) == n && len(g.VertexWeights) == 0
	for v := range q.halo {
		x := &q.nodes[v]
		if !allWeighOne {
			x.degree = 0
			for _, u := range q.list(x) {
				x.degree += q.weights[u]
			}
		}
		if q.weights[v] > 0 {
			q.insert(v, x)
		}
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

// raiseFloor outdates the weights of all elements without touching them, unless
// the next step could overflow.
func (q *quotient) raiseFloor() {
	if int64(q.floor)+2*int64(q.maxElement) < math.MaxInt32 {
		q.floor += q.maxElement + 1
		return
	}
	for _, e := range q.pivots {
		q.weights[e] = 0
	}
	q.floor = 1
}
