package eigen

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/fiedlernn/fiedlernn/internal/vec"
)

const (
	// rounding times ‖Dx‖ is the residual that rounding x to float64 can cause.
	rounding = 4 * 0x1p-52
	// settled is the relative change below which an eigenvalue stands still.
	settled = 1e-11
	// patience is the number of iterations allowed without any improvement.
	patience = 200
)

// iteration is the state of LOBPCG.
type iteration struct {
	*subspace
	Options
	factor    *factor
	totalMass float64
	steps     int
	// values holds the Rayleigh quotients of x, and previous those of the step
	// before.
	values, previous []vec.Quad
	// grams projects the problem on all panels. Between steps it holds the
	// products of p with itself, which follow from the step before.
	grams pencil
}

func newIteration(s *subspace, f *factor, options Options) *iteration {
	return &iteration{
		subspace: s, Options: options, factor: f, totalMass: floats.Sum(s.mass),
		values: make([]vec.Quad, len(s.x)), previous: make([]vec.Quad, len(s.x)), grams: newPencil(4 * len(s.panels)),
	}
}

func (it *iteration) run(ctx context.Context) error {
	// The first step only turns the start into Ritz vectors.
	it.residuals(ctx, it.values)
	best, improved, done := math.Inf(1), 0, 0.0
	for it.step(ctx) && ctx.Err() == nil {
		excess, moving := it.measure(it.residuals(ctx, it.values))
		if ctx.Err() != nil || excess <= 1 {
			return ctx.Err()
		}
		if excess < best || moving {
			best, improved = min(best, excess), it.steps
		}
		if it.steps >= it.MaxIterations || it.steps > improved+patience {
			return fmt.Errorf("%w: after %d iterations the residual is %.3g times the tolerance", ErrNotConverged, it.steps, excess)
		}
		if it.Progress != nil {
			done = max(done, 1-math.Log(excess)/math.Log(max(100/it.Tolerance, 2)))
			it.Progress(done)
		}
		it.precondition(ctx, it.w)
		it.projectCorrections(ctx)
		it.steps++
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return fmt.Errorf("%w: the edge weights span more than a float64 can resolve", ErrNotConverged)
}

func (it *iteration) precondition(ctx context.Context, panels []panel) {
	for _, x := range panels {
		if ctx.Err() == nil {
			it.factor.solve(x, it.threads)
		}
	}
	it.center(ctx, panels, it.totalMass)
}

// step moves x to the best vectors in the span of all panels. It reports
// whether there are enough of them.
func (it *iteration) step(ctx context.Context) bool {
	it.collect(it.grams)
	width, last := 4*len(it.x), it.Count-1
	best := it.grams.lowest(width, it.grams.stiffness.At(last, last)/it.grams.mass.At(last, last))
	if best == nil {
		return false
	}
	it.advance(ctx, toBlocks(best))
	copy(it.previous, it.values)
	for k := range width {
		it.values[k/4][k%4] = mat.Inner(best.RowView(k), it.grams.stiffness, best.RowView(k))
		clear(best.RawRowView(k)[:width])
	}
	steps := it.grams.restrict(best)
	it.grams.stiffness.Zero()
	it.grams.mass.Zero()
	for k := range width {
		copy(it.grams.stiffness.RawRowView(2*width + k)[2*width:], steps.stiffness.RawRowView(k))
		copy(it.grams.mass.RawRowView(2*width + k)[2*width:], steps.mass.RawRowView(k))
	}
	return it.values[last/4][last%4] > 0
}

// toBlocks cuts combinations, given as rows, into the form of [subspace.advance].
func toBlocks(combinations *mat.Dense) [][]vec.Block {
	rows, columns := combinations.Dims()
	blocks := make([][]vec.Block, rows/4)
	for j := range blocks {
		blocks[j] = make([]vec.Block, columns/4)
	}
	for k := range rows {
		for i, coefficient := range combinations.RawRowView(k) {
			blocks[k/4][i/4][i%4][k%4] = coefficient
		}
	}
	return blocks
}

// measure returns the largest ratio of a wanted residual to its bound, and
// whether a wanted value still moves.
//
// The bound gives way to the rounding floor only once the value stands still.
// Under very heavy edges that floor is higher than the eigenvalue itself, and
// would let any vector pass.
func (it *iteration) measure(squares []vec.Quad) (excess float64, moving bool) {
	for k := range it.Count {
		value, residual := it.values[k/4][k%4], math.Sqrt(squares[k/4][k%4])
		// The margin covers the rounding of the caller's own residual.
		bound := 0.98 * it.Tolerance * value
		change := (it.previous[k/4][k%4] - value) / value
		if residual > bound && math.Abs(change) < settled {
			bound = max(bound, it.floor(k))
		}
		excess, moving = max(excess, residual/bound), moving || change > settled
	}
	return excess, moving
}

func (it *iteration) floor(k int) float64 {
	var sum float64
	a := &it.adjacency
	for v, mass := range it.mass {
		var degree float64
		for group := a.Offsets[v]; group < a.Offsets[v+1]; group++ {
			if len(a.Weights) > 0 {
				degree += floats.Sum(a.Weights[group][:])
			} else {
				degree += 4 // padding and all: it need not be exact
			}
		}
		entry := degree * it.x[k/4][v][k%4]
		sum += entry * entry / mass
	}
	return rounding * math.Sqrt(sum)
}
