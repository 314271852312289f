package order

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/csr"
)

// none stands for no vertex.
const none = -1

var errNoGraph = errors.New("the graph is nil")

// sparse is a pattern. A vertex weight counts the vertices merged into one.
type sparse = csr.Graph[int32]

func pattern(g *graph.Graph) *sparse {
	view := csr.View[int32](g.Pattern())
	return &view
}

// Bandwidth returns the greatest distance between the ends of an edge once g
// is in the given order.
func Bandwidth(g *graph.Graph, order []int) (int, error) {
	place, err := invert(g, order)
	if err != nil {
		return 0, err
	}
	var widest int32
	for v := range place {
		for _, u := range g.Neighbors(v) {
			widest = max(widest, place[u]-place[v])
		}
	}
	return int(widest), nil
}

// Fill returns the number of entries below the diagonal of the Cholesky factor
// of a matrix with g's pattern in the given order, g's own edges among them.
//
// It does not form the factor, and takes nearly linear time: each row of the
// factor is a subtree of the elimination tree, whose size follows from the
// depths of its leaves and of their common ancestors (Gilbert, Ng and Peyton,
// 1994).
func Fill(g *graph.Graph, order []int) (int64, error) {
	place, err := invert(g, order)
	if err != nil {
		return 0, err
	}
	n := len(order)
	parent, depth := eliminationTree(g, order, place), make([]int32, n)
	for v := n - 1; v >= 0; v-- {
		if parent[v] != none {
			depth[v] = depth[parent[v]] + 1
		}
	}
	var fill int64
	finished, lastLeaf := slices.Repeat([]int32{none}, n), slices.Repeat([]int32{none}, n)
	for _, column := range postorder(parent) {
		for _, u := range g.Neighbors(order[column]) {
			row := place[u]
			if row < column {
				continue
			}
			joinsAt := row
			if lastLeaf[row] != none {
				joinsAt = root(finished, lastLeaf[row])
			}
			fill += int64(depth[column] - depth[joinsAt])
			lastLeaf[row] = column
		}
		finished[column] = parent[column]
	}
	return fill, nil
}

// eliminationTree returns each column's parent: the first row below the
// diagonal in which the factor's column has an entry.
func eliminationTree(g *graph.Graph, order []int, place []int32) []int32 {
	parent := slices.Repeat([]int32{none}, len(order))
	ancestor := slices.Clone(parent)
	for row := range int32(len(order)) {
		for _, u := range g.Neighbors(order[row]) {
			if place[u] > row {
				continue
			}
			if top := root(ancestor, place[u]); top != row {
				parent[top], ancestor[top] = row, row
			}
		}
	}
	return parent
}

// invert returns each vertex's place in the order.
func invert(g *graph.Graph, order []int) ([]int32, error) {
	if g == nil {
		return nil, errNoGraph
	}
	if len(order) != g.NumVertices() {
		return nil, fmt.Errorf("an order of %d vertices for a graph of %d", len(order), g.NumVertices())
	}
	place := slices.Repeat([]int32{none}, len(order))
	for i, v := range order {
		if v < 0 || v >= len(order) || place[v] != none {
			return nil, fmt.Errorf("entry %d of the order is %d, which is no vertex or is listed twice", i, v)
		}
		place[v] = int32(i)
	}
	return place, nil
}
