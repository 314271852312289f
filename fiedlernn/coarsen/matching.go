package coarsen

import (
	"math/rand/v2"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/csr"
)

// HeavyEdge shrinks g to exactly size vertices by rounds of heavy-edge matching
// (Karypis and Kumar, 1998). Each round visits the vertices in random order and
// merges each with the free neighbor that has the heaviest edge to it. When a
// round stalls, as on a star, it merges unmatched vertices too.
//
// The result's edge and vertex weights are the sums of those merged.
func HeavyEdge(g *graph.Graph, size int, seed uint64) (*Coarse, error) {
	if err := checkSize(g, size); err != nil {
		return nil, err
	}
	random := rand.New(rand.NewPCG(seed, 0))
	view := csr.View[float64](g)
	current := &view
	groups := make([]int32, g.NumVertices())
	for v := range groups {
		groups[v] = int32(v)
	}
	for current.Len() > size {
		m := newMatching(current, current.Len()-size)
		order := random.Perm(current.Len())
		m.matchHeavyEdges(order)
		if m.pairs < current.Len()/stallDivisor+1 {
			m.matchLeftovers(order)
		}
		assignment := m.number()
		current = contract(current, assignment, current.Len()-m.pairs)
		for v, group := range groups {
			groups[v] = assignment[group]
		}
	}
	return export(current, groups)
}

// A round has stalled if it makes fewer pairs than one per this many vertices.
const stallDivisor = 10

const free = -1

// matching pairs up vertices, and stops at the wanted number of pairs.
type matching struct {
	graph         *csr.Graph[float64]
	mate          []int32
	pairs, wanted int
}

func newMatching(g *csr.Graph[float64], wanted int) *matching {
	return &matching{graph: g, mate: slices.Repeat([]int32{free}, g.Len()), wanted: wanted}
}

func (m *matching) pair(u, v int32) {
	if m.pairs < m.wanted {
		m.mate[u], m.mate[v] = v, u
		m.pairs++
	}
}

func (m *matching) matchHeavyEdges(order []int) {
	g := m.graph
	for _, v := range order {
		if m.mate[v] != free {
			continue
		}
		best, heaviest := int32(free), 0.0
		for e := g.Offsets[v]; e < g.Offsets[v+1]; e++ {
			if u := g.Neighbors[e]; m.mate[u] == free && g.EdgeWeight(e) > heaviest {
				best, heaviest = u, g.EdgeWeight(e)
			}
		}
		if best != free {
			m.pair(int32(v), best)
		}
	}
}

// matchLeftovers pairs free vertices that share their first neighbor, or that
// have none.
func (m *matching) matchLeftovers(order []int) {
	waiting := slices.Repeat([]int32{free}, len(m.mate)+1) // by first neighbor, and last for none
	for _, v := range order {
		if m.mate[v] != free {
			continue
		}
		anchor := int32(len(m.mate))
		if row := m.graph.Row(int32(v)); len(row) > 0 {
			anchor = row[0]
		}
		if u := waiting[anchor]; u != free {
			m.pair(u, int32(v))
			waiting[anchor] = free
		} else {
			waiting[anchor] = int32(v)
		}
	}
}

// number gives each pair and each free vertex its coarse vertex.
func (m *matching) number() []int32 {
	assignment := make([]int32, len(m.mate))
	var next int32
	for v, mate := range m.mate {
		if mate != free && int(mate) < v {
			assignment[v] = assignment[mate]
			continue
		}
		assignment[v] = next
		next++
	}
	return assignment
}
