package vnsolver

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// families are three reasons for a graph to have no Hamiltonian cycle.
var families = []struct {
	name  string
	build func(*sketch)
}{
	{"clusters around hubs", func(s *sketch) { s.surroundHubs(2 + s.random.IntN(3)) }},
	{"large independent set", func(s *sketch) { s.surroundHubs((len(s.rows) - 1) / 2) }},
	{"inflated Petersen graph", (*sketch).inflatePetersen},
}

// sketch is a graph of at most 64 vertices under construction.
type sketch struct {
	random *rand.Rand
	rows   []uint64
	edges  [][2]int
}

func newSketch(n int, random *rand.Rand) *sketch {
	return &sketch{random: random, rows: make([]uint64, n)}
}

func (s *sketch) joinable(u, v int) bool { return u != v && s.rows[u]>>v&1 == 0 }

func (s *sketch) toggle(u, v int) {
	s.rows[u] ^= 1 << v
	s.rows[v] ^= 1 << u
}

func (s *sketch) join(u, v int) {
	if s.joinable(u, v) {
		s.toggle(u, v)
		s.edges = append(s.edges, [2]int{u, v})
	}
}

func (s *sketch) degree(v int) int { return bits.OnesCount64(s.rows[v]) }

// raise joins v to the candidates of lowest degree until it has the given one.
func (s *sketch) raise(v, degree int, candidates []int) {
	candidates = slices.Clone(candidates)
	s.random.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
	slices.SortStableFunc(candidates, func(a, b int) int { return min(s.degree(a), degree) - min(s.degree(b), degree) })
	for _, u := range candidates {
		if s.degree(v) < degree {
			s.join(v, u)
		}
	}
}

// pieces deals the vertices from first on into cycles, none of them empty. It
// adds step vertices at a time to a random piece, while that many are left.
func (s *sketch) pieces(first, count, step int) [][]int {
	pieces := make([][]int, count)
	at := 0
	for i := range len(s.rows) - first {
		if i < count {
			at = i
		} else if (i-count)%step == 0 && first+i+step <= len(s.rows) {
			at = s.random.IntN(count)
		}
		pieces[at] = append(pieces[at], first+i)
	}
	for _, piece := range pieces {
		for i, v := range piece {
			s.join(v, piece[(i+1)%len(piece)])
		}
	}
	return pieces
}

// surroundHubs builds one more piece than there are hubs, with no edge between
// two pieces. A cycle would need a hub of its own to leave each.
func (s *sketch) surroundHubs(count int) {
	hubs := make([]int, count)
	for v := range hubs {
		hubs[v] = v
	}
	degree := 3 + s.random.IntN(2)
	for _, piece := range s.pieces(count, count+1, 1) {
		for i, hub := range s.random.Perm(count)[:min(count, 3)] {
			s.join(piece[i%len(piece)], hub)
		}
		for _, v := range piece {
			s.raise(v, degree, slices.Concat(piece, hubs))
		}
	}
	for _, hub := range hubs {
		s.raise(hub, 3, hubs)
	}
}

// inflatePetersen puts a piece in the place of each vertex of the Petersen
// graph. A cycle could pass only once through a piece's three edges, and so
// would give the Petersen graph a cycle that it does not have.
func (s *sketch) inflatePetersen() {
	petersen := generate.Petersen()
	pieces, ports := s.pieces(0, petersen.NumVertices(), 2), make([]int, petersen.NumVertices())
	port := func(v int) int {
		ports[v]++
		return pieces[v][ports[v]*len(pieces[v])/3%len(pieces[v])]
	}
	for edge := range petersen.Edges() {
		s.join(port(edge.U), port(edge.V))
	}
	for _, piece := range pieces {
		for _, v := range piece {
			s.raise(v, 3+s.random.IntN(4)/3, piece)
		}
	}
}

// rewire tries to swap the ends of some pairs of edges, which keeps all degrees.
func (s *sketch) rewire(swaps int) {
	for range swaps {
		e, f := &s.edges[s.random.IntN(len(s.edges))], &s.edges[s.random.IntN(len(s.edges))]
		side := s.random.IntN(2)
		a, b, c, d := e[0], e[1], f[side], f[1-side]
		if s.joinable(a, c) && s.joinable(b, d) {
			s.toggle(a, b)
			s.toggle(c, d)
			s.toggle(a, c)
			s.toggle(b, d)
			*e, *f = [2]int{a, c}, [2]int{b, d}
		}
	}
}

// graph numbers the vertices at random, and then breadth first if it can.
func (s *sketch) graph() (*graph.Graph, error) {
	g, err := graph.FromEdges(len(s.rows), s.edges)
	if err != nil {
		return nil, err
	}
	g, _ = g.Shuffle(s.random.Uint64())
	if order, _ := breadthFirst(g, 0); len(order) == len(s.rows) {
		return g.Permute(order)
	}
	return g, nil
}
