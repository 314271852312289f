package graph

import (
	"fmt"
	"math"
	"slices"

	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/mat"
)

// FromGonum converts a gonum graph, directed or not, with its edge weights if
// it has them, by the rules of [FromArcs]. Vertex i is the node ids[i], and the
// ids ascend.
func FromGonum(source gonum.Graph) (g *Graph, ids []int64, err error) {
	for nodes := source.Nodes(); nodes.Next(); {
		ids = append(ids, nodes.Node().ID())
	}
	slices.Sort(ids)
	weighted, hasWeights := source.(gonum.Weighted)
	var arcs Arcs
	for u, from := range ids {
		for nodes := source.From(from); nodes.Next(); {
			to := nodes.Node().ID()
			v, _ := slices.BinarySearch(ids, to)
			if err := arcs.add(len(ids), u, v); err != nil {
				return nil, nil, err
			}
			if hasWeights {
				weight, _ := weighted.Weight(from, to)
				arcs.Weights = append(arcs.Weights, weight)
			}
		}
	}
	g, _, err = FromArcs(len(ids), arcs)
	return g, ids, err
}

// FromMatrix returns the graph of a square matrix: it has an edge wherever aᵢⱼ
// or aⱼᵢ is nonzero and i ≠ j, which weighs max(|aᵢⱼ|, |aⱼᵢ|). [Graph.Pattern]
// drops the weights. A sparse matrix is read in time linear in its entries if
// it implements [mat.NonZeroDoer].
func FromMatrix(a mat.Matrix) (*Graph, error) {
	rows, columns := a.Dims()
	if rows != columns {
		return nil, fmt.Errorf("a %d×%d matrix is not square, and so not a graph", rows, columns)
	}
	var edges []Edge
	add := func(i, j int, value float64) {
		if value != 0 {
			edges = append(edges, Edge{i, j, math.Abs(value)})
		}
	}
	if sparse, ok := a.(mat.NonZeroDoer); ok {
		sparse.DoNonZero(add)
		return FromWeightedEdges(rows, edges)
	}
	for i := range rows {
		for j := range columns {
			add(i, j, a.At(i, j))
		}
	}
	return FromWeightedEdges(rows, edges)
}
