package neural

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
	"github.com/fiedlernn/fiedlernn/internal/packed"
)

// MLP is the network of "Neural Acceleration for Graph Partitioning": one hidden
// layer that maps the flattened Laplacian of a graph of fixed size to an
// estimate of its Fiedler vector.
//
// The first layer is linear in the Laplacian, so it is computed as a sum of one
// row of weights for each vertex and each edge. An MLP is immutable and safe to
// share between goroutines. Package train makes one, and [LoadMLP] reads one.
type MLP struct {
	spec          MLPSpec
	weights       MLPWeights
	input, output *packed.Matrix
	// remainder is what rounding took from output. That layer's terms mostly
	// cancel, so its rounding errors would be most of an estimate's.
	remainder  *packed.Matrix
	workspaces sync.Pool
}

// MLPWeights holds the row-major parameters of an [MLP].
type MLPWeights struct {
	// Input has a row of Hidden weights for each entry of the folded input, in
	// the order of [MLPSpec.Index]. The Laplacian is symmetric, so the rows of
	// the entries (i, j) and (j, i) act only through their sum, which this holds.
	Input []float32
	// Bias has Hidden entries.
	Bias []float32
	// Output has a row of Size weights for each hidden unit.
	Output []float32
}

type mlpWorkspace struct {
	reader
	hidden, output []float32
	active         []packed.Term
}

// NewMLP builds a network that keeps the slices of w, which must not be changed
// afterwards.
func NewMLP(spec MLPSpec, w MLPWeights) (*MLP, error) {
	if err := spec.Validate(); err != nil {
		return nil, err
	}
	if len(w.Input) != spec.Inputs()*spec.Hidden || len(w.Bias) != spec.Hidden || len(w.Output) != spec.Hidden*spec.Size {
		return nil, fmt.Errorf("%d, %d and %d weights, expected %d, %d and %d",
			len(w.Input), len(w.Bias), len(w.Output), spec.Inputs()*spec.Hidden, spec.Hidden, spec.Hidden*spec.Size)
	}
	if slices.ContainsFunc(w.Bias, notFinite) {
		return nil, errors.New("a bias is not finite")
	}
	m := &MLP{spec: spec, weights: w}
	var err error
	if m.input, err = packed.New(w.Input, spec.Hidden); err != nil {
		return nil, fmt.Errorf("hidden layer: %w", err)
	}
	if m.output, err = packed.New(w.Output, spec.Size); err == nil {
		m.remainder, err = m.output.Remainder(w.Output, spec.Size)
	}
	if err != nil {
		return nil, fmt.Errorf("output layer: %w", err)
	}
	m.workspaces.New = func() any {
		sums := make([]float32, m.input.Width()+m.output.Width())
		return &mlpWorkspace{hidden: sums[:m.input.Width()], output: sums[m.input.Width():], active: make([]packed.Term, spec.Hidden)}
	}
	return m, nil
}

// Size returns the number of vertices of the graphs that m reads.
func (m *MLP) Size() int { return m.spec.Size }

// Spec returns the description of m.
func (m *MLP) Spec() MLPSpec { return m.spec }

// Weights returns the network's own parameters, which must not be changed.
func (m *MLP) Weights() MLPWeights { return m.weights }

// String describes the network in a line.
func (m *MLP) String() string {
	s := m.spec
	return fmt.Sprintf("MLP %d → %d %s → %d, scaling %s, %s order", s.Size*s.Size, s.Hidden, s.Activation, s.Size, s.Scaling, s.Reordering)
}

// Estimate returns the network's Fiedler vector for the pattern of g, which has
// [MLP.Size] vertices. Weights are ignored, as in training.
//
// The network reads g in the order of [MLPSpec.Reordering], and the result is in
// g's own numbering.
func (m *MLP) Estimate(g *graph.Graph) ([]float64, error) {
	vector := make([]float64, m.spec.Size)
	if err := m.EstimateInto(vector, g); err != nil {
		return nil, err
	}
	return vector, nil
}

// EstimateInto is [MLP.Estimate] into dst. It allocates only to reorder.
func (m *MLP) EstimateInto(dst []float64, g *graph.Graph) error {
	if m.input == nil {
		return errNoWeights
	}
	if len(dst) != m.spec.Size {
		return fmt.Errorf("room for %d values, and the model gives %d", len(dst), m.spec.Size)
	}
	numbering, err := m.reorder(g)
	if err != nil {
		return err
	}
	w := m.workspaces.Get().(*mlpWorkspace)
	defer m.workspaces.Put(w)
	if err := w.start(m.spec, g, numbering); err != nil {
		return err
	}
	copy(w.hidden, m.weights.Bias)
	w.read(func(terms []packed.Term) { m.input.AddRows(w.hidden, terms) })
	m.spec.Activation.apply(w.active, w.hidden)
	clear(w.output)
	m.remainder.AddRows(w.output, w.active)
	m.output.AddRows(w.output, w.active)
	if slices.ContainsFunc(w.output, notFinite) {
		return errors.New("the model's output overflows")
	}
	for v := range dst {
		dst[v] = float64(w.output[w.rank[v]])
	}
	return nil
}

// reorder returns nil to keep g's numbering, and leaves a graph of the wrong size
// for the reader to refuse. One of the right size takes microseconds.
func (m *MLP) reorder(g *graph.Graph) ([]int, error) {
	if m.spec.Reordering == order.Natural || g == nil || g.NumVertices() != m.spec.Size {
		return nil, nil
	}
	return order.Compute(context.Background(), g, m.spec.Reordering, order.Options{Threads: 1})
}

var errNoWeights = errors.New("the MLP has no weights: use LoadMLP or NewMLP")

func notFinite(x float32) bool { return !(x >= -math.MaxFloat32 && x <= math.MaxFloat32) }

// apply turns the hidden units' sums into the terms of the output layer.
func (a Activation) apply(active []packed.Term, sums []float32) {
	sums = sums[:len(active)]
	switch a {
	case Tanh:
		for unit, x := range sums {
			active[unit] = packed.Term{Row: int32(unit), Factor: tanh(x)}
		}
	case Sigmoid:
		for unit, x := range sums {
			active[unit] = packed.Term{Row: int32(unit), Factor: (1 + tanh(x/2)) / 2}
		}
	case ReLU:
		for unit, x := range sums {
			active[unit] = packed.Term{Row: int32(unit), Factor: max(x, 0)}
		}
	}
}

// tanh is the [11/10] Padé approximant, cut off where it reaches 1. It is within
// 1e-6 of math.Tanh, which would take as long as all the rest of an estimate.
func tanh(x float32) float32 {
	const limit = 7.623
	x = min(max(x, -limit), limit)
	s := x * x
	return x * (13749310575 + s*(1964187225+s*(64324260+s*(675675+s*(2145+s))))) /
		(13749310575 + s*(6547290750+s*(413513100+s*(7567560+s*(45045+s*66)))))
}
