package learn

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	ops "github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/model"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/fit"
	"github.com/fiedlernn/fiedlernn/vnsolver"
)

// The measures that validation hands to the training loop.
const measureAUC, measureAccuracy, measureF1 = "auc", "accuracy", "f1"

// predictionBatch divides the protocol's set sizes, so one shape is compiled.
const predictionBatch = 20

func (c Config) logits(scope *model.Scope, inputs []*ops.Node) *ops.Node {
	if c.Method == MethodResNet {
		return c.ResNet.logits(scope, inputs[0])
	}
	return c.Graphormer.logits(scope, inputs[0], inputs[1])
}

// loss takes the labels as its last input.
func (c Config) loss(scope *model.Scope, inputs []*ops.Node) *ops.Node {
	return crossEntropy(c.logits(scope, inputs), inputs[len(inputs)-1])
}

// newTask prepares the training of m, with validation after each epoch.
func newTask(ctx context.Context, m *fit.Model, config Config, split vnsolver.Split) (fit.Task, error) {
	train, err := newInputs(ctx, config, graphsOf(split.Train))
	if err != nil {
		return fit.Task{}, err
	}
	validation, err := newInputs(ctx, config, graphsOf(split.Validation))
	if err != nil {
		return fit.Task{}, err
	}
	forward := m.Compile(config.logits)
	seen := vnsolver.Dataset{Examples: slices.Concat(split.Train, split.Validation)}
	return fit.Task{
		Examples: len(split.Train),
		Identity: fmt.Sprintf("%v %v %v %v %s", config.ResNet.Blocks, config.Model(), config.Layout, config.Style, seen.Hash()),
		Loss:     config.loss,
		Batch: func(numbers []int, _ *rand.Rand) ([]*tensors.Tensor, error) {
			batch, err := train.batch(numbers)
			return append(batch, oneHot(split.Train, numbers)), err
		},
		Validate: func() (map[string]float64, error) {
			probabilities, err := predict(ctx, forward, validation)
			if err != nil {
				return nil, err
			}
			s := score(split.Validation, probabilities, likelier)
			return map[string]float64{measureAUC: s.AUC, measureAccuracy: s.Accuracy, measureF1: s.F1}, nil
		},
	}, nil
}

func (c *Classifier) trainNetwork(ctx context.Context, split vnsolver.Split, options Options) error {
	settings, err := c.Config.fitOptions()
	if err != nil {
		return err
	}
	m, err := fit.NewModel()
	if err != nil {
		return err
	}
	defer m.Close()
	task, err := newTask(ctx, m, c.Config, split)
	if err != nil {
		return err
	}
	settings.Checkpoint = options.Checkpoint
	settings.Progress = func(e fit.Epoch) {
		epoch := Epoch{e.Number, e.Loss, Scores{e.Measures[measureAUC], e.Measures[measureAccuracy], e.Measures[measureF1]}}
		c.History = append(c.History, epoch)
		if options.Progress != nil {
			options.Progress(epoch)
		}
	}
	result, err := fit.Run(ctx, m, task, settings)
	if err != nil {
		return err
	}
	c.Best, c.Device = result.Best, m.Device.String()
	c.weights, err = m.Weights()
	return err
}

func (c *Classifier) networkProbabilities(ctx context.Context, graphs []*graph.Graph) ([]float64, error) {
	in, err := newInputs(ctx, c.Config, graphs)
	if err != nil {
		return nil, err
	}
	m, err := fit.NewModel()
	if err != nil {
		return nil, err
	}
	defer m.Close()
	if err := m.SetWeights(c.weights); err != nil {
		return nil, err
	}
	probabilities, err := predict(ctx, m.Compile(c.Config.logits), in)
	if err != nil {
		return nil, err
	}
	// GoMLX fills in any variable that it is not given with random values.
	used, err := m.Weights()
	if err == nil && len(used) != len(c.weights) {
		err = fmt.Errorf("the classifier lacks %d of the tensors of a %s", len(used)-len(c.weights), c.Config.Model())
	}
	return probabilities, err
}

func predict(ctx context.Context, forward fit.Function, in *inputs) ([]float64, error) {
	numbers := make([]int, len(in.graphs))
	for i := range numbers {
		numbers[i] = i
	}
	var probabilities []float64
	for chunk := range slices.Chunk(numbers, predictionBatch) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		batch, err := in.batch(chunk)
		if err != nil {
			return nil, err
		}
		logits, err := forward(ctx, batch...)
		if err != nil {
			return nil, err
		}
		for pair := range slices.Chunk(logits.Values, classes) {
			probabilities = append(probabilities, sigmoid(float64(pair[1]-pair[0])))
		}
	}
	return probabilities, nil
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
