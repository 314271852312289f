package vnsolver

import (
	"math/rand/v2"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// rotator looks for a cycle by Pósa's method. It extends a path while it can.
// When stuck, it follows an edge from the path's end back into the path and
// reverses the part beyond, which gives the path a new end. This finds most
// cycles within a few steps per vertex, but can never prove that there is none.
type rotator struct {
	g         *graph.Graph
	random    *rand.Rand
	path      []int
	position  []int // on the path, or -1
	unvisited []int // neighbors that are not on the path
}

func newRotator(g *graph.Graph) *rotator {
	n := g.NumVertices()
	r := &rotator{
		g: g, random: rand.New(rand.NewPCG(0, streamRotate)),
		path: make([]int, 0, n), position: make([]int, n), unvisited: make([]int, n),
	}
	for v := range n {
		r.position[v], r.unvisited[v] = -1, g.Degree(v)
	}
	r.extend(0)
	return r
}

// run goes on for some steps and reports whether the path is now a cycle.
func (r *rotator) run(steps int) bool {
	for range steps {
		end := r.path[len(r.path)-1]
		switch {
		case r.closed():
			return true
		case r.g.Degree(end) < 2:
			return false
		case r.unvisited[end] > 0:
			r.extend(r.loneliestNeighbor(end))
		case r.random.IntN(8) == 0:
			r.reverseFrom(0)
		default:
			neighbors := r.g.Neighbors(end)
			r.reverseFrom(r.position[neighbors[r.random.IntN(len(neighbors))]] + 1)
		}
	}
	return r.closed()
}

func (r *rotator) closed() bool {
	return len(r.path) == len(r.position) && r.g.EdgeWeight(r.path[0], r.path[len(r.path)-1]) != 0
}

// loneliestNeighbor is Warnsdorff's rule: go where the fewest ways on are left.
func (r *rotator) loneliestNeighbor(v int) int {
	best := -1
	for _, u := range r.g.Neighbors(v) {
		if r.position[u] < 0 && (best < 0 || r.unvisited[u] < r.unvisited[best]) {
			best = int(u)
		}
	}
	return best
}

func (r *rotator) extend(v int) {
	r.position[v] = len(r.path)
	r.path = append(r.path, v)
	for _, u := range r.g.Neighbors(v) {
		r.unvisited[u]--
	}
}

func (r *rotator) reverseFrom(start int) {
	slices.Reverse(r.path[start:])
	for i, v := range r.path[start:] {
		r.position[v] = start + i
	}
}
