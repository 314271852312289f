package vnsolver

import (
	"cmp"
	"context"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// blocks finds cut vertices among the edges that are not removed, by Hopcroft
// and Tarjan's depth-first search.
type blocks struct {
	*edges
	discovered []int32 // from 1; 0 is unvisited
	clock      int32
	// pieces counts what is left of a vertex's component without the vertex.
	pieces []int32
}

// absent is the discovery time of a vertex that a scan leaves out. It is later
// than any real one, so no edge to that vertex lowers a low point.
const absent = MaxVertices + 1

func newBlocks(e *edges) *blocks {
	return &blocks{edges: e, discovered: make([]int32, e.n), pieces: make([]int32, e.n)}
}

// scan fills in pieces for the graph without the given vertices, and returns
// its number of components.
func (b *blocks) scan(without ...int32) (components int32) {
	clear(b.discovered)
	b.clock = 0
	for _, v := range without {
		b.discovered[v], b.pieces[v] = absent, 0
	}
	for root := range b.n {
		if b.discovered[root] == 0 {
			components++
			b.visit(root)
			b.pieces[root]-- // no piece lies above a root
		}
	}
	return components
}

// visit returns the earliest discovery time next to the subtree of v.
func (b *blocks) visit(v int32) int32 {
	b.clock++
	own := b.clock
	b.discovered[v] = own
	low, pieces := own, int32(1)
	for arc, end := b.offsets[v], b.offsets[v+1]; arc < end; arc++ {
		if b.status[arc] == removed {
			continue
		}
		reached := b.discovered[b.heads[arc]]
		if reached == 0 {
			if reached = b.visit(b.heads[arc]); reached >= own {
				pieces++
			}
		}
		low = min(low, reached)
	}
	b.pieces[v] = pieces
	return low
}

func (b *blocks) biconnected() bool {
	components := b.scan()
	cut := slices.IndexFunc(b.pieces, func(pieces int32) bool { return pieces > 1 })
	if cut >= 0 {
		b.culprit = int32(cut)
	}
	return components == 1 && cut < 0
}

// cutVertices marks the vertices whose removal splits their component.
func cutVertices(g *graph.Graph) []bool {
	b := newBlocks(newEdges(g))
	b.scan()
	cut := make([]bool, b.n)
	for v, pieces := range b.pieces {
		cut[v] = pieces > 1
	}
	return cut
}

// findScatteringSet looks for k vertices whose removal leaves more than k
// components, which a cycle never does. It tries every pair, and the vertices
// of highest degree together with any one other.
func (b *blocks) findScatteringSet(ctx context.Context) bool {
	scatters := func(set []int32) bool {
		components := b.scan(set...)
		return components+max(slices.Max(b.pieces)-2, 0) > int32(len(set))
	}
	hubs := make([]int32, b.n)
	for v := range hubs {
		hubs[v] = int32(v)
	}
	slices.SortFunc(hubs, func(u, v int32) int { return cmp.Compare(b.degree[v], b.degree[u]) })
	for i := 0; i < len(hubs) && ctx.Err() == nil; i++ {
		if scatters(hubs[i:i+1]) || i < len(hubs)/2 && scatters(hubs[:i+1]) {
			return true
		}
	}
	return false
}
