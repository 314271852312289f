package vnsolver

// factor tests for a fractional 2-factor: a weight of 0, ½ or 1 on each edge,
// 1 on the chosen ones, that adds up to 2 at every vertex. A Hamiltonian cycle
// is one. The test sees at once that an independent set has too few neighbors,
// which branching would learn only from every way of pairing them.
//
// It is a flow problem: pick free arcs so that as many leave, and as many
// enter, each vertex as it still needs edges. The arcs picked last time are
// the start of the next solution.
type factor struct {
	*edges
	picked        []bool
	spareOut      []int32
	spareIn       []int32
	visited       []int // the round in which augment last came to a vertex
	visitedAsHead []int
	round         int
}

func newFactor(e *edges) *factor {
	return &factor{
		edges: e, picked: make([]bool, len(e.heads)),
		spareOut: make([]int32, e.n), spareIn: make([]int32, e.n),
		visited: make([]int, e.n), visitedAsHead: make([]int, e.n),
	}
}

func (f *factor) exists() bool {
	f.keepValidArcs()
	for v := range f.n {
		for ; f.spareOut[v] > 0; f.spareOut[v]-- {
			if f.round++; !f.augment(v) {
				f.culprit = v
				return false
			}
		}
	}
	return true
}

func (f *factor) keepValidArcs() {
	for v, taken := range f.taken {
		f.spareOut[v], f.spareIn[v] = 2-taken, 2-taken
	}
	for arc, picked := range f.picked {
		if !picked {
			continue
		}
		tail, head := f.tail(int32(arc)), f.heads[arc]
		if f.status[arc] != free || f.spareOut[tail] == 0 || f.spareIn[head] == 0 {
			f.picked[arc] = false
			continue
		}
		f.spareOut[tail]--
		f.spareIn[head]--
	}
}

// augment picks one more arc out of v, displacing others if it must.
func (f *factor) augment(v int32) bool {
	f.visited[v] = f.round
	for arc := f.offsets[v]; arc < f.offsets[v+1]; arc++ {
		if head := f.heads[arc]; f.status[arc] == free && !f.picked[arc] && f.spareIn[head] > 0 {
			f.picked[arc] = true
			f.spareIn[head]--
			return true
		}
	}
	for arc := f.offsets[v]; arc < f.offsets[v+1]; arc++ {
		if f.status[arc] == free && !f.picked[arc] && f.makeRoom(f.heads[arc]) {
			f.picked[arc] = true
			return true
		}
	}
	return false
}

// makeRoom reroutes one of the picked arcs into head.
func (f *factor) makeRoom(head int32) bool {
	if f.visitedAsHead[head] == f.round {
		return false
	}
	f.visitedAsHead[head] = f.round
	for arc := f.offsets[head]; arc < f.offsets[head+1]; arc++ {
		inward, rival := f.reverse[arc], f.heads[arc]
		if f.picked[inward] && f.visited[rival] != f.round && f.augment(rival) {
			f.picked[inward] = false
			return true
		}
	}
	return false
}
