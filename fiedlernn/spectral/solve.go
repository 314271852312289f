package spectral

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/await"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/eigen"
	"github.com/fiedlernn/fiedlernn/internal/graphnet"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// MaxCount is the most pairs that [Solve] computes.
const MaxCount = 63

// ErrNotConverged is wrapped by the error of a [Solve] that could not meet its
// tolerance.
var ErrNotConverged = eigen.ErrNotConverged

const (
	defaultTolerance = 1e-5
	// A looser tolerance could end the iteration at a later eigenvector before
	// the wanted one has come out of the start's noise.
	loosestTolerance     = 1e-3
	defaultMaxIterations = 10000
)

// Solve returns the first pairs of a sparse graph of any size, in ascending
// order of value. It runs LOBPCG from the graph network's estimate, with an
// approximate Cholesky preconditioner.
func Solve(ctx context.Context, g *graph.Graph, options Options) ([]Pair, error) {
	if options.Count > MaxCount {
		return nil, fmt.Errorf("%d eigenvectors are more than the sparse solver's limit of %d", options.Count, MaxCount)
	}
	return sparse(ctx, g, options, func(p *problem) ([]Pair, error) {
		view := csr.View[float64](p.graph)
		vectors, iterations, err := eigen.Lowest(ctx, &view, p.mass, eigen.Options{
			Count:         p.count,
			Tolerance:     min(cmp.Or(options.Tolerance, defaultTolerance), loosestTolerance),
			MaxIterations: cmp.Or(options.MaxIterations, defaultMaxIterations),
			RandomStart:   options.RandomStart,
			Threads:       parallel.Threads(options.Threads),
			Progress:      p.progress,
		})
		pairs := make([]Pair, len(vectors))
		for i, x := range vectors {
			pairs[i] = p.pair(x)
			pairs[i].Iterations = iterations
		}
		return pairs, err
	})
}

// Estimate returns the graph network's estimate of the Fiedler pair, which
// meets no tolerance. Its value is an upper bound on λ₂. Of the options it
// reads Normalized and Progress.
func Estimate(ctx context.Context, g *graph.Graph, options Options) (Pair, error) {
	options.Count = 1
	pairs, err := sparse(ctx, g, options, func(p *problem) ([]Pair, error) {
		view := csr.View[float64](p.graph)
		x, err := new(graphnet.Workspace[float64]).Fiedler(ctx, &view, p.mass)
		if err != nil {
			return nil, err
		}
		p.center(x)
		return []Pair{p.pair(x)}, nil
	})
	if err != nil {
		return Pair{}, err
	}
	return pairs[0], nil
}

// sparse returns as soon as ctx is done. The work notices that only after its
// current pass over the graph, which on a huge one takes seconds.
func sparse(ctx context.Context, g *graph.Graph, options Options, connected func(*problem) ([]Pair, error)) ([]Pair, error) {
	return await.Reporting(ctx, options.Progress, func(progress func(float64)) ([]Pair, error) {
		options.Progress = progress
		return anyGraph(g, options, connected)
	})
}

// anyGraph handles all that is not the eigenproblem of a connected graph.
func anyGraph(g *graph.Graph, options Options, connected func(*problem) ([]Pair, error)) ([]Pair, error) {
	p, err := newProblem(g, options)
	if err != nil {
		return nil, err
	}
	var pairs []Pair
	if labels, components := g.Components(); components == 1 {
		pairs, err = connected(p)
	} else {
		pairs, err = p.byComponent(labels, components, connected)
	}
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(pairs, func(a, b Pair) int { return cmp.Compare(a.Value, b.Value) })
	p.progress(1)
	return pairs[:p.count], nil
}
