package order

import (
	"math/bits"
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/csr"
)

// order fills order with the first len(order) vertices of g by approximate
// minimum degree. Any further vertices are the halo.
func (q *quotient) order(g *sparse, order []int32, watch *watch) {
	q.load(g, len(order))
	for q.left > q.haloSize {
		if work := q.eliminate(); watch.stopsAfter(work, int(g.TotalWeight)-int(q.left)) {
			return
		}
	}
	q.number(order)
}

// eliminate turns a variable of least degree into an element, updates the
// variables in it, and returns a measure of the work.
func (q *quotient) eliminate() (work int) {
	for q.byDegree[q.minDegree] == none {
		q.minDegree++
	}
	p := q.byDegree[q.minDegree]
	pivot := &q.nodes[p]
	q.remove(pivot)
	q.pivots = append(q.pivots, p)
	q.left -= pivot.size
	pivot.size = 0

	q.formElement(p)
	members := q.list(pivot)
	work = q.weighOutside(members)
	for _, v := range members {
		q.updateVariable(v, p)
	}
	q.maxElement = max(q.maxElement, pivot.degree)
	q.advanceStamp(q.maxElement + 1)
	q.mergeTwins(members)
	q.advanceStamp(1)
	q.reinsert(pivot)
	return work + 1
}

// formElement gives p the list of all variables that it reaches directly or
// through its elements, which it absorbs.
func (q *quotient) formElement(p int32) {
	pivot := &q.nodes[p]
	if pivot.elements > 0 && len(q.lists)-int(q.free) < min(int(pivot.degree), len(q.nodes)) {
		q.compact()
	}
	old := q.list(pivot)
	pivot.degree = 0
	if pivot.elements == 0 {
		pivot.length = int32(q.gather(pivot, old, old))
		return
	}
	room, count := q.lists[q.free:], 0
	for _, e := range old[:pivot.elements] {
		count += q.gather(pivot, room[count:], q.list(&q.nodes[e]))
		q.absorb(e, p)
	}
	count += q.gather(pivot, room[count:], old[pivot.elements:])
	pivot.start, pivot.length = q.free, int32(count)
	q.free += uint32(count)
}

// gather copies the variables that are not yet in the pivot's element.
func (q *quotient) gather(pivot *node, to, from []int32) (count int) {
	nodes := q.nodes
	for _, v := range from {
		x := &nodes[v]
		if x.size <= 0 {
			continue
		}
		pivot.degree += x.size
		x.size = -x.size
		to[count] = v
		count++
		if v < q.halo {
			q.remove(x)
		}
	}
	return count
}

func (q *quotient) absorb(e, into int32) {
	q.nodes[e].mark, q.nodes[e].length, q.link[e] = 0, 0, into
}

// weighOutside leaves, in each element that shares a variable with the pivot's,
// mark − stamp as the weight of its variables outside the pivot's.
func (q *quotient) weighOutside(members []int32) (work int) {
	nodes, stamp := q.nodes, q.stamp
	for _, v := range members {
		x := &nodes[v]
		negatedSize := x.size
		for _, e := range q.lists[x.start : x.start+uint32(x.elements)] {
			element := &nodes[e]
			mark := element.mark
			if mark < stamp {
				if mark == 0 {
					continue
				}
				mark = stamp + element.degree
			}
			element.mark = mark + negatedSize
		}
		work += int(x.length)
	}
	return work
}

