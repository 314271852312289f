// Package spectral computes the lowest eigenvectors of a graph's Laplacian.
//
// The Laplacian L = D − A has the eigenvalue λ₁ = 0 with the constant vector,
// which is never returned. The next eigenvector is Fiedler's. Edge weights
// count, and vertex weights do not.
//
// Every vector has length 1, and its first entry that exceeds a thousandth of
// the largest in magnitude is positive. For the normalized problem Lx = λDx,
// lengths are measured by xᵀDx, and an isolated vertex counts 1 in D.
//
// A graph of c components has c − 1 further eigenvalues 0. Their vectors are
// constant on each component, and the first tells all components apart.
package spectral

import (
	"fmt"
	"math"
)

// Pair is an eigenvalue of the Laplacian with its vector.
type Pair struct {
	Value  float64
	Vector []float64
	// Residual is ‖Lx − λx‖, or ‖Lx − λDx‖ in the norm of D⁻¹ for the
	// normalized problem.
	Residual float64
	// Iterations counts the steps of [Solve].
	Iterations int
}

// Options tunes a solver. The zero value asks for the Fiedler pair of L.
type Options struct {
	// Count is the number of pairs, from λ₂ upward. Zero means 1.
	Count int
	// Normalized solves Lx = λDx in place of Lx = λx.
	Normalized bool
	// Tolerance bounds each residual of [Solve] relative to its value. Zero
	// means 1e-5, and more than 1e-3 means 1e-3. Where rounding x to float64
	// causes a larger residual, about 1e-15·‖Dx‖, that is the bound.
	Tolerance float64
	// MaxIterations makes [Solve] give up. Zero means 10,000.
	MaxIterations int
	// RandomStart makes [Solve] do without the network's estimate.
	RandomStart bool
	// Threads is the most cores to use. Zero means all. The result does not
	// depend on it.
	Threads int
	// Progress, if set, hears the share of the work that is done, from 0 to 1.
	Progress func(done float64)
}

func (o *Options) check(vertices int) error {
	switch {
	case vertices < 2:
		return fmt.Errorf("a Fiedler vector needs at least 2 vertices, and the graph has %d", vertices)
	case o.Count < 0 || o.Count >= vertices:
		return fmt.Errorf("%d eigenvectors: a graph of %d vertices has 1 to %d beside the constant one", o.Count, vertices, vertices-1)
	case !(o.Tolerance >= 0 && o.Tolerance <= math.MaxFloat64):
		return fmt.Errorf("tolerance %g: it must be finite and not negative", o.Tolerance)
	case o.MaxIterations < 0:
		return fmt.Errorf("%d iterations: the limit must not be negative", o.MaxIterations)
	case o.Threads < 0:
		return fmt.Errorf("%d threads: the number must not be negative", o.Threads)
	}
	return nil
}
