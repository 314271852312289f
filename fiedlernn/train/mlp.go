package train

import (
	"fmt"
	"iter"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	mlx "github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/model"
	"github.com/gomlx/gomlx/support/exceptions"

	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/internal/weights"
)

// The published first layer has rows W[i,j] and W[j,i] for the two equal entries
// of a symmetric matrix. They act only through their sum, get the same gradient
// and so take the same step. Training that sum at twice the learning rate is
// therefore the same mathematics, for every optimizer here, at half the work.
const (
	diagonalVariable = "diagonal"
	pairsPrefix      = "pairs"
	biasVariable     = "bias"
	outputVariable   = "output"
)

func foldedRate(variable string) float64 {
	if strings.HasPrefix(variable, pairsPrefix) {
		return 2
	}
	return 1
}

// blockWeights is the size of the variables into which the first layer is cut.
// The CPU backend does not fuse the passes of an optimizer step, so each block
// must be small enough to stay in a core's cache from the first to the last.
const blockWeights = 1 << 16

// block is the rows [lo, hi) of the folded first layer.
type block struct {
	name   string
	lo, hi int
}

func inputBlocks(spec neural.MLPSpec) iter.Seq[block] {
	return func(yield func(block) bool) {
		rows := max(blockWeights/spec.Hidden, 16)
		for b := (block{diagonalVariable, 0, spec.Size}); b.lo < spec.Inputs() && yield(b); {
			b = block{fmt.Sprintf("%s%06d", pairsPrefix, b.hi), b.hi, min(b.hi+rows, spec.Inputs())}
		}
	}
}

// estimate is the model: it maps the first input to [batch, Size].
func (c Config) estimate(scope *model.Scope, inputs []*mlx.Node) *mlx.Node {
	if c.CustomModel == nil {
		return mlpGraph(scope, c.spec(), inputs[0])
	}
	estimate := c.CustomModel(scope, inputs[0])
	want := shapes.Make(dtypes.Float32, inputs[0].Shape().Dim(0), c.Size)
	if estimate == nil {
		exceptions.Panicf("bad CustomModel: it returns nil, expected the shape %s", want)
	}
	if !estimate.Shape().Equal(want) {
		exceptions.Panicf("bad CustomModel: it returns the shape %s, expected %s", estimate.Shape(), want)
	}
	return estimate
}

// mlpGraph maps folded Laplacians, [batch, Inputs], to [batch, Size].
func mlpGraph(scope *model.Scope, spec neural.MLPSpec, folded *mlx.Node) *mlx.Node {
	folded.AssertDims(-1, spec.Inputs())
	variable := func(name string, dimensions ...int) *mlx.Node {
		return scope.VariableWithShape(name, shapes.Make(dtypes.Float32, dimensions...)).NodeValue(folded)
	}
	// The sums are [Hidden, batch], with the weights on the left, because any
	// other layout makes GoMLX transpose the gradient, which doubles a step's time.
	sums := mlx.ExpandAxes(variable(biasVariable, spec.Hidden), 1)
	for b := range inputBlocks(spec) {
		columns := mlx.Slice(folded, mlx.AxisRange(), mlx.AxisRange(b.lo, b.hi))
		sums = mlx.Add(sums, mlx.Einsum("hi,bi->hb", variable(b.name, spec.Hidden, b.hi-b.lo), columns))
	}
	hidden := mlx.Transpose(sums, 0, 1)
	switch spec.Activation {
	case neural.Tanh:
		hidden = mlx.Tanh(hidden)
	case neural.Sigmoid:
		hidden = mlx.Sigmoid(hidden)
	case neural.ReLU:
		hidden = mlx.MaxScalar(hidden, 0)
	}
	return mlx.MatMul(hidden, variable(outputVariable, spec.Hidden, spec.Size))
}

