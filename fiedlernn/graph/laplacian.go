package graph

import (
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// MaxDenseVertices is the largest graph that is ever held as a dense matrix.
const MaxDenseVertices = 4096

// Laplacian is the sparse matrix L = D − A of a graph, where A holds the edge
// weights and D their row sums. It implements gonum's [mat.Symmetric].
type Laplacian struct {
	graph   *Graph
	degrees []float64
}

// Laplacian returns the Laplacian of g, which shares the graph's memory.
func (g *Graph) Laplacian() *Laplacian {
	degrees := make([]float64, g.NumVertices())
	for v := range degrees {
		for _, weight := range g.Adjacent(v) {
			degrees[v] += weight
		}
	}
	return &Laplacian{g, degrees}
}

// Dims returns the number of rows and columns.
func (l *Laplacian) Dims() (rows, columns int) { return len(l.degrees), len(l.degrees) }

// SymmetricDim returns the number of rows.
func (l *Laplacian) SymmetricDim() int { return len(l.degrees) }

// T returns l, which is its own transpose.
func (l *Laplacian) T() mat.Matrix { return l }

// At returns the entry in row i and column j.
func (l *Laplacian) At(i, j int) float64 {
	if i == j {
		return l.degrees[i]
	}
	if weight := l.graph.EdgeWeight(i, j); weight > 0 {
		return -weight
	}
	return 0
}

// MulVec sets dst to L·x. Both must have one entry per vertex.
func (l *Laplacian) MulVec(dst, x []float64) {
	for v := range l.degrees {
		var sum float64
		for u, weight := range l.graph.Adjacent(v) {
			sum += weight * (x[v] - x[u])
		}
		dst[v] = sum
	}
}

// Rayleigh returns xᵀLx / xᵀx, which is at least λ₂ if the entries of x add up
// to zero, and equal to it for the Fiedler vector.
func (l *Laplacian) Rayleigh(x []float64) float64 {
	lx := make([]float64, len(x))
	l.MulVec(lx, x)
	return floats.Dot(x, lx) / floats.Dot(x, x)
}

// Dense returns L as a dense matrix, for 1 to [MaxDenseVertices] vertices.
func (l *Laplacian) Dense() (*mat.SymDense, error) {
	n := len(l.degrees)
	if n == 0 || n > MaxDenseVertices {
		return nil, fmt.Errorf("a dense Laplacian needs 1 to %d vertices, and the graph has %d", MaxDenseVertices, n)
	}
	dense := mat.NewSymDense(n, nil)
	for v, degree := range l.degrees {
		dense.SetSym(v, v, degree)
	}
	for edge := range l.graph.Edges() {
		dense.SetSym(edge.U, edge.V, -edge.Weight)
	}
	return dense, nil
}
