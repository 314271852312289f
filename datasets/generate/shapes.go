package generate

import (
	"fmt"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// Empty returns n vertices without edges.
func Empty(n int) *graph.Graph { return newShape(size(n), 0).must() }

// Path returns the path 0, 1, …, n−1.
func Path(n int) *graph.Graph { return Grid3D(n, 1, 1) }

// Cycle returns [Path] with its ends joined.
func Cycle(n int) *graph.Graph {
	b := newShape(size(n), size(n))
	for v := range n {
		b.join(v, (v+1)%n)
	}
	return b.must()
}

// Star returns n vertices, with vertex 0 joined to all others.
func Star(n int) *graph.Graph {
	b := newShape(size(n), size(n))
	for v := 1; v < n; v++ {
		b.join(0, v)
	}
	return b.must()
}

// Complete returns n vertices with every pair joined.
func Complete(n int) *graph.Graph {
	b := newShape(size(n), size(n)*size(n)/2)
	b.clique(0, n)
	return b.must()
}

// Barbell returns two complete graphs, of left and of right vertices, with one
// edge from the last vertex of the first to the first vertex of the second.
func Barbell(left, right int) *graph.Graph {
	l, r := size(left), size(right)
	b := newShape(l+r, (l*l+r*r)/2)
	b.clique(0, int(l))
	b.clique(int(l), int(l+r))
	if left > 0 && right > 0 {
		b.join(left-1, left)
	}
	return b.must()
}

// Grid2D returns the grid in which vertex x + width·y is joined to its four
// neighbors.
func Grid2D(width, height int) *graph.Graph { return Grid3D(width, height, 1) }

// Grid3D returns the grid in which vertex x + width·(y + height·z) is joined to
// its six neighbors.
func Grid3D(width, height, depth int) *graph.Graph {
	n := size(width) * size(height) * size(depth)
	b := newShape(n, n*(size(min(width-1, 1))+size(min(height-1, 1))+size(min(depth-1, 1))))
	for v := range b.n {
		if v%width > 0 {
			b.join(v-1, v)
		}
		if v/width%height > 0 {
			b.join(v-width, v)
		}
		if v >= width*height {
			b.join(v-width*height, v)
		}
	}
	return b.must()
}

// Petersen returns the Petersen graph, whose λ₂ = 2 occurs five times.
func Petersen() *graph.Graph {
	b := newShape(10, 15)
	for v := range 5 {
		b.join(v, (v+1)%5)
		b.join(v, v+5)
		b.join(v+5, (v+2)%5+5)
	}
	return b.must()
}

// Union returns the patterns of the given graphs side by side, numbered one
// after the other.
func Union(parts ...*graph.Graph) *graph.Graph {
	var n, edges float64
	for _, part := range parts {
		n += size(part.NumVertices())
		edges += size(part.NumEdges())
	}
	b, first := newShape(n, edges), 0
	for _, part := range parts {
		for edge := range part.Edges() {
			b.join(first+edge.U, first+edge.V)
		}
		first += part.NumVertices()
	}
	return b.must()
}

// Random returns n vertices with the given number of edges drawn uniformly.
// Loops and repeats are dropped, so it may have fewer, and it may be
// disconnected.
func Random(n, edges int, seed uint64) *graph.Graph {
	b, random := newShape(size(n), size(edges)), newRandom(seed, 0)
	for i := 0; i < edges && n > 0; i++ {
		b.join(random.IntN(n), random.IntN(n))
	}
	return b.must()
}

// size is a float64 so that products of sizes cannot overflow.
func size(n int) float64 { return float64(max(n, 0)) }

func newShape(vertices, edges float64) *builder {
	if vertices > graph.MaxVertices || edges > graph.MaxEdges {
		panic(fmt.Sprintf("generate: %.0f vertices and %.0f edges do not fit in a graph", vertices, edges))
	}
	b := &builder{n: int(vertices)}
	b.reserve(int(edges))
	return b
}
