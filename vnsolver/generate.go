package vnsolver

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

const (
	maxGenerated = 10_000
	// generateBranches bounds the work on one candidate. A deadline would make
	// the set depend on the machine.
	generateBranches = 2000
)

// Generate makes a stand-in for the [Small] or [Large] set: up to 10,000 graphs
// of 10 to 20 or 21 to 50 vertices, no two of them isomorphic. The exact solver
// labels each, and every second one is Hamiltonian.
//
// The usual giveaways are absent. Every graph is 2-connected with degrees of at
// least 3, and each Hamiltonian graph is a non-Hamiltonian one with some edges
// rewired, which keeps its degrees. Vertices are numbered breadth first from a
// random start, so their order tells nothing of how the graph was built.
func Generate(ctx context.Context, name string, count int, seed uint64) (*Dataset, error) {
	sizes, known := map[string][2]int{Small: {10, 20}, Large: {21, 50}}[name]
	if !known || count < 0 || count > maxGenerated {
		return nil, fmt.Errorf("cannot generate %d graphs of the set %q: the limit is %d, and the sets are %s and %s", count, name, maxGenerated, Small, Large)
	}
	d := &Dataset{Name: name, Source: Generated}
	random, seen := rand.New(rand.NewPCG(seed, streamGenerate)), map[uint64]bool{}
	for len(d.Examples) < count {
		// Both classes have the same mix of families and sizes.
		hamiltonian, family := len(d.Examples)%2 == 1, families[len(d.Examples)/2%len(families)]
		n := sizes[0] + random.IntN(sizes[1]-sizes[0]+1)
		if hamiltonian {
			n = d.Examples[len(d.Examples)-1].Graph.NumVertices()
		}
		s := newSketch(n, random)
		family.build(s)
		origin, wanted := family.name, None
		if hamiltonian {
			s.rewire(1 + random.IntN(len(s.edges)))
			origin, wanted = origin+", rewired", Hamiltonian
		}
		g, err := s.graph()
		if err := errors.Join(err, ctx.Err()); err != nil {
			return nil, err
		}
		if !hard(g) {
			continue
		}
		if key := invariant(g); !seen[key] && decide(ctx, g, generateBranches).Verdict == wanted {
			seen[key] = true
			d.Examples = append(d.Examples, Example{g, hamiltonian, origin})
		}
	}
	return d, nil
}

// hard reports whether g is 2-connected with a minimum degree of 3.
func hard(g *graph.Graph) bool {
	e := newEdges(g)
	return slices.Min(e.degree) >= 3 && newBlocks(e).biconnected()
}

// invariant is the same for isomorphic graphs, and seldom for others. It hashes
// what each vertex sees: the degrees of the others by their distance.
func invariant(g *graph.Graph) (sum uint64) {
	hash := func(x uint64) uint64 { return rand.NewPCG(x, x).Uint64() }
	for v := range g.NumVertices() {
		order, distances := breadthFirst(g, v)
		var view uint64
		for _, u := range order {
			view += hash(uint64(distances[u]<<16 | g.Degree(u)))
		}
		sum += hash(view)
	}
	return sum
}

// breadthFirst returns the vertices that root reaches, nearest first, and each
// vertex's distance or -1.
func breadthFirst(g *graph.Graph, root int) (order, distances []int) {
	distances = slices.Repeat([]int{-1}, g.NumVertices())
	order, distances[root] = append(make([]int, 0, len(distances)), root), 0
	for head := 0; head < len(order); head++ {
		for _, u := range g.Neighbors(order[head]) {
			if distances[u] < 0 {
				order, distances[u] = append(order, int(u)), distances[order[head]]+1
			}
		}
	}
	return order, distances
}