// updateVariable drops from v's list whatever the new element p covers, adds
// p, and bounds the weight of v's neighbors outside p.
func (q *quotient) updateVariable(v, p int32) {
	nodes, stamp := q.nodes, q.stamp
	x := &nodes[v]
	list := q.list(x)
	var outside, hash, kept int
	for _, e := range list[:x.elements] {
		switch mark := nodes[e].mark; {
		case mark > stamp:
			outside += int(mark - stamp)
			hash += int(e)
			list[kept] = e
			kept++
		case mark == stamp: // all of e lies in p, though p was not in e
			q.absorb(e, p)
		}
	}
	elements := kept
	for _, u := range list[x.elements:] {
		size := nodes[u].size
		list[kept] = u
		if size > 0 {
			outside += int(size)
			hash += int(u)
			kept++
		}
	}
	if kept == 0 && v < q.halo {
		// With no neighbor outside p, v can follow p without any fill.
		nodes[p].degree += x.size
		q.left += x.size
		q.merge(v, p)
		return
	}
	// There is room for p, since v has lost p itself or an element that held it.
	list[kept] = list[elements]
	list[elements] = list[0]
	list[0] = p
	x.length, x.elements = int32(kept+1), int32(elements+1)
	x.degree, x.previous = int32(min(int(x.degree), outside)), int32(hash)
}

func (q *quotient) merge(v, into int32) {
	x := &q.nodes[v]
	x.size, x.length, x.elements, q.link[v] = 0, 0, 0, into
}

// mergeTwins makes one supervariable of members with equal lists. The hash
// table is sized to the element and not to the graph, so it stays in the cache.
func (q *quotient) mergeTwins(members []int32) {
	if len(members) < 2 {
		return
	}
	width := bits.Len(uint(len(members))) + 1
	q.buckets = csr.Zeroed(q.buckets, 1<<width)
	nodes, buckets := q.nodes, q.buckets
	for _, v := range slices.Backward(members) {
		x := &nodes[v]
		if x.size == 0 || v >= q.halo {
			continue
		}
		// Buckets hold a variable plus one, so that zero is none.
		bucket := &buckets[uint32(x.previous)*0x9e3779b9>>(32-width)]
		twin := *bucket - 1
		for twin != none && (nodes[twin].previous != x.previous || !q.sameList(x, &nodes[twin])) {
			twin = nodes[twin].next
		}
		if twin == none {
			x.next, *bucket = *bucket-1, v+1
			continue
		}
		nodes[twin].size += x.size
		q.merge(v, twin)
	}
}

func (q *quotient) sameList(x, y *node) bool {
	if x.length != y.length || x.elements != y.elements {
		return false
	}
	q.advanceStamp(1)
	nodes, stamp := q.nodes, q.stamp
	for _, u := range q.list(x)[1:] {
		nodes[u].mark = stamp
	}
	for _, u := range q.list(y)[1:] {
		if nodes[u].mark != stamp {
			return false
		}
	}
	return true
}

// reinsert completes the degrees of the pivot's remaining variables.
func (q *quotient) reinsert(pivot *node) {
	members, kept := q.list(pivot), 0
	for _, v := range members {
		x := &q.nodes[v]
		if x.size == 0 {
			continue
		}
		x.size = -x.size
		if v < q.halo {
			q.insert(v, min(x.degree, q.left-pivot.degree)+pivot.degree-x.size)
		}
		members[kept] = v
		kept++
	}
	pivot.length = int32(kept)
}

// number lists the pivots in a postorder of the tree of absorptions, which
// changes no fill and keeps related vertices together. Each pivot comes with
// the variables merged into it, and the dense variables come last.
func (q *quotient) number(order []int32) {
	steps := len(q.pivots)
	parent, lengths := make([]int32, steps+1), make([]int32, steps+1)
	for v := range order {
		q.nodes[v].mark = int32(steps)
	}
	parent[steps] = none
	for step := steps - 1; step >= 0; step-- {
		p := q.pivots[step]
		q.nodes[p].mark, parent[step] = int32(step), none
		if q.link[p] != none {
			parent[step], q.link[p] = q.nodes[q.link[p]].mark, none
		}
	}
	for v := range order {
		q.nodes[v].mark = q.nodes[root(q.link, int32(v))].mark
		lengths[q.nodes[v].mark]++
	}
	next := layOut(parent, lengths)
	for step, p := range q.pivots {
		order[next[step]] = p
		next[step]++
	}
	for v := range order {
		if step := q.nodes[v].mark; q.link[v] != none || int(step) == steps {
			order[next[step]] = int32(v)
			next[step]++
		}
	}
}
