package graphnet

import (
	"math"
	"math/bits"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

const unreached = math.MaxUint32

// vertexSet is a set of the vertices of a small graph.
type vertexSet [4]uint64

const smallGraph = 64 * len(vertexSet{})

// searcher measures hop distances.
type searcher struct {
	distance []uint32
	queue    []int32
	// neighbors is empty unless the graph is small.
	neighbors []vertexSet
}

func (s *searcher) prepare(walk *vec.Walk) {
	n := len(walk.Ends)
	s.distance, s.queue, s.neighbors = csr.Resize(s.distance, n), csr.Resize(s.queue, n+1), s.neighbors[:0]
	if n > smallGraph {
		return
	}
	s.neighbors = csr.Zeroed(s.neighbors, smallGraph)
	neighbors, start := (*[smallGraph]vertexSet)(s.neighbors), int32(0)
	for v, end := range walk.Ends {
		// Adding v to its neighbors' sets, and not them to v's, leaves no
		// store waiting for the one before.
		word, bit, groups := v>>6&3, uint64(1)<<(v&63), walk.To[start:end]
		for i := range groups {
			to := &groups[i]
			neighbors[uint8(to[0])][word] |= bit
			neighbors[uint8(to[1])][word] |= bit
			neighbors[uint8(to[2])][word] |= bit
			neighbors[uint8(to[3])][word] |= bit
		}
		start = end
	}
}

func forget(distances []uint32) {
	for v := range distances {
		distances[v] = unreached
	}
}

// search sets the distances within root's component, which must have been
// forgotten, and returns its vertices.
func (s *searcher) search(walk *vec.Walk, root int32) []int32 {
	if len(s.neighbors) > 0 {
		return s.searchSets(root)
	}
	return s.searchLists(walk, root)
}

// searchSets takes constant time per vertex, whatever its degree.
func (s *searcher) searchSets(root int32) []int32 {
	distance, reached, neighbors := s.distance, s.queue[:0], (*[smallGraph]vertexSet)(s.neighbors)
	var front vertexSet
	front[root>>6] = 1 << (root & 63)
	seen, words := front, (len(distance)+63)/64
	for hops := uint32(0); front[0]|front[1]|front[2]|front[3] != 0; hops++ {
		var a, b, c, d uint64
		for word, members := range front[:words] {
			for ; members != 0; members &= members - 1 {
				v := uint8(word<<6 + bits.TrailingZeros64(members))
				distance[v], reached = hops, append(reached, int32(v))
				next := &neighbors[v]
				a, b, c, d = a|next[0], b|next[1], c|next[2], d|next[3]
			}
		}
		front[0], front[1], front[2], front[3] = a&^seen[0], b&^seen[1], c&^seen[2], d&^seen[3]
		seen[0], seen[1], seen[2], seen[3] = a|seen[0], b|seen[1], c|seen[2], d|seen[3]
	}
	return reached
}

// searchLists is a breadth-first search. It writes every neighbor to the queue
// and keeps only the new ones, because a branch on that would be mispredicted
// once per vertex.
func (s *searcher) searchLists(walk *vec.Walk, root int32) []int32 {
	distance, queue, ends, groups := s.distance, s.queue, walk.Ends, walk.To
	distance[root], queue[0] = 0, root
	tail := 1
	for head := 0; head < tail && tail < len(distance); head++ {
		v := queue[head]
		var start int32
		if v > 0 {
			start = ends[v-1]
		}
		next := distance[v] + 1
		visit := func(u int32) {
			known := distance[u]
			distance[u], queue[tail] = min(known, next), u
			tail += int(known >> 31)
		}
		for at := start; at < ends[v]; at++ {
			to := &groups[at]
			visit(to[0])
			visit(to[1])
			visit(to[2])
			visit(to[3])
		}
	}
	return queue[:tail]
}
