package spectral

import (
	"context"
	"errors"
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/await"
)

// Eigh returns the Fiedler pair of a small graph from a full dense
// eigendecomposition. It is the paper's baseline. It takes time cubic in the
// number of vertices, of which there may be 2 to [graph.MaxDenseVertices].
func Eigh(g *graph.Graph) (Pair, error) {
	pairs, err := dense(g, Options{})
	if err != nil {
		return Pair{}, err
	}
	return pairs[0], nil
}

// Dense is [Eigh] for the first few pairs, in ascending order of value. It
// returns as soon as ctx is done, and the decomposition ends in the background.
func Dense(ctx context.Context, g *graph.Graph, options Options) ([]Pair, error) {
	return await.Value(ctx, func() ([]Pair, error) { return dense(g, options) })
}

func dense(g *graph.Graph, options Options) ([]Pair, error) {
	p, err := newProblem(g, options)
	if err != nil {
		return nil, err
	}
	return p.dense()
}

func (p *problem) dense() ([]Pair, error) {
	matrix, err := p.laplacian.Dense()
	if err != nil {
		return nil, err
	}
	pairs := p.nullPairs(p.graph.Components())
	if len(pairs) == p.count {
		return pairs, nil
	}
	for u, mass := range p.mass {
		matrix.SetSym(u, u, matrix.At(u, u)/mass)
	}
	for edge := range p.graph.Edges() {
		matrix.SetSym(edge.U, edge.V, -edge.Weight/math.Sqrt(p.mass[edge.U])/math.Sqrt(p.mass[edge.V]))
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(matrix, true) {
		return nil, errors.New("the dense eigendecomposition did not converge")
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	column := func(j int) []float64 {
		x := mat.Col(nil, j, &vectors)
		for v, mass := range p.mass {
			x[v] /= math.Sqrt(mass)
		}
		p.center(x)
		return x
	}
	for len(pairs) < p.count {
		x := column(len(pairs) + 1)
		if p.dot(x, x) < 0.5 {
			// Among values that round to zero, the constant need not come first.
			x = column(0)
		}
		pairs = append(pairs, p.pair(x))
	}
	return pairs, nil
}
