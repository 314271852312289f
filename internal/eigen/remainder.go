package eigen

// edge holds a float32, which is ample for a preconditioner and halves the
// memory that elimination walks through.
type edge struct {
	to     int32
	weight float32
}

// lightest keeps weights from underflowing, which would split the graph.
const lightest = 1e-36

func newEdge(to int32, weight float64) edge {
	if weight < lightest {
		weight = lightest
	}
	return edge{to, float32(weight)}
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

// The values of remainder.slot between calls of tidy.
const (
	present = -1
	gone    = 0
)

// remainder is the graph that is left while vertices are eliminated. Those of
// different bands share nodes and slot, and touch different parts of them.
type remainder struct {
	nodes []node
	slot  []int32
	// merged is scratch for tidy, with weights of zero.
	merged []edge
	// spare is memory for the lists that outgrow their place.
	spare []edge
}

func (r *remainder) allocate(capacity int) []edge {
	if len(r.spare) < capacity {
		r.spare = make([]edge, max(capacity, min(len(r.nodes), 1<<15)))
	}
	edges := r.spare[:0:capacity]
	r.spare = r.spare[capacity:]
	return edges
}

// tidy merges the repeats in v's list and drops the eliminated vertices. Those
// are summed in a place that is then ignored, so no branch depends on an edge.
func (r *remainder) tidy(v int32) []edge {
	edges := r.nodes[v].edges
	if len(r.merged) <= len(edges) {
		r.merged = make([]edge, 2*len(edges)+1)
	}
	slot, merged, next := r.slot, r.merged, int32(gone+1)
	for _, e := range edges {
		at := slot[e.to]
		first := at >> 31
		at, next = at&^first|next&first, next-first
		slot[e.to], merged[at] = at, edge{e.to, merged[at].weight + e.weight}
	}
	edges = edges[:next-1]
	for i := range edges {
		edges[i], merged[i+1].weight = merged[i+1], 0
		slot[edges[i].to] = present
	}
	r.nodes[v].edges, r.nodes[v].degree = edges, next-1
	return edges
}

// join adds an edge between u and v.
func (r *remainder) join(u, v int32, weight float64) {
	e, a, b := newEdge(v, weight), &r.nodes[u], &r.nodes[v]
	if len(a.edges) == cap(a.edges) {
		r.makeRoom(u)
	}
	if len(b.edges) == cap(b.edges) {
		r.makeRoom(v)
	}
	a.edges = append(a.edges, e)
	b.edges = append(b.edges, edge{u, e.weight})
	a.degree++
	b.degree++
}

// makeRoom leaves a third of v's list free, so that tidying it takes constant
// time per added edge.
func (r *remainder) makeRoom(v int32) {
	if edges := r.tidy(v); 3*len(edges) > 2*cap(edges) {
		r.nodes[v].edges = append(r.allocate(2*cap(edges)), edges...)
	}
}
