package generate

import (
	"math/rand/v2"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// builder collects the edges of a graph of n vertices. Loops and repeats are
// allowed, and dropped at the end.
type builder struct {
	n    int
	arcs graph.Arcs
}

func (b *builder) reserve(edges int) {
	b.arcs = graph.Arcs{From: make([]int32, 0, edges), To: make([]int32, 0, edges)}
}

func (b *builder) join(u, v int) {
	b.arcs.From, b.arcs.To = append(b.arcs.From, int32(u)), append(b.arcs.To, int32(v))
}

// clique joins every pair of vertices in [lo, hi).
func (b *builder) clique(lo, hi int) {
	for v := lo; v < hi; v++ {
		for u := lo; u < v; u++ {
			b.join(u, v)
		}
	}
}

// connect joins the lowest vertex of each further component to the vertex
// before it, which in a spatial numbering lies close by.
func (b *builder) connect() {
	lower := make([]int32, b.n)
	for v := range lower {
		lower[v] = int32(v)
	}
	lowest := func(v int32) int32 {
		for lower[v] != v {
			lower[v] = lower[lower[v]]
			v = lower[v]
		}
		return v
	}
	for i, from := range b.arcs.From {
		u, v := lowest(from), lowest(b.arcs.To[i])
		lower[max(u, v)] = min(u, v)
	}
	for v := 1; v < b.n; v++ {
		if int(lower[v]) == v {
			b.join(v-1, v)
		}
	}
}

func (b *builder) build() (*graph.Graph, error) {
	g, _, err := graph.FromArcs(b.n, b.arcs)
	return g, err
}

// must builds a shape, whose size newShape has already checked.
func (b *builder) must() *graph.Graph {
	g, err := b.build()
	if err != nil {
		panic(err)
	}
	return g
}

func newRandom(seed, stream uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, stream)) }
