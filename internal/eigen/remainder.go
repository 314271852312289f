package eigen

import "github.com/fiedlernn/fiedlernn/internal/csr"

type edge struct {
	to     int32
	weight float64
}

// node is the state of a vertex during elimination, kept together so that a
// visit to a neighbor misses the cache once.
type node struct {
	// edges may hold repeats and eliminated vertices, until they are tidied.
	edges []edge
	// degree counts the entries of edges whose vertex is still there.
	degree int32
	// busy is the last round in which a neighbor was eliminated.
	busy int32
}

// gone marks an eliminated vertex in remainder.slot.
const gone = -2

// remainder is the graph that is left while vertices are eliminated.
type remainder struct {
	nodes []node
	// slot is gone, or else −1 outside of tidy.
	slot []int32
	// spare is memory for the lists that outgrow their place.
	spare []edge
}

func newRemainder(g *csr.Graph[float64], scale float64) *remainder {
	const slack = 2
	n := g.Len()
	r := &remainder{nodes: make([]node, n), slot: make([]int32, n), spare: make([]edge, len(g.Neighbors)+slack*n)}
	for v := range int32(n) {
		row := g.Row(v)
		edges := r.allocate(len(row) + slack)[:len(row)]
		for i, u := range row {
			edges[i] = edge{u, scale * g.EdgeWeight(g.Offsets[v]+int32(i))}
		}
		r.nodes[v], r.slot[v] = node{edges: edges, degree: int32(len(row))}, -1
	}
	return r
}

func (r *remainder) allocate(capacity int) []edge {
	if len(r.spare) < capacity {
		r.spare = make([]edge, max(capacity, min(len(r.nodes), 1<<16)))
	}
	edges := r.spare[:0:capacity]
	r.spare = r.spare[capacity:]
	return edges
}

// tidy merges the repeats in v's list and drops the eliminated vertices.
func (r *remainder) tidy(v int32) []edge {
	edges, slot, kept := r.nodes[v].edges, r.slot, int32(0)
	for _, e := range edges {
		switch at := slot[e.to]; {
		case at >= 0:
			edges[at].weight += e.weight
		case at != gone:
			slot[e.to], edges[kept] = kept, e
			kept++
		}
	}
	edges = edges[:kept]
	for _, e := range edges {
		slot[e.to] = -1
	}
	r.nodes[v].edges, r.nodes[v].degree = edges, kept
	return edges
}

// join adds an edge between u and v.
func (r *remainder) join(u, v int32, weight float64) {
	for range 2 {
		end := &r.nodes[u]
		if len(end.edges) == cap(end.edges) {
			r.makeRoom(u)
		}
		end.edges = append(end.edges, edge{v, weight})
		end.degree++
		u, v = v, u
	}
}

// makeRoom leaves a quarter of v's list free, so that tidying it takes constant
// time per added edge.
func (r *remainder) makeRoom(v int32) {
	if edges := r.tidy(v); 4*len(edges) > 3*cap(edges) {
		r.nodes[v].edges = append(r.allocate(2*cap(edges)), edges...)
	}
}
