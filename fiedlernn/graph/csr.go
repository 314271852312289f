package graph

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// CSR is a graph as compressed sparse rows, the form that METIS and SciPy use.
// Every edge is listed at both of its ends.
type CSR struct {
	// Offsets has one entry more than there are vertices. The neighbors of v
	// are Neighbors[Offsets[v]:Offsets[v+1]].
	Offsets   []int32
	Neighbors []int32
	// EdgeWeights runs parallel to Neighbors. Nil means that all weigh 1.
	EdgeWeights []float64
	// VertexWeights holds the weights of vertex 0, then those of vertex 1, and
	// so on. Nil means that all weigh 1.
	VertexWeights []int64
	// Constraints is the number of weights per vertex. Zero means 1.
	Constraints int
}

// maxTotalWeight keeps sums of vertex weights exact in a float64.
const maxTotalWeight = 1 << 53

// rowsPerTask is how many rows one goroutine takes at a time: fewer if they are
// long, so that a small dense graph is shared out too.
func (c *CSR) rowsPerTask() int {
	const work = 1 << 15 // in rows and entries
	return 1 + work*len(c.Offsets)/(len(c.Offsets)+len(c.Neighbors))
}

// EdgeError reports a fault in the entry for V in the list of U's neighbors.
type EdgeError struct {
	U, V    int
	Problem string
}

// Error names the edge and its fault.
func (e *EdgeError) Error() string { return fmt.Sprintf("edge %d–%d %s", e.U, e.V, e.Problem) }

// FromCSR builds a graph from a copy of c. Neighbors may come in any order. A
// loop, a repeated neighbor, a weight that is not positive and finite, or an
// edge that is not the same at both ends gives an [*EdgeError].
func FromCSR(c CSR) (*Graph, error) {
	return AdoptCSR(CSR{
		Offsets:       slices.Clone(c.Offsets),
		Neighbors:     slices.Clone(c.Neighbors),
		EdgeWeights:   slices.Clone(c.EdgeWeights),
		VertexWeights: slices.Clone(c.VertexWeights),
		Constraints:   c.Constraints,
	})
}

// AdoptCSR is [FromCSR] without the copy. It sorts the rows in place and keeps
// the slices, so the caller must not use them again.
func AdoptCSR(c CSR) (*Graph, error) {
	if err := c.checkShape(); err != nil {
		return nil, err
	}
	if err := c.sortAndCheckRows(); err != nil {
		return nil, err
	}
	// Only now are the weights known to be positive, so that none can cancel.
	if err := checkWeightSum(floats.Sum(c.EdgeWeights)); err != nil {
		return nil, err
	}
	return wrap(c).withVertexWeights(c.VertexWeights, c.Constraints)
}

// wrap makes a graph of unit vertex weights from rows known to be valid.
func wrap(c CSR) *Graph {
	return &Graph{csr: c, totalWeight: int64(max(len(c.Offsets)-1, 0))}
}

// WithVertexWeights returns a graph with the edges of g and one weight per
// vertex. Nil weights make every vertex weigh 1.
func (g *Graph) WithVertexWeights(weights []int64) (*Graph, error) {
	return g.withVertexWeights(slices.Clone(weights), 1)
}

func (g *Graph) withVertexWeights(weights []int64, constraints int) (*Graph, error) {
	weighted := wrap(g.csr)
	weighted.csr.VertexWeights, weighted.csr.Constraints = weights, constraints
	if weights == nil {
		weighted.csr.Constraints = 0
		return weighted, nil
	}
	n, constraints := g.NumVertices(), weighted.Constraints()
	if len(weights)%constraints != 0 || len(weights)/constraints != n {
		return nil, fmt.Errorf("%d vertex weights for %d vertices with %d each", len(weights), n, constraints)
	}
	var sum int64
	for i, weight := range weights {
		if weight < 0 {
			return nil, fmt.Errorf("vertex %d has the negative weight %d", i/constraints, weight)
		}
		if weight > maxTotalWeight-sum {
			return nil, errors.New("vertex weights add up to more than the limit of 2^53")
		}
		sum += weight
	}
	weighted.totalWeight = 0
	for v := range n {
		weighted.totalWeight += weighted.VertexWeight(v)
	}
	return weighted, nil
}

// Pattern returns g without its edge and vertex weights.
func (g *Graph) Pattern() *Graph {
	return wrap(CSR{Offsets: g.csr.Offsets, Neighbors: g.csr.Neighbors})
}

func (c *CSR) weight(entry int32) float64 {
	if c.EdgeWeights == nil {
		return 1
	}
	return c.EdgeWeights[entry]
}

func (c *CSR) checkShape() error {
	n := len(c.Offsets) - 1
	switch {
	case n < 0 || c.Offsets[0] != 0:
		return errors.New("offsets must start with 0")
	case n > MaxVertices:
		return checkVertexCount(n)
	case int(c.Offsets[n]) != len(c.Neighbors):
		return fmt.Errorf("offsets end at %d, but there are %d neighbors", c.Offsets[n], len(c.Neighbors))
	case c.EdgeWeights != nil && len(c.EdgeWeights) != len(c.Neighbors):
		return fmt.Errorf("%d edge weights for %d neighbors", len(c.EdgeWeights), len(c.Neighbors))
	case !slices.IsSorted(c.Offsets):
		return errors.New("offsets must not decrease")
	case c.Constraints < 0:
		return fmt.Errorf("%d weights per vertex: the number must not be negative", c.Constraints)
	}
	return nil
}

func checkVertexCount(n int) error {
	if n < 0 || n > MaxVertices {
		return fmt.Errorf("%d vertices: the number must be between 0 and %d", n, MaxVertices)
	}
	return nil
}

// checkWeightSum takes the sum of the weights' magnitudes, and refuses one with
// which cuts and degrees would overflow.
func checkWeightSum(sum float64) error {
	if sum > math.MaxFloat64/4 {
		return errors.New("edge weights add up to more than a float64 can hold")
	}
	return nil
}
