package spectral

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// negligible is the share of a vector's largest entry below which an entry's
// sign is not trusted.
const negligible = 1e-3

// problem is the pencil Lx = λMx with a diagonal M.
type problem struct {
	graph      *graph.Graph
	laplacian  *graph.Laplacian
	mass       []float64
	count      int
	normalized bool
	progress   func(done float64)
}

func newProblem(g *graph.Graph, options Options) (*problem, error) {
	if g == nil {
		return nil, errors.New("the graph is nil")
	}
	n := g.NumVertices()
	if err := options.check(n); err != nil {
		return nil, err
	}
	p := &problem{
		graph: g, laplacian: g.Laplacian(), mass: make([]float64, n),
		count: max(options.Count, 1), normalized: options.Normalized, progress: options.Progress,
	}
	if p.progress == nil {
		p.progress = func(float64) {}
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
