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
	for q.left > q.haloWeight {
		if work := q.eliminate(); watch.stopsAfter(work, int(g.TotalWeight)-int(q.left)) {
			return
		}
	}
	q.number(order)
}

// eliminate turns a variable of least degree into an element, updates the
// variables in it, and returns a measure of the work.
func (q *quotient) eliminate() (work int) {
	p := q.popLowest()
	pivot := &q.nodes[p]
	q.left -= q.weights[p]
	q.weights[p] = 0
	q.pivots = append(q.pivots, p)

	q.formElement(p)
	q.raiseFloor()
	members := q.list(pivot)
	for _, v := range members {
		if v < q.halo {
			q.remove(&q.nodes[v])
		}
		q.weighOutside(v, p)
	}
	for _, v := range members {
		work += int(q.nodes[v].length)
		q.updateVariable(v, p)
	}
	q.mergeTwins(members)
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
	members, weight := old[:0], int32(0)
	if pivot.elements > 0 {
		members, pivot.start = q.lists[q.free:q.free], q.free
	}
	for _, e := range old[:pivot.elements] {
		members, weight = gather(members, weight, q.list(&q.nodes[e]), q.weights)
		q.absorb(e, p)
	}
	members, weight = gather(members, weight, old[pivot.elements:], q.weights)
	if pivot.elements > 0 {
		q.free += uint32(len(members))
	}
	pivot.length, pivot.degree, q.maxElement = int32(len(members)), weight, max(q.maxElement, weight)
}

// gather extends members, within their capacity, by the variables that are not
// yet among them, and adds up their weight.
//
//go:noinline
func gather(members []int32, weight int32, from, weights []int32) ([]int32, int32) {
	count, room := len(members), members[:cap(members)]
	for _, v := range from {
		if w := weights[v]; w > 0 {
			weight += w
			weights[v], room[count] = -w, v
			count++
		}
	}
	return room[:count], weight
}

// absorb empties an element, whose weight then stays below the floor.
func (q *quotient) absorb(e, into int32) {
	q.nodes[e].length, q.nodes[e].degree, q.link[e] = 0, 0, into
}

// weighOutside takes v, a member of p, off the weight of its other elements. One
// with nothing left outside p is absorbed, though p was not in it.
func (q *quotient) weighOutside(v, p int32) {
	nodes, floor := q.nodes, q.floor
	x, weights := &nodes[v], q.weights[:len(nodes)]
	negated := weights[v]
	for _, e := range q.lists[x.start : x.start+uint32(x.elements)] {
		// Loading both lets the choice compile without a branch.
		weight, whole := weights[e], floor+nodes[e].degree
		if weight < floor {
			weight = whole
		}
		if weights[e] = weight + negated; weight+negated == floor {
			q.absorb(e, p)
		}
	}
}

// updateVariable drops from v's list whatever the new element p covers, adds
// p, and bounds the weight of v's neighbors outside p.
func (q *quotient) updateVariable(v, p int32) {
	x := &q.nodes[v]
	list := q.list(x)
	elements, inElements, elementHash := prune(list[:x.elements], 0, 0, q.weights, q.floor)
	kept, inVariables, variableHash := prune(list, int(x.elements), elements, q.weights, 0)
	if kept == 0 && v < q.halo {
		// With no neighbor outside p, v can follow p without any fill.
		q.nodes[p].degree += q.weights[v]
		q.left += q.weights[v]
		q.merge(v, p)
		return
	}
	// There is room for p, since v has lost p itself or an element that held it.
	list[kept] = list[elements]
	list[elements] = list[0]
	list[0] = p
	x.length, x.elements = int32(kept+1), int32(elements+1)
	x.degree, x.previous = int32(min(int(x.degree), inElements+inVariables)), elementHash+variableHash
}

// prune moves the entries from read on that weigh more than floor down to write.
// It returns where they end, their weight above floor, and their sum.
//
// Most of the time is spent here. Inlined, the loop would run out of registers.
//
//go:noinline
func prune(list []int32, read, write int, weights []int32, floor int32) (end, weight int, sum int32) {
	for _, u := range list[read:] {
		if w := weights[u]; w > floor {
			list[write] = u
			write, weight, sum = write+1, weight+int(w-floor), sum+u
		}
	}
	return write, weight, sum
}

func (q *quotient) merge(v, into int32) {
	q.nodes[v].length, q.weights[v], q.link[v] = 0, 0, into
}

// mergeTwins makes one supervariable of members with equal lists. The hash
// table is sized to the element and not to the graph, so it stays in the cache.
func (q *quotient) mergeTwins(members []int32) {
	if len(members) < 2 {
		return
	}
	width := bits.Len(uint(len(members))) + 2
	q.buckets = csr.Zeroed(q.buckets, 1<<width)
	nodes, buckets := q.nodes, q.buckets
	for _, v := range slices.Backward(members) {
		x := &nodes[v]
		if x.length == 0 || v >= q.halo {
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
		q.weights[twin] += q.weights[v]
		q.merge(v, twin)
	}
}

func (q *quotient) sameList(x, y *node) bool {
	if x.length != y.length || x.elements != y.elements {
		return false
	}
	first, second := q.list(x), q.list(y)
	if slices.Equal(first, second) {
		return true
	}
	for _, u := range first {
		q.inList[u] = true
	}
	same := !slices.ContainsFunc(second, func(u int32) bool { return !q.inList[u] })
	for _, u := range first {
		q.inList[u] = false
	}
	return same
}

// reinsert completes the degrees of the pivot's remaining variables.
func (q *quotient) reinsert(pivot *node) {
	members, kept := q.list(pivot), 0
	for _, v := range members {
		weight := -q.weights[v]
		if weight == 0 {
			continue
		}
		q.weights[v], members[kept] = weight, v
		kept++
		if x := &q.nodes[v]; v < q.halo {
			x.degree = min(x.degree, q.left-pivot.degree) + pivot.degree - weight
			q.insert(v, x)
		}
	}
	pivot.length = int32(kept)
}

// number lists the pivots in a postorder of the tree of absorptions, which
// changes no fill and keeps related vertices together. Each pivot comes with
// the variables merged into it, and the dense variables come last.
func (q *quotient) number(order []int32) {
	last := int32(len(q.pivots))
	parent, lengths := make([]int32, last+1), make([]int32, last+1)
	stepOf := q.weights[:len(order)] // which have served their purpose
	for v := range stepOf {
		stepOf[v] = last
	}
	parent[last] = none
	for step, p := range slices.Backward(q.pivots) {
		stepOf[p], parent[step] = int32(step), none
		if q.link[p] != none {
			parent[step], q.link[p] = stepOf[q.link[p]], none
		}
	}
	for v := range stepOf {
		stepOf[v] = stepOf[root(q.link, int32(v))]
		lengths[stepOf[v]]++
	}
	next := layOut(parent, lengths)
	for step, p := range q.pivots {
		order[next[step]] = p
		next[step]++
	}
	for v, step := range stepOf {
		if q.link[v] != none || step == last {
			order[next[step]] = int32(v)
			next[step]++
		}
	}
}
