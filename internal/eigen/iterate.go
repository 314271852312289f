package eigen

import (
	"cmp"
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
	// tiny stands in for a value that rounding has made zero or negative.
	tiny = 1e-100
	// patience is the number of iterations allowed without any improvement.
	patience = 200
	// mildLoss is the cancellation of ordinary steps, which does not compound.
	mildLoss = 30
	// leak is the share of the last wanted vector that a step's rounding can
	// mix into the earlier ones. It matters where their values are far smaller.
	leak = 1e-10
)

var errUnresolved = fmt.Errorf("%w: the edge weights span more than a float64 can resolve", ErrNotConverged)

// iteration is the state of LOBPCG.
type iteration struct {
	*subspace
	Options
	factor factor
	// vertices holds the graph's number for each entry of the vectors.
	vertices  []int32
	totalMass float64
	steps     int
	// values holds the Rayleigh quotients of x, and previous those of the step
	// before.
	values, previous []vec.Quad
	// grams projects the problem on all panels. Between steps it holds the
	// products of p with itself, which follow from the step before.
	grams pencil
}

func newIteration(s *subspace, f factor, vertices []int32, options Options) *iteration {
	return &iteration{
		subspace: s, Options: options, factor: f, vertices: vertices, totalMass: floats.Sum(s.mass),
		values: make([]vec.Quad, len(s.x)), previous: make([]vec.Quad, len(s.x)), grams: newPencil(4 * len(s.panels)),
	}
}

func (it *iteration) run(ctx context.Context) error {
	// The first step only turns the start into Ritz vectors.
	it.residuals(ctx, it.values)
	leastExcess, leastTrace, improved, done := math.Inf(1), math.Inf(1), 0, 0.0
	for ctx.Err() == nil {
		if err := it.step(ctx); err != nil {
			return err
		}
		excess, trace, err := it.measure(it.residuals(ctx, it.values))
		if err := cmp.Or(ctx.Err(), err); err != nil || excess <= 1 {
			return err
		}
		if excess < leastExcess || trace < (1-settled)*leastTrace {
			leastExcess, leastTrace, improved = min(leastExcess, excess), min(leastTrace, trace), it.steps
		}
		if it.steps >= it.MaxIterations || it.steps > improved+patience {
			return fmt.Errorf("%w: after %d iterations the residual is %.3g times the tolerance", ErrNotConverged, it.steps, excess)
		}
		if it.Progress != nil {
			done = max(done, 1-math.Log(excess)/math.Log(100/it.Tolerance))
			it.Progress(done)
		}
		it.precondition(ctx, it.w)
		it.projectCorrections(ctx)
		it.steps++
	}
	return ctx.Err()
}

func (it *iteration) precondition(ctx context.Context, panels []panel) {
	for _, x := range panels {
		if ctx.Err() == nil {
			it.factor.solve(x, it.threads)
		}
	}
	it.center(ctx, panels, it.totalMass)
}

// step moves x to the best vectors in the span of all panels.
func (it *iteration) step(ctx context.Context) error {
	it.collect(it.grams)
	width, last := 4*len(it.x), it.Count-1
	best := it.grams.lowest(width, max(it.grams.stiffness.At(last, last)/it.grams.mass.At(last, last), rounding*rounding))
	if best == nil || floats.Norm(best.RawRowView(last), 1) == 0 {
		return errUnresolved
	}
	it.advance(ctx, toBlocks(best))
	copy(it.previous, it.values)
	for k := range width {
		it.values[k/4][k%4] = max(mat.Inner(best.RowView(k), it.grams.stiffness, best.RowView(k)), tiny)
		clear(best.RawRowView(k)[:width])
	}
	if !it.carrySteps(best) {
		it.center(ctx, it.x, it.totalMass)
		it.center(ctx, it.p, it.totalMass)
		it.projectSteps(ctx)
	}
	return nil
}

// carrySteps empties grams but for the products of the new p with itself, which
// it derives from the combinations that made p. That saves a sparse product.
// If the combinations cancel, so that those products and the centering of the
// vectors have lost digits, it keeps nothing and reports false.
func (it *iteration) carrySteps(combinations *mat.Dense) bool {
	width, _ := combinations.Dims()
	old, steps, accurate := it.grams, it.grams.restrict(combinations), true
	for k := range width {
		var stiffness, mass float64
		for i, c := range combinations.RawRowView(k) {
			stiffness += c * c * old.stiffness.At(i, i)
			mass += c * c * old.mass.At(i, i)
		}
		accurate = accurate && stiffness <= mildLoss*steps.stiffness.At(k, k) && mass <= mildLoss*steps.mass.At(k, k)
	}
	old.stiffness.Zero()
	old.mass.Zero()
	if !accurate {
		return false
	}
	for k := range width {
		copy(old.stiffness.RawRowView(2*width + k)[2*width:], steps.stiffness.RawRowView(k))
		copy(old.mass.RawRowView(2*width + k)[2*width:], steps.mass.RawRowView(k))
	}
	return true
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

// measure returns the largest ratio of a wanted residual to its bound, and the
// sum of the wanted values.
//
// The bound gives way to the rounding floor only once the value stands still.
// Under very heavy edges that floor is higher than the eigenvalue itself, and
// would let any vector pass.
func (it *iteration) measure(squares []vec.Quad) (excess, trace float64, err error) {
	for k := range it.Count {
		value, residual := it.values[k/4][k%4], math.Sqrt(squares[k/4][k%4])
		// The margin covers the rounding of the caller's own residual.
		bound := 0.98 * it.Tolerance * value
		change := math.Abs(it.previous[k/4][k%4] - value)
		if residual > bound && (change < settled*value || value < leak) {
			residualFloor, valueFloor := it.floors(k)
			if change < settled*value+valueFloor {
				if value < 1e4*valueFloor {
					return 0, 0, errUnresolved
				}
				bound = max(bound, residualFloor)
			}
		}
		excess, trace = max(excess, residual/bound), trace+value
	}
	return excess, trace, nil
}

// floors returns what rounding can add to the residual of vector k and to its
// value.
func (it *iteration) floors(k int) (residual, value float64) {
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
		noise := rounding * it.x[k/4][v][k%4]
		residual += degree * noise * degree * noise / mass
		value += degree * noise * noise
	}
	last := it.values[(it.Count-1)/4][(it.Count-1)%4]
	return math.Sqrt(residual) + leak*(last-it.values[k/4][k%4]), value + leak*leak*last
}
