package hierarchy

import (
	"context"
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// clusterer groups the vertices of a graph in one greedy pass. Where the
// numbering keeps neighbors close, blocks of vertices are grouped at once.
type clusterer[W csr.Weight] struct {
	graph      *csr.Graph[W]
	assignment []int32
	parts      []int32
	limit      int64
	seed       uint64
	ball       int

	blocks []block[W]
	// aside lists the vertices that were left out of every cluster.
	aside []int32
	// shared holds, by favorite, the cluster that loners are gathering in.
	shared []gathering
}

type gathering struct {
	founder int32 // plus one
	weight  int64
}

// cluster fills assignment with clusters of at most the given weight, and
// returns their number.
func (c *clusterer[W]) cluster(ctx context.Context, g *csr.Graph[W], assignment []int32, limit int64, opts *Options) int {
	c.graph, c.assignment, c.parts, c.limit, c.seed = g, assignment, opts.Parts, limit, opts.Seed
	c.ball = 0
	if opts.Ball > 0 && opts.Parts == nil && limit > smallestBall && suitsBalls(g) {
		c.ball = opts.Ball
	}
	n, blocks := g.Len(), countBlocks(g)
	for cap(c.blocks) < blocks {
		c.blocks = append(c.blocks[:cap(c.blocks)], block[W]{})
	}
	c.blocks = c.blocks[:blocks]
	for i := range c.blocks {
		b := &c.blocks[i]
		b.clusterer, b.lo, b.hi = c, int32(i*n/blocks), int32((i+1)*n/blocks)
	}
	if blocks == 1 { // spares the closure, so that small graphs allocate nothing
		c.blocks[0].grow(ctx)
	} else {
		parallel.Each(opts.Threads, blocks, func(_, i int) { c.blocks[i].grow(ctx) })
	}
	count, loners := int32(0), 0
	for i := range c.blocks {
		b := &c.blocks[i]
		for v, local := range assignment[b.lo:b.hi] {
			assignment[int(b.lo)+v] = count + local - 1
		}
		count += int32(len(b.clusters) - 1)
		loners += len(b.loners)
	}
	return c.placeLoners(count, 2*(int(count)+loners) > n, opts.SetAside)
}

const (
	// entriesPerBlock is the least work that makes a block.
	entriesPerBlock = 1 << 12
	maxBlocks       = 32
	// At most one in this many sampled edges may join two blocks.
	crossingDivisor = 12
	samples         = 256
)

// sampleEdge returns the i-th of a spread of edges, or a loop at an isolated
// vertex.
func sampleEdge[W csr.Weight](g *csr.Graph[W], i int) (u, v int32) {
	u = int32(uint64(uint32(i)*0x9e3779b9) * uint64(g.Len()) >> 32)
	if row := g.Row(u); len(row) > 0 {
		return u, row[i%len(row)]
	}
	return u, u
}

// countBlocks returns the most blocks that few edges run between.
func countBlocks[W csr.Weight](g *csr.Graph[W]) int {
	n, blocks := g.Len(), 1
	for ; 2*blocks <= min(maxBlocks, len(g.Neighbors)/entriesPerBlock); blocks *= 2 {
		size, crossing := int32(n/(2*blocks)+1), 0
		for i := range samples {
			if u, v := sampleEdge(g, i); u/size != v/size {
				crossing++
			}
		}
		if crossing*crossingDivisor > samples {
			break
		}
	}
	return blocks
}

// suitsBalls reports whether g is an unweighted mesh of triangles or denser
// cells. Neighbors there have much the same degree, so that no edge is plainly
// better to contract than another, and a vertex's neighborhood is compact. On a
// square grid it is a diamond, which would pull the cuts off the axes.
func suitsBalls[W csr.Weight](g *csr.Graph[W]) bool {
	const edges, longestRow = 64, 128
	if len(g.EdgeWeights) > 0 || len(g.VertexWeights) > 0 || len(g.Neighbors) < entriesPerBlock {
		return false
	}
	var sum, difference, inTriangle int
	for i := range edges {
		u, v := sampleEdge(g, i)
		a, b := g.Row(u), g.Row(v)
		sum, difference = sum+len(a)+len(b), difference+max(len(a)-len(b), len(b)-len(a))
		if len(a) <= longestRow && slices.ContainsFunc(a, func(w int32) bool { return slices.Contains(b[:min(len(b), longestRow)], w) }) {
			inTriangle++
		}
	}
	return 5*difference < sum && 2*inTriangle > edges
}

// placeLoners gives each loner a cluster from next on, and returns the number
// of clusters. With share, loners that wanted the same neighbor gather in one.
// That is two-hop clustering, without which a graph of hubs would not shrink.
func (c *clusterer[W]) placeLoners(next int32, share bool, setAside int64) int {
	g := c.graph
	c.aside = c.aside[:0]
	if share {
		c.shared = csr.Zeroed(c.shared, g.Len()+1)
	}
	for i := range c.blocks {
		for _, l := range c.blocks[i].loners {
			v, weight := l.vertex, g.VertexWeight(l.vertex)
			switch {
			case weight < setAside && len(g.Row(v)) == 0:
				c.aside = append(c.aside, v)
			case share && c.gather(&c.shared[l.favorite+1], v, weight):
			default:
				c.assignment[v] = next
				next++
			}
		}
	}
	return int(next)
}

// gather adds v to a gathering if it fits, and otherwise lets v found the next.
func (c *clusterer[W]) gather(open *gathering, v int32, weight int64) (joined bool) {
	founder := open.founder - 1
	if founder < 0 || open.weight+weight > c.limit || c.parts != nil && c.parts[founder] != c.parts[v] {
		*open = gathering{v + 1, weight}
		return false
	}
	c.assignment[v] = c.assignment[founder]
	open.weight += weight
	return true
}
