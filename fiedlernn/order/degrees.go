package order

// insert puts a variable first among those of its degree.
func (q *quotient) insert(v int32, x *node) {
	for int(x.degree) >= len(q.byDegree) {
		q.byDegree = append(q.byDegree, none)
	}
	first := q.byDegree[x.degree]
	x.previous, x.next = none, first
	if first != none {
		q.nodes[first].previous = v
	}
	q.byDegree[x.degree], q.minDegree = v, min(q.minDegree, x.degree)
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

// popLowest removes a variable of the lowest degree. There must be one.
func (q *quotient) popLowest() int32 {
	for q.byDegree[q.minDegree] == none {
		q.minDegree++
	}
	v := q.byDegree[q.minDegree]
	q.remove(&q.nodes[v])
	return v
}
