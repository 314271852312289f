package learn

import (
	"math"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	ops "github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/model"
	"github.com/gomlx/gomlx/ml/model/initializer"
	"github.com/gomlx/gomlx/ml/nn"
)

// classes is the number of a network's outputs: not Hamiltonian, Hamiltonian.
const classes = 2

// parameter returns a trainable variable's value in the computation of beside.
func parameter(scope *model.Scope, beside *ops.Node, name string, initial model.VariableInitializer, dimensions ...int) *ops.Node {
	shape := shapes.Make(dtypes.Float32, dimensions...)
	return scope.WithInitializer(initial).VariableWithShape(name, shape).NodeValue(beside)
}

// dense maps x [rows, inputs] to [rows, outputs], starting as PyTorch's does.
func dense(scope *model.Scope, x *ops.Node, outputs int) *ops.Node {
	inputs := x.Shape().Dim(1)
	bound := 1 / math.Sqrt(float64(inputs))
	matrix := parameter(scope, x, "weights", initializer.RandomUniformFn(scope, -bound, bound), inputs, outputs)
	return nn.Dense(x, matrix, parameter(scope, x, "bias", initializer.Zero, outputs), compute.DenseLayoutInputOutputs)
}

// crossEntropy is the mean loss of logits against one-hot labels.
func crossEntropy(logits, labels *ops.Node) *ops.Node {
	return ops.Neg(ops.ReduceAllMean(ops.ReduceSum(ops.Mul(ops.LogSoftmax(logits), labels), 1)))
}
