package vnsolver

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// Statistics are a few numbers about a graph that do not depend on its vertex
// ids. A classifier that reads only these is a control for one that sees more.
type Statistics struct {
	Vertices, Edges             int
	MinDegree, MaxDegree        int
	MeanDegree, DegreeDeviation float64
	// Biconnected means connected and without a cut vertex.
	Biconnected, Bipartite bool
	// Lambda2 is the second eigenvalue of the Laplacian.
	Lambda2   float64
	Triangles int
}

// Measure computes the statistics of g.
func Measure(g *graph.Graph) (Statistics, error) {
	if err := checkGraph(g); err != nil {
		return Statistics{}, err
	}
	s := Statistics{Vertices: g.NumVertices(), Edges: g.NumEdges(), Bipartite: bipartite(g), Triangles: triangles(g)}
	if s.Vertices < 2 {
		return s, nil
	}
	degrees := make([]float64, s.Vertices)
	for v := range degrees {
		degrees[v] = float64(g.Degree(v))
	}
	s.MinDegree, s.MaxDegree = int(floats.Min(degrees)), int(floats.Max(degrees))
	s.MeanDegree, s.DegreeDeviation = stat.PopMeanStdDev(degrees, nil)
	s.Biconnected = newBlocks(newEdges(g)).biconnected()
	pair, err := fiedlerPair(g)
	s.Lambda2 = pair.Value
	return s, err
}

func bipartite(g *graph.Graph) bool {
	side := make([]int8, g.NumVertices())
	var color func(v int, own int8) bool
	color = func(v int, own int8) bool {
		side[v] = own
		for _, u := range g.Neighbors(v) {
			if side[u] == own || side[u] == 0 && !color(int(u), -own) {
				return false
			}
		}
		return true
	}
	for v := range side {
		if side[v] == 0 && !color(v, 1) {
			return false
		}
	}
	return true
}

func triangles(g *graph.Graph) (count int) {
	adjacentTo := make([]int, g.NumVertices()) // the last u next to a vertex, plus 1
	for u := range g.NumVertices() {
		for _, v := range g.Neighbors(u) {
			adjacentTo[v] = u + 1
		}
		for _, v := range g.Neighbors(u) {
			for _, w := range g.Neighbors(int(v)) {
				if u < int(v) && v < w && adjacentTo[w] == u+1 {
					count++
				}
			}
		}
	}
	return count
}
