package vnsolver

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
)

// fiedlerPair returns λ₂ of g's pattern with its vector, or zeros if g has too
// few vertices to have one.
func fiedlerPair(g *graph.Graph) (spectral.Pair, error) {
	switch n := g.NumVertices(); {
	case n < 2:
		return spectral.Pair{Vector: make([]float64, n)}, nil
	case n <= 200:
		// Many graphs of the sets have a repeated λ₂. The dense solver's choice
		// among its vectors does not hang on where an iteration starts.
		return spectral.Eigh(g.Pattern())
	}
	// Within MaxVertices this takes too little time to need cancelling.
	pairs, err := spectral.Solve(context.Background(), g.Pattern(), spectral.Options{Threads: 1})
	if err != nil {
		return spectral.Pair{}, err
	}
	return pairs[0], nil
}

// fiedlerCircle spaces the vertices evenly on a circle in the vector's order.
func fiedlerCircle(vector []float64) []Point {
	// An eigenvector's sign is arbitrary. Its skew fixes one that does not
	// depend on the vertex ids: the longer tail comes last.
	var skew float64
	order := make([]int, len(vector))
	for v, x := range vector {
		order[v] = v
		skew += x * x * x
	}
	sign := math.Copysign(1, skew)
	slices.SortStableFunc(order, func(u, v int) int { return cmp.Compare(sign*vector[u], sign*vector[v]) })
	points := make([]Point, len(vector))
	for rank, point := range ellipse(len(vector), 1) {
		points[order[rank]] = point
	}
	return points
}

// structure moves the points of a circle inward as [Structural] describes.
func structure(g *graph.Graph, lambda2 float64, points []Point) []Point {
	meanDegree := max(2*float64(g.NumEdges())/float64(len(points)), 1)
	height := 0.15 + 0.85*min(math.Sqrt(1.5*max(lambda2, 0)/meanDegree), 1)
	for v, cut := range cutVertices(g) {
		radius := min(max(0.7-0.35*(demand(g, v)-2), 0.05), 1)
		if cut {
			radius = 0
		}
		points[v] = Point{0.5 + radius*(points[v].X-0.5), 0.5 + height*radius*(points[v].Y-0.5)}
	}
	return points
}

// demand is how many neighbors would pick v, on average, if each picked two of
// its own at random. It is 2 throughout a regular graph.
func demand(g *graph.Graph, v int) (sum float64) {
	for _, u := range g.Neighbors(v) {
		sum += min(2/float64(g.Degree(int(u))), 1)
	}
	return sum
}
