package fit

import (
	"math"
	"slices"
	"strings"

	"github.com/gomlx/gomlx/core/autodiff"
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/model"
	"github.com/gomlx/gomlx/support/exceptions"
)

// Optimizer names an update rule. Each is PyTorch's, with its default settings.
type Optimizer string

// The optimizers. AdamW applies weight decay to the weights directly; the
// others add it to the gradient.
const (
	Adagrad Optimizer = "adagrad"
	SGD     Optimizer = "sgd"
	Adam    Optimizer = "adam"
	AdamW   Optimizer = "adamw"
)

const (
	adagradEpsilon = 1e-10
	adamEpsilon    = 1e-8
	adamBeta1      = 0.9
	adamBeta2      = 0.999

	// optimizerScope holds the optimizer's state, apart from the weights.
	optimizerScope = "#optimizer/"
)

// rates are the scalars that change from step to step. They are an input of the
// step, so that no schedule makes it compile again.
type rates struct {
	learning *graph.Node
	// Adam's corrections for the bias of its two averages.
	first, second *graph.Node
}

func ratesTensor(learningRate float64, step int) *tensors.Tensor {
	return tensors.FromValue([]float32{
		float32(learningRate),
		float32(1 / (1 - math.Pow(adamBeta1, float64(step)))),
		float32(math.Sqrt(1 - math.Pow(adamBeta2, float64(step)))),
	})
}

func unpackRates(packed *graph.Node) rates {
	at := func(i int) *graph.Node { return graph.Reshape(graph.Slice(packed, graph.AxisElem(i))) }
	return rates{at(0), at(1), at(2)}
}

// stepGraph returns one training step. Its last input is a [ratesTensor], and
// its output is the loss before the update.
func stepGraph(task Task, options Options) func(*model.Scope, []*graph.Node) []*graph.Node {
	return func(scope *model.Scope, inputs []*graph.Node) []*graph.Node {
		last := len(inputs) - 1
		loss, variables, gradients := differentiate(scope, task.Loss, inputs[:last])
		if options.ClipNorm > 0 {
			clip(gradients, options.ClipNorm)
		}
		shared := unpackRates(inputs[last])
		for i, v := range variables {
			own := shared
			if task.RateFactor != nil {
				own.learning = graph.MulScalar(own.learning, task.RateFactor(nameOf(v)))
			}
			update(scope.Store(), v, gradients[i], own, options)
		}
		return []*graph.Node{loss}
	}
}

// differentiate returns the loss in training mode, the trainable variables that
// it uses and their gradients. They are sorted by name, so that sums over them
// round alike in a fresh and in a resumed run.
func differentiate(scope *model.Scope, lossOf Graph, inputs []*graph.Node) (loss *graph.Node, variables []*model.Variable, gradients []*graph.Node) {
	g := inputs[0].Graph()
	scope.SetTraining(g, true)
	if loss = lossOf(scope, inputs); loss == nil || !loss.IsScalar() {
		exceptions.Panicf("the loss must be a scalar")
	}
	for v := range scope.Store().IterVariables() {
		if v.Trainable && v.InUseByGraph(g) {
			variables = append(variables, v)
		}
	}
	if len(variables) == 0 {
		exceptions.Panicf("the model has no trainable variable")
	}
	slices.SortFunc(variables, func(a, b *model.Variable) int { return strings.Compare(a.Path(), b.Path()) })
	values := make([]*graph.Node, len(variables))
	for i, v := range variables {
		values[i] = v.NodeValue(g)
	}
	return loss, variables, autodiff.Gradient(loss, values...)
}

// clip scales the gradients down to a joint Euclidean norm of at most limit.
func clip(gradients []*graph.Node, limit float64) {
	squares := graph.ReduceAllSum(graph.Square(gradients[0]))
	for _, gradient := range gradients[1:] {
		squares = graph.Add(squares, graph.ReduceAllSum(graph.Square(gradient)))
	}
	excess := graph.MaxScalar(graph.DivScalar(graph.Sqrt(squares), limit), 1)
	for i, gradient := range gradients {
		gradients[i] = graph.Div(gradient, excess)
	}
}

// update takes one step. Each old value is the right operand of its last
// operation, because the CPU backend then works in place and copies nothing.
func update(store *model.Store, v *model.Variable, gradient *graph.Node, r rates, options Options) {
	value := v.NodeValue(gradient)
	// accumulate keeps a running state that starts at zero.
	accumulate := func(name string, next func(old *graph.Node) *graph.Node) *graph.Node {
		state := store.VariableWithShape(optimizerScope+nameOf(v)+"/"+name, v.Shape(), graph.Zeros).SetTrainable(false)
		state.SetNodeValue(next(state.NodeValue(gradient)))
		return state.NodeValue(gradient)
	}
	average := func(name string, beta float64, sample *graph.Node) *graph.Node {
		return accumulate(name, func(old *graph.Node) *graph.Node {
			return graph.Add(graph.MulScalar(sample, 1-beta), graph.MulScalar(old, beta))
		})
	}
	if decay := options.WeightDecay; decay > 0 && options.Optimizer == AdamW {
		value = graph.Mul(value, graph.OneMinus(graph.MulScalar(r.learning, decay)))
	} else if decay > 0 {
		gradient = graph.Add(gradient, graph.MulScalar(value, decay))
	}
	direction, rate := gradient, r.learning
	switch options.Optimizer {
	case Adagrad:
		squares := accumulate("squares", func(old *graph.Node) *graph.Node { return graph.Add(graph.Square(gradient), old) })
		direction = graph.Div(gradient, graph.AddScalar(graph.Sqrt(squares), adagradEpsilon))
	case Adam, AdamW:
		// The corrections go into the scalars, which saves two passes over the tensor.
		mean, squares := average("mean", adamBeta1, gradient), average("squares", adamBeta2, graph.Square(gradient))
		direction = graph.Div(mean, graph.Add(graph.Sqrt(squares), graph.MulScalar(r.second, adamEpsilon)))
		rate = graph.Mul(rate, graph.Mul(r.first, r.second))
	}
	v.SetNodeValue(graph.Add(graph.Mul(direction, graph.Neg(rate)), value))
}
