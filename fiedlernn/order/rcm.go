package order

import "slices"

// A vertex is unseen, then seen by the search, and then placed.
const (
	unseen uint8 = iota
	searched
	placed
)

// sweeper runs the breadth-first searches of Cuthill–McKee.
type sweeper struct {
	g     *sparse
	state []uint8
	keys  []uint64
	watch *watch
	done  int
}

// reverseCuthillMcKee searches each component once for a vertex of low degree
// at its far end, and numbers it from there. Searching on from that vertex, as
// George and Liu do, takes longer and gave no narrower bands.
//
// It needs capacity for one entry past the end of order.
func reverseCuthillMcKee(g *sparse, order []int32, watch *watch) {
	s := sweeper{g: g, state: make([]uint8, len(order)), watch: watch}
	for v := range int32(len(order)) {
		if s.state[v] != unseen {
			continue
		}
		queue := order[s.done : len(order)+1]
		farthest := s.sweep(v, queue, searched)
		if farthest == nil {
			return
		}
		start := slices.MinFunc(farthest, func(u, v int32) int { return int(s.degree(u) - s.degree(v)) })
		if s.sweep(start, queue, placed) == nil {
			return
		}
	}
	slices.Reverse(order)
}

// sweep lists root's component level by level, and returns the last level, or
// nil if cancelled. When it places them, the vertices that one vertex discovers
// follow each other by rising degree.
func (s *sweeper) sweep(root int32, queue []int32, state uint8) (level []int32) {
	queue[0], s.state[root] = root, state
	for start, size := 0, 1; start < size; {
		level, start = queue[start:size], size
		for _, v := range level {
			row := s.g.Row(v)
			found := discover(queue[size:], row, s.state, state)
			if state == placed && found > 1 {
				s.sortByDegree(queue[size:][:found])
			}
			if size += found; s.watch.stopsAfter(len(row)+1, s.done) {
				return nil
			}
		}
		if state == placed {
			s.done += len(level)
		}
	}
	return level
}

// discover brings a row's vertices to a state, and queues those that were one
// short of it. It writes them all, so that there is no branch to mispredict.
// Inlined, the loop would run out of registers.
//
//go:noinline
func discover(queue, row []int32, states []uint8, state uint8) (found int) {
	for _, u := range row {
		queue[found] = u
		found += int(state - states[u])
		states[u] = state
	}
	return found
}

func (s *sweeper) degree(v int32) int32 { return s.g.Offsets[v+1] - s.g.Offsets[v] }

// sortByDegree breaks ties by vertex number. Most lists are short enough for
// insertion, which needs no keys.
func (s *sweeper) sortByDegree(vertices []int32) {
	if len(vertices) <= 12 {
		for i := 1; i < len(vertices); i++ {
			v, degree, at := vertices[i], s.degree(vertices[i]), i
			for ; at > 0 && s.degree(vertices[at-1]) > degree; at-- {
				vertices[at] = vertices[at-1]
			}
			vertices[at] = v
		}
		return
	}
	s.keys = s.keys[:0]
	for _, v := range vertices {
		s.keys = append(s.keys, uint64(s.degree(v))<<32|uint64(v))
	}
	slices.Sort(s.keys)
	for i, key := range s.keys {
		vertices[i] = int32(uint32(key))
	}
}