// loss takes the estimates, the targets and, where it needs them, the Laplacians.
func (c Config) loss(_ *model.Scope, inputs []*mlx.Node) *mlx.Node {
	estimate, target := inputs[0], inputs[1]
	switch {
	case c.CustomLoss != nil:
		loss := c.CustomLoss(estimate, target, inputs[2])
		if loss == nil || !loss.IsScalar() || loss.DType() != dtypes.Float32 {
			exceptions.Panicf("bad CustomLoss: it must return a float32 scalar, such as ReduceAllMean gives")
		}
		return loss
	case c.Loss == Rayleigh:
		return mlx.ReduceAllMean(mlx.Sub(logRayleigh(estimate, inputs[2]), logRayleigh(target, inputs[2])))
	case c.Loss == L2:
		return mlx.ReduceAllMean(mlx.Square(mlx.Sub(estimate, target)))
	case c.Loss == SignInvariantL1:
		same, opposite := mlx.Abs(mlx.Sub(estimate, target)), mlx.Abs(mlx.Add(estimate, target))
		return mlx.ReduceAllMean(mlx.Min(mlx.ReduceMean(same, 1), mlx.ReduceMean(opposite, 1)))
	}
	return mlx.ReduceAllMean(mlx.Abs(mlx.Sub(estimate, target)))
}

// logRayleigh returns the logarithm of each centered vector's Rayleigh quotient.
// The small terms keep it finite for a constant vector or a disconnected graph.
func logRayleigh(x, laplacian *mlx.Node) *mlx.Node {
	x = mlx.Sub(x, mlx.ReduceAndKeep(x, mlx.ReduceMean, 1))
	energy := mlx.ReduceSum(mlx.Mul(x, mlx.Einsum("bj,bij->bi", x, laplacian)), 1)
	quotient := mlx.Div(energy, mlx.AddScalar(mlx.ReduceSum(mlx.Square(x), 1), 1e-12))
	return mlx.Log(mlx.AddScalar(mlx.Abs(quotient), 1e-7))
}

// batchLoss is the loss of the inputs that [Config.batch] builds.
func (c Config) batchLoss(scope *model.Scope, inputs []*mlx.Node) *mlx.Node {
	return c.loss(scope, append([]*mlx.Node{c.estimate(scope, inputs)}, inputs[1:]...))
}

// initialWeights draws as PyTorch's Linear does: uniformly within ±1/√inputs. A
// folded row is the sum of two draws.
func initialWeights(spec neural.MLPSpec, seed uint64) neural.MLPWeights {
	const stream = 1 << 63 // far from those of the steps and the epochs
	source := rand.NewPCG(seed, stream)
	fill := func(values []float32, inputs int, folded bool) []float32 {
		unit := float32(1 / math.Sqrt(float64(inputs)) / (1 << 31))
		for i := range values {
			bits := source.Uint64()
			values[i] = float32(int32(bits)) * unit
			if folded {
				values[i] += float32(int32(bits>>32)) * unit
			}
		}
		return values
	}
	entries, input := spec.Size*spec.Size, make([]float32, spec.Inputs()*spec.Hidden)
	fill(input[:spec.Size*spec.Hidden], entries, false)
	fill(input[spec.Size*spec.Hidden:], entries, true)
	return neural.MLPWeights{
		Input:  input,
		Bias:   fill(make([]float32, spec.Hidden), entries, false),
		Output: fill(make([]float32, spec.Hidden*spec.Size), spec.Hidden, false),
	}
}

// toVariables cuts w into the variables of [mlpGraph].
func toVariables(spec neural.MLPSpec, w neural.MLPWeights) weights.Set {
	set := weights.Set{
		biasVariable:   {Shape: []int{spec.Hidden}, Values: w.Bias},
		outputVariable: {Shape: []int{spec.Hidden, spec.Size}, Values: w.Output},
	}
	for b := range inputBlocks(spec) {
		values := make([]float32, (b.hi-b.lo)*spec.Hidden)
		transpose(values, w.Input[b.lo*spec.Hidden:b.hi*spec.Hidden], spec.Hidden)
		set[b.name] = weights.Tensor{Shape: []int{spec.Hidden, b.hi - b.lo}, Values: values}
	}
	return set
}

// fromVariables is the inverse of [toVariables].
func fromVariables(spec neural.MLPSpec, set weights.Set) neural.MLPWeights {
	input := make([]float32, spec.Inputs()*spec.Hidden)
	for b := range inputBlocks(spec) {
		transpose(input[b.lo*spec.Hidden:], set[b.name].Values, b.hi-b.lo)
	}
	return neural.MLPWeights{Input: input, Bias: set[biasVariable].Values, Output: set[outputVariable].Values}
}

// transpose works in strips of rows that fill a cache line of dst.
func transpose(dst, src []float32, columns int) {
	const strip = 16
	rows := len(src) / columns
	for lo := 0; lo < rows; lo += strip {
		for column := range columns {
			for row := lo; row < min(lo+strip, rows); row++ {
				dst[column*rows+row] = src[row*columns+column]
			}
		}
	}
}
