package eigen

import (
	"cmp"
	"context"
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
	"github.com/fiedlernn/fiedlernn/internal/vec"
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
	factor        factor
	// due is scratch for [record.compile].
	due []int32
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
	f.factor, f.due = make(factor, len(f.bands)), make([]int32, n)
	errs := make([]error, len(f.bands))
	parallel.Each(threads, len(f.bands), func(_, i int) {
		b := &f.bands[i]
		b.nodes, b.slot = f.rest.nodes, f.rest.slot
		b.random.Seed(1, uint64(i))
		inside := f.load(b, int32(i*n/len(f.bands)), int32((i+1)*n/len(f.bands)))
		// Going on for longer would take vertices of high degree before those
		// of low degree on the seams.
		inside, errs[i] = b.reduce(ctx, inside, max(len(b.left), smallestBand/8))
		if errs[i] == nil {
			b.left, f.factor[i] = append(b.left, inside...), b.compile(f.due)
		}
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
func (f *factorization) finish(ctx context.Context) (factor, error) {
	var left []int32
	for i := range f.bands {
		b := &f.bands[i]
		for _, s := range b.seams {
			f.rest.join(s.from, s.to, float64(s.weight))
		}
		left = append(left, b.left...)
	}
	slices.Sort(left)
	if _, err := f.rest.reduce(ctx, left, 0); err != nil {
		return nil, err
	}
	// The lists are the largest part of the memory, and the vectors come next.
	last := f.rest.compile(f.due)
	f.bands, f.rest = nil, eliminator{}
	return append(f.factor, last), nil
}

// adjacency returns the scaled adjacency matrix in the search's numbering.
func (f *factorization) adjacency() vec.Adjacency {
	g := f.graph
	a := vec.Adjacency{Offsets: make([]int32, len(g.Offsets))}
	for i, v := range f.visited {
		a.Offsets[i+1] = a.Offsets[i] + int32(len(g.Row(v))+3)/4
	}
	a.To = make([][4]int32, a.Offsets[g.Len()])
	if len(g.EdgeWeights) > 0 {
		a.Weights = make([]vec.Quad, len(a.To))
	}
	for v, i := range f.rank {
		start, end := a.Offsets[i], a.Offsets[i+1]
		groups := a.To[start:end]
		groups[len(groups)-1] = [4]int32{i, i, i, i}
		for k, u := range g.Row(int32(v)) {
			groups[k>>2][k&3] = f.rank[u]
		}
		if len(a.Weights) > 0 {
			for k, weight := range g.EdgeWeights[g.Offsets[v]:g.Offsets[v+1]] {
				a.Weights[int(start)+k>>2][k&3] = f.scale * weight
			}
		}
	}
	return a
}
