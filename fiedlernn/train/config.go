package train

import (
	"cmp"
	"fmt"
	"slices"

	mlx "github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/model"

	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
	"github.com/fiedlernn/fiedlernn/internal/fit"
)

// Loss measures how far an estimate is from the Fiedler vector. The target has
// length 1 and the sign that correlates with the vertex number.
type Loss string

const (
	// L1 is the mean absolute error, as in the paper.
	L1 Loss = "l1"
	// SignInvariantL1 takes, for each graph, the lesser L1 loss of the target
	// and its negative, which is a Fiedler vector too.
	SignInvariantL1 Loss = "sign-invariant-l1"
	// L2 is the mean squared error.
	L2 Loss = "l2"
	// Rayleigh is log(R(x)/λ₂), where R(x) = xᵀLx / xᵀx for the estimate less its
	// mean. The Fiedler vector minimizes it. It charges for each edge whose ends
	// differ, as a cut does, and ignores the estimate's sign, scale and offset.
	Rayleigh Loss = "rayleigh"
)

// Optimizer is an update rule, with PyTorch's defaults for all but its rate.
type Optimizer string

// The optimizers. The paper uses Adagrad.
const (
	Adagrad = Optimizer(fit.Adagrad)
	SGD     = Optimizer(fit.SGD)
	Adam    = Optimizer(fit.Adam)
)

// Schedule is how the learning rate changes from epoch to epoch.
type Schedule string

const (
	// Constant keeps the learning rate, as in the paper.
	Constant Schedule = "constant"
	// Cosine lowers it toward zero along half a cosine wave.
	Cosine Schedule = "cosine"
)

// Augmentation renumbers a training graph each time that it is used, before
// [Config.Reordering] applies.
type Augmentation string

const (
	// NoAugmentation keeps the numbering, as in the paper.
	NoAugmentation Augmentation = "none"
	// Reversal numbers the vertices backwards half of the time.
	Reversal Augmentation = "reversal"
	// Jitter is Reversal with each vertex also moved a random distance. The
	// numbering then only hints at the answer, and the edges must correct it.
	Jitter Augmentation = "jitter"
	// Shuffling numbers them at random. Before a reordering, it shows the
	// network the many orders that the method can give one graph.
	Shuffling Augmentation = "shuffling"
)

// Config holds the hyperparameters of the MLP. Start from [Paper] or [Tuned].
type Config struct {
	// Size is the number of vertices of each graph.
	Size int
	// Hidden is the width of the hidden layer.
	Hidden     int
	Activation neural.Activation
	Scaling    neural.Scaling
	// Reordering renumbers every graph before the network reads it, in training
	// and in use.
	Reordering   order.Method
	Augmentation Augmentation

	Loss         Loss
	Optimizer    Optimizer
	LearningRate float64
	Schedule     Schedule
	Epochs       int
	BatchSize    int
	// Seed fixes the initial weights, the shuffles and the augmentation.
	Seed uint64

	// CustomLoss, if set, replaces Loss. It gets estimates and targets of shape
	// [batch, Size] and the unscaled Laplacians, [batch, Size, Size], all in the
	// numbering that the network reads. It returns their mean loss, a scalar.
	CustomLoss func(estimate, target, laplacian *mlx.Node) *mlx.Node `json:"-"`
	// CustomModel, if set, replaces the MLP, and with it Hidden and Activation.
	// It maps scaled Laplacians, [batch, Size, Size], to estimates, [batch, Size],
	// with float32 variables that it creates in scope.
	CustomModel func(scope *model.Scope, laplacian *mlx.Node) *mlx.Node `json:"-"`
}

// Paper returns the published network: 16384 → 512 tanh → 128, L1 loss, Adagrad
// at 0.001. The paper gives no epochs or batch size; these are 60 and 32. This
// preset never changes.
func Paper() Config {
	return Config{
		Size: 128, Hidden: 512, Activation: neural.Tanh, Scaling: neural.Unscaled,
		Reordering: order.Natural, Augmentation: NoAugmentation,
		Loss: L1, Optimizer: Adagrad, LearningRate: 0.001, Schedule: Constant, Epochs: 60, BatchSize: 32,
	}
}

// Tuned returns settings that were chosen by their cuts on validation data: a
// quarter of the paper's width, a normalized input, the [Rayleigh] loss and
// [Jitter]. It does not reorder, so an estimate costs only the network.
func Tuned() Config {
	return Config{
		Size: 128, Hidden: 128, Activation: neural.Tanh, Scaling: neural.Normalized,
		Reordering: order.Natural, Augmentation: Jitter,
		Loss: Rayleigh, Optimizer: Adam, LearningRate: 0.001, Schedule: Cosine, Epochs: 60, BatchSize: 32,
	}
}

// Validate names the first hyperparameter that is out of range.
func (c Config) Validate() error {
	return cmp.Or(
		c.spec().Validate(),
		checkChoice("Augmentation", c.Augmentation, NoAugmentation, Reversal, Jitter, Shuffling),
		checkChoice("Loss", c.Loss, L1, SignInvariantL1, L2, Rayleigh),
		checkChoice("Optimizer", c.Optimizer, Adagrad, SGD, Adam),
		checkChoice("Schedule", c.Schedule, Constant, Cosine),
		c.fitOptions().Validate(),
	)
}

func checkChoice[T ~string](field string, value T, choices ...T) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("bad %s %q: it must be one of %q", field, value, choices)
}

// spec returns what a model file records of c.
func (c Config) spec() neural.MLPSpec {
	return neural.MLPSpec{Size: c.Size, Hidden: c.Hidden, Activation: c.Activation, Scaling: c.Scaling, Reordering: c.Reordering}
}

func (c Config) fitOptions() fit.Options {
	options := fit.Options{Epochs: c.Epochs, BatchSize: c.BatchSize, Optimizer: fit.Optimizer(c.Optimizer), LearningRate: c.LearningRate, Seed: c.Seed}
	if c.Schedule == Cosine {
		options.Schedule = fit.Cosine
	}
	return options
}
