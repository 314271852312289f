package eigen

import (
	"cmp"
	"context"
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// smallestBand is the fewest vertices that are worth a band of their own.
const smallestBand = 1024

// factorization is a factor in the making. Its vertices are numbered by a
// breadth-first search, which puts neighbors close in memory and cuts the graph
// into bands. The inside of each band is eliminated in parallel with the
// others, and the rest at the end.
type factorization struct {
	graph *csr.Graph[float64]
	// scale multiplies the edge weights.
	scale float64
	// visited lists the graph's vertices in that numbering, and rank inverts it.
	visited, rank []int32
	bands         []band
	rest          eliminator
}

type band struct {
	eliminator
	// left holds the vertices that the band leaves to the end, and seams the
	// edges from them to later bands.
	left  []int32
	seams []seam
}

type seam struct {
	from int32
	edge
}

// reduceBands does the parallel part of factorizing a connected graph.
func reduceBands(ctx context.Context, g *csr.Graph[float64], scale float64, threads int) (*factorization, error) {
	n := g.Len()
	// Seams are eliminated by one thread, so only large graphs get many.
	f := &factorization{graph: g, scale: scale, bands: make([]band, min(max(n/smallestBand, 1), 2<<min(n>>19, 2)))}
	f.search()
	f.rest.nodes, f.rest.slot = make([]node, n), make([]int32, n)
	errs := make([]error, len(f.bands))
	parallel.Each(threads, len(f.bands), func(_, i int) {
		b := &f.bands[i]
		b.nodes, b.slot = f.rest.nodes, f.rest.slot
		b.random.Seed(1, uint64(i))
		inside := f.load(b, int32(i*n/len(f.bands)), int32((i+1)*n/len(f.bands)))
		// Going on for longer would take vertices of high degree before those
		// of low degree on the seams.
		inside, errs[i] = b.reduce(ctx, inside, max(len(b.left), smallestBand/8))
		b.left = append(b.left, inside...)
	})
	return f, cmp.Or(errs...)
}

func (f *factorization) search() {
	n := f.graph.Len()
	// While the search runs, rank is 1 for the vertices that it has not met.
	visited, rank, tail := make([]int32, n+1), slices.Repeat([]int32{1}, n), int32(1)
	rank[0] = 0
	for head := int32(0); head < tail && int(tail) < n; head++ {
		for _, u := range f.graph.Row(visited[head]) {
			visited[tail] = u
			tail, rank[u] = tail+rank[u], 0
		}
	}
	for i, v := range visited[:n] {
		rank[v] = int32(i)
	}
	f.visited, f.rank = visited[:n], rank
}

// load gives b the vertices from lo up to hi with the edges among them, and
// returns those that are on no seam.
func (f *factorization) load(b *band, lo, hi int32) (inside []int32) {
	g, entries := f.graph, 0
	for _, v := range f.visited[lo:hi] {
		entries += len(g.Row(v))
	}
	b.spare, inside = make([]edge, 2*entries), make([]int32, 0, hi-lo)
	for i := lo; i < hi; i++ {
		v := f.visited[i]
		row := g.Row(v)
		edges := b.allocate(2 * len(row))
		for k, u := range row {
			switch e := newEdge(f.rank[u], f.scale*g.EdgeWeight(g.Offsets[v]+int32(k))); {
			case e.to >= hi:
				b.seams = append(b.seams, seam{i, e})
			case e.to >= lo:
				edges = append(edges, e)
			}
		}
		b.nodes[i], b.slot[i] = node{edges: edges, degree: int32(len(edges))}, present
		if len(edges) == len(row) {
			inside = append(inside, i)
		} else {
			b.left = append(b.left, i)
		}
	}
	return inside
}

// finish eliminates what the bands have left.
func (f *factorization) finish(ctx context.Context) (*factor, error) {
	var left []int32
	var stages []stage
	for i := range f.bands {
		b := &f.bands[i]
		for _, s := range b.seams {
			f.rest.join(s.from, s.to, float64(s.weight))
		}
		left, stages = append(left, b.left...), append(stages, b.stage)
	}
	slices.Sort(left)
	if _, err := f.rest.reduce(ctx, left, 0); err != nil {
		return nil, err
	}
	return newFactor(append(stages, f.rest.stage), f.visited), nil
}
