package vnsolver

import (
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// status is what the search has decided about an edge.
type status uint8

const (
	free status = iota
	chosen
	removed
)

// edges holds the decisions of a search and draws their consequences. The
// chosen edges form disjoint paths until the last one closes the cycle.
//
// An edge is two arcs, which are positions in the graph's neighbor array and
// always have the same status.
type edges struct {
	n       int32
	offsets []int32
	heads   []int32
	reverse []int32
	status  []status

	degree   []int32 // edges at a vertex that are not removed
	taken    []int32 // chosen edges at a vertex
	otherEnd []int32 // for the end of a path, its other end
	length   int32   // chosen edges in all

	trail   []decision
	pending []int32 // vertices that need settling
	culprit int32   // the vertex at which the last conflict showed
}

// decision records enough to undo itself. If the arc was chosen, its tail and
// head were the ends of paths that reached to tailEnd and headEnd.
type decision struct{ arc, tailEnd, headEnd int32 }

func newEdges(g *graph.Graph) *edges {
	n, csr := g.NumVertices(), g.CSR()
	e := &edges{
		n: int32(n), offsets: csr.Offsets, heads: csr.Neighbors,
		reverse: make([]int32, len(csr.Neighbors)), status: make([]status, len(csr.Neighbors)),
		degree: make([]int32, n), taken: make([]int32, n), otherEnd: make([]int32, n),
		trail: make([]decision, 0, g.NumEdges()), pending: make([]int32, 0, n),
	}
	// Rows are sorted, so the arcs into a vertex come up in the order of its row.
	next := slices.Clone(csr.Offsets)
	for arc, head := range e.heads {
		e.reverse[arc] = next[head]
		next[head]++
	}
	for v := range e.n {
		e.degree[v], e.otherEnd[v] = e.offsets[v+1]-e.offsets[v], v
	}
	return e
}

func (e *edges) tail(arc int32) int32 { return e.heads[e.reverse[arc]] }

func (e *edges) complete() bool { return e.length == e.n }

func (e *edges) set(arc int32, to status) { e.status[arc], e.status[e.reverse[arc]] = to, to }

func (e *edges) remove(arc int32) {
	u, v := e.tail(arc), e.heads[arc]
	e.set(arc, removed)
	e.degree[u]--
	e.degree[v]--
	e.trail = append(e.trail, decision{arc: arc})
	e.revisit(u)
	e.revisit(v)
}

// revisit queues v if it has too few edges left, or if its others are decided.
func (e *edges) revisit(v int32) {
	if e.degree[v] < 2 || (e.degree[v] == 2) != (e.taken[v] == 2) {
		e.pending = append(e.pending, v)
	}
}

// choose joins two paths by a free arc, unless one of its ends is full.
func (e *edges) choose(arc int32) bool {
	u, v := e.tail(arc), e.heads[arc]
	if e.taken[u] == 2 || e.taken[v] == 2 {
		return false
	}
	a, b := e.otherEnd[u], e.otherEnd[v]
	e.set(arc, chosen)
	e.taken[u]++
	e.taken[v]++
	e.length++
	e.otherEnd[a], e.otherEnd[b] = b, a
	e.trail = append(e.trail, decision{arc, a, b})
	e.revisit(u)
	e.revisit(v)
	if e.length < e.n-1 {
		// The edge between the new path's ends would close a short cycle.
		at := slices.Index(e.heads[e.offsets[a]:e.offsets[a+1]], b)
		if closing := e.offsets[a] + int32(at); at >= 0 && e.status[closing] == free {
			e.remove(closing)
		}
	}
	return true
}

// undo takes back decisions until the trail has the given length.
func (e *edges) undo(length int) {
	for _, d := range slices.Backward(e.trail[length:]) {
		u, v := e.tail(d.arc), e.heads[d.arc]
		if e.status[d.arc] == removed {
			e.degree[u]++
			e.degree[v]++
		} else {
			e.taken[u]--
			e.taken[v]--
			e.length--
			e.otherEnd[d.tailEnd], e.otherEnd[d.headEnd] = u, v
		}
		e.set(d.arc, free)
	}
	e.trail, e.pending = e.trail[:length], e.pending[:0]
}

func (e *edges) propagateAll() bool {
	for v := range e.n {
		e.revisit(v)
	}
	return e.propagate()
}

// propagate gives every pending vertex exactly two edges where it has no other
// option, and reports false if one cannot have two.
func (e *edges) propagate() bool {
	for len(e.pending) > 0 {
		v := e.pending[len(e.pending)-1]
		e.pending = e.pending[:len(e.pending)-1]
		if !e.settle(v) {
			e.culprit = v
			return false
		}
	}
	return true
}

func (e *edges) settle(v int32) bool {
	if (e.degree[v] == 2) == (e.taken[v] == 2) {
		return e.degree[v] >= 2
	}
	for arc, end := e.offsets[v], e.offsets[v+1]; arc < end; arc++ {
		switch {
		case e.status[arc] != free:
		case e.taken[v] == 2:
			e.remove(arc)
		case !e.choose(arc):
			return false
		}
	}
	return true
}

// cycle lists the vertices along the chosen edges once they are complete.
func (e *edges) cycle() []int {
	cycle := make([]int, 0, e.n)
	for previous, v := int32(-1), int32(0); len(cycle) < int(e.n); {
		cycle = append(cycle, int(v))
		arc := e.offsets[v]
		for e.status[arc] != chosen || e.heads[arc] == previous {
			arc++
		}
		previous, v = v, e.heads[arc]
	}
	return cycle
}
