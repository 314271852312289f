// Package eigen finds the lowest eigenvectors of the Laplacian of a large
// connected graph. It runs LOBPCG (Knyazev) on blocks of four vectors, from the
// graph network's estimate, preconditioned by a multilevel approximate
// Cholesky factorization.
package eigen

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/graphnet"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// ErrNotConverged is wrapped by the error of an iteration that gave up.
var ErrNotConverged = errors.New("the eigensolver did not converge")

// Options describe the wanted eigenvectors. All numbers must be positive.
type Options struct {
	Count         int
	Tolerance     float64
	MaxIterations int
	// RandomStart does without the network's estimate.
	RandomStart bool
	Threads     int
	// Progress, if set, hears the share of the work that is done.
	Progress func(done float64)
}

// Lowest returns the first eigenvectors of Lx = λMx beside the constant one,
// where M holds the given positive masses, and the number of iterations.
func Lowest(ctx context.Context, g *csr.Graph[float64], mass []float64, options Options) (vectors [][]float64, iterations int, err error) {
	if slices.Min(mass) < 1e4*lightest*slices.Max(mass) {
		return nil, 0, errUnresolved
	}
	scale := 1.0
	if len(g.EdgeWeights) > 0 {
		scale = unitScale(g.EdgeWeights)
	}
	begun, err := reduceBands(ctx, g, scale, options.Threads)
	if err != nil {
		return nil, 0, err
	}
	// The network runs beside the part of the set-up that takes one thread.
	var it *iteration
	var estimate []vec.Row
	var errs [2]error
	parallel.Each(options.Threads, 2, func(_, job int) {
		if job == 0 {
			it, errs[0] = setUp(ctx, begun, mass, options)
		} else if !options.RandomStart {
			network := graphnet.Workspace[float64]{Hasty: true}
			estimate, errs[1] = network.Estimate(ctx, g, mass)
		}
	})
	if err := cmp.Or(errs[:]...); err != nil {
		return nil, 0, err
	}
	it.start(ctx, estimate)
	if err := it.run(ctx); err != nil {
		return nil, it.steps, err
	}
	for k := range options.Count {
		x := make([]float64, len(mass))
		for i, v := range it.vertices {
			x[v] = it.x[k/4][i][k%4]
		}
		vectors = append(vectors, x)
	}
	return vectors, it.steps, nil
}

func setUp(ctx context.Context, begun *factorization, mass []float64, options Options) (*iteration, error) {
	f, err := begun.finish(ctx)
	if err != nil {
		return nil, err
	}
	scale, ordered := unitScale(mass), make([]float64, len(mass))
	for i, v := range begun.visited {
		ordered[i] = scale * mass[v]
	}
	if options.Count > 1 {
		f.temper(ordered, options.Count)
	}
	// At least one vector beyond the wanted ones keeps the next eigenvalue
	// from slowing them down or standing in for them.
	space := newSubspace(begun.adjacency(), ordered, options.Count/4+1, options.Threads)
	return newIteration(space, f, begun.visited, options), nil
}

// unitScale is the power of two that brings the largest value to between 1 and
// 2, or as near as a float64 allows.
func unitScale(values []float64) float64 {
	return math.Ldexp(1, min(-math.Ilogb(slices.Max(values)), 1000))
}

// startNoise is the length of the noise that is added to an estimate.
const startNoise = 0.05

// start fills x with the estimate plus noise. An estimate can miss the Fiedler
// vector altogether, and the iteration would then settle on a later one. Noise
// that has been through the preconditioner is rich in all low eigenvectors.
func (it *iteration) start(ctx context.Context, estimate []vec.Row) {
	random := rand.NewPCG(3, 4)
	for _, x := range it.x {
		for i, mass := range it.mass {
			bits, size := random.Uint64(), math.Sqrt(mass)
			x[i] = vec.Quad{size * float64(int16(bits)), size * float64(int16(bits>>16)), size * float64(int16(bits>>32)), size * float64(int16(bits>>48))}
		}
	}
	it.precondition(ctx, it.x)
	for j, x := range it.x[:min(len(it.x), vec.Lanes/4)] {
		if estimate == nil {
			return
		}
		var scale vec.Quad
		for i, mass := range it.mass {
			for lane, entry := range &x[i] {
				scale[lane] += mass * entry * entry
			}
		}
		for lane, square := range scale {
			scale[lane] = startNoise * math.Sqrt(it.totalMass/max(square, math.SmallestNonzeroFloat64))
		}
		for i, v := range it.vertices {
			for lane := range scale {
				x[i][lane] = scale[lane]*x[i][lane] + float64(estimate[v][4*j+lane])
			}
		}
	}
	it.center(ctx, it.x, it.totalMass)
}
