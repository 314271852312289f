package order

import "slices"

// maxSweeps bounds the search for a peripheral vertex, which nearly always
// ends after three, and so keeps the time linear.
const maxSweeps = 8

// sweeper runs the breadth-first searches of Cuthill–McKee.
type sweeper struct {
	g     *sparse
	seen  []uint8 // the last sweep of its component that reached each vertex
	keys  []uint64
	watch *watch
	done  int
}

func reverseCuthillMcKee(g *sparse, order []int32, watch *watch) {
	s := sweeper{g: g, seen: make([]uint8, len(order)), watch: watch}
	for v := range int32(len(order)) {
		if s.seen[v] != 0 {
			continue
		}
		size := s.orderComponent(v, order[s.done:])
		if size == 0 {
			return
		}
		s.done += size
	}
	slices.Reverse(order)
}

// orderComponent restarts from the far end of each sweep until the sweeps get
// no deeper. The last of them is the order, so none is spent on searching
// alone. It returns the component's size, or 0 if cancelled.
func (s *sweeper) orderComponent(root int32, queue []int32) int {
	deepest := 0
	for sweep := uint8(1); ; sweep++ {
		size, lastLevel, depth := s.sweep(root, queue, sweep)
		if depth <= deepest || depth == size || sweep == maxSweeps {
			return size
		}
		deepest = depth
		root = slices.MinFunc(queue[lastLevel:size], func(u, v int32) int { return int(s.degree(u) - s.degree(v)) })
	}
}

// sweep lists root's component level by level. From the second sweep on, the
// vertices that one vertex discovers follow each other by rising degree.
func (s *sweeper) sweep(root int32, queue []int32, sweep uint8) (size, lastLevel, depth int) {
	seen, offsets, neighbors := s.seen, s.g.Offsets, s.g.Neighbors
	queue[0], seen[root], size = root, sweep, 1
	for head, levelEnd := 0, 0; head < size; head++ {
		if head == levelEnd {
			lastLevel, levelEnd = head, size
			depth++
		}
		v, first := queue[head], size
		row := neighbors[offsets[v]:offsets[v+1]]
		for _, u := range row {
			if seen[u] != sweep {
				seen[u], queue[size] = sweep, u
				size++
			}
		}
		if sweep > 1 && size-first > 1 {
			s.sortByDegree(queue[first:size])
		}
		if s.watch.stopsAfter(len(row)+1, s.done) {
			return 0, 0, 0
		}
	}
	return size, lastLevel, depth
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
