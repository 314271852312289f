package fiedlernn

import (
	"context"
	"fmt"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
)

// FiedlerMethod names a way to compute the Fiedler vector.
type FiedlerMethod string

// The methods of [Fiedler].
const (
	// FiedlerExact iterates from the network's estimate to the tolerance.
	FiedlerExact FiedlerMethod = "exact"
	// FiedlerNeural returns the network's estimate and ignores the tolerance.
	FiedlerNeural FiedlerMethod = "neural"
)

// FiedlerOptions tunes [Fiedler]. The zero value is the default.
type FiedlerOptions struct {
	// Method is [FiedlerExact] if empty.
	Method FiedlerMethod
	// Tolerance bounds the residual relative to λ₂. Zero means 1e-5.
	Tolerance float64
	// Normalized solves Lx = λDx in place of Lx = λx.
	Normalized bool
	// Threads is the most cores to use. Zero means all. The result does not
	// depend on it.
	Threads int
	// Progress, if set, hears the share of the work that is done, from 0 to 1.
	Progress func(done float64)
}

// FiedlerResult is the second eigenpair of a graph's Laplacian.
type FiedlerResult struct {
	// Value is λ₂, as the Rayleigh quotient of Vector.
	Value float64
	// Vector has length 1, and its first non-negligible entry is positive.
	Vector []float64
	// Residual is ‖Lx − λx‖.
	Residual float64
	// Iterations counts the steps of the exact method.
	Iterations int
}

// Fiedler returns λ₂ of the Laplacian of g with its vector. Edge weights count
// and vertex weights do not. Package [spectral] states the conventions, and
// gives further eigenvectors. If the exact method cannot meet the tolerance,
// the error wraps [spectral.ErrNotConverged].
func Fiedler(ctx context.Context, g *graph.Graph, options FiedlerOptions) (FiedlerResult, error) {
	solver := spectral.Options{Normalized: options.Normalized, Tolerance: options.Tolerance, Threads: options.Threads, Progress: options.Progress}
	switch options.Method {
	case "", FiedlerExact:
		pairs, err := spectral.Solve(ctx, g, solver)
		if err != nil {
			return FiedlerResult{}, err
		}
		return FiedlerResult(pairs[0]), nil
	case FiedlerNeural:
		pair, err := spectral.Estimate(ctx, g, solver)
		return FiedlerResult(pair), err
	}
	return FiedlerResult{}, fmt.Errorf("unknown Fiedler method %q: use %q or %q", options.Method, FiedlerExact, FiedlerNeural)
}
