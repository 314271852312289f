package spectral

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// negligible is the share of a vector's largest entry below which an entry's
// sign is not trusted.
const negligible = 1e-3

// problem is the pencil Lx = λMx with a diagonal M.
type problem struct {
	graph     *graph.Graph
	laplacian *graph.Laplacian
	mass      []float64
	count     int
}

func newProblem(g *graph.Graph, options Options) (*problem, error) {
	n := g.NumVertices()
	p := &problem{graph: g, laplacian: g.Laplacian(), mass: make([]float64, n), count: max(options.Count, 1)}
	switch {
	case n < 2:
		return nil, fmt.Errorf("a Fiedler vector needs at least 2 vertices, and the graph has %d", n)
	case options.Count < 0 || p.count >= n:
		return nil, fmt.Errorf("%d eigenvectors: a graph of %d vertices has 1 to %d beside the constant one", options.Count, n, n-1)
	}
	for v := range p.mass {
		p.mass[v] = 1
		if options.Normalized && g.Degree(v) > 0 {
			p.mass[v] = p.laplacian.At(v, v)
		}
	}
	return p, nil
}

func (p *problem) dot(x, y []float64) (sum float64) {
	for v, mass := range p.mass {
		sum += mass * x[v] * y[v]
	}
	return sum
}

// center makes x orthogonal to the constant vector.
func (p *problem) center(x []float64) {
	floats.AddConst(-floats.Dot(p.mass, x)/floats.Sum(p.mass), x)
}

// pair scales x, gives it the package's sign and measures it.
func (p *problem) pair(x []float64) Pair {
	scale, threshold := 1/math.Sqrt(p.dot(x, x)), negligible*floats.Norm(x, math.Inf(1))
	for _, entry := range x {
		if math.Abs(entry) > threshold {
			scale = math.Copysign(scale, entry)
			break
		}
	}
	floats.Scale(scale, x)
	residual := make([]float64, len(x))
	p.laplacian.MulVec(residual, x)
	value := max(floats.Dot(x, residual), 0)
	for v, mass := range p.mass {
		residual[v] = (residual[v] - value*mass*x[v]) / math.Sqrt(mass)
	}
	return Pair{Value: value, Vector: x, Residual: floats.Norm(residual, 2)}
}
