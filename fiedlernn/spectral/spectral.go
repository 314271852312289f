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

// Pair is an eigenvalue of the Laplacian with its vector.
type Pair struct {
	Value  float64
	Vector []float64
	// Residual is ‖Lx − λx‖, or ‖Lx − λDx‖ in the norm of D⁻¹ for the
	// normalized problem.
	Residual float64
}

// Options tunes a solver. The zero value asks for the Fiedler pair of L.
type Options struct {
	// Count is the number of pairs, from λ₂ upward. Zero means 1.
	Count int
	// Normalized solves Lx = λDx in place of Lx = λx.
	Normalized bool
}
