package train

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/model"

	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/internal/fit"
	"github.com/fiedlernn/fiedlernn/internal/graphnet"
)

// NetworkConfig describes a training run of the graph network. It needs no
// data: the graphs are generated, and the losses take no labels.
type NetworkConfig struct {
	// Layers is the depth of the head that looks for a cut.
	Layers int
	// Graphs is the number of training graphs, and Validation that of the
	// others on which each epoch is measured.
	Graphs, Validation int
	Epochs, BatchSize  int
	// LearningRate is Adam's first, from which it falls along a cosine.
	LearningRate float64
	Seed         uint64
}

// maxNetworkGraphs keeps the graphs within a few gigabytes.
const maxNetworkGraphs = 100_000

// NetworkRecipe returns the settings that made the built-in network.
func NetworkRecipe() NetworkConfig {
	return NetworkConfig{Layers: 6, Graphs: 8192, Validation: 600, Epochs: 12, BatchSize: 16, LearningRate: 0.01}
}

// Validate names the first setting that is out of range.
func (c NetworkConfig) Validate() error {
	switch {
	case c.Layers < 1 || c.Layers > graphnet.MaxLayers:
		return fmt.Errorf("bad Layers %d: it must be from 1 to %d", c.Layers, graphnet.MaxLayers)
	case c.Graphs < 1 || c.Graphs > maxNetworkGraphs:
		return fmt.Errorf("bad Graphs %d: it must be from 1 to %d", c.Graphs, maxNetworkGraphs)
	case c.Validation < 1 || c.Validation > maxNetworkGraphs:
		return fmt.Errorf("bad Validation %d: it must be from 1 to %d", c.Validation, maxNetworkGraphs)
	}
	return c.fitOptions().Validate()
}

func (c NetworkConfig) fitOptions() fit.Options {
	return fit.Options{Epochs: c.Epochs, BatchSize: c.BatchSize, Optimizer: fit.Adam, LearningRate: c.LearningRate, Schedule: fit.Cosine, ClipNorm: 1, Seed: c.Seed}
}

// NetworkEpoch is the record of one pass over the training graphs.
type NetworkEpoch struct {
	// Number counts from 1.
	Number int
	Loss   float64
	// CutRatio is the cut without FM over that of exact spectral bisection,
	// and RayleighRatio the estimate's Rayleigh quotient over λ₂. Both are
	// geometric means over the validation graphs.
	CutRatio, RayleighRatio float64
	// Seconds is the time in training steps.
	Seconds float64
}

// NetworkOptions are the settings of [FitNetwork] that do not change its result.
type NetworkOptions struct {
	// Checkpoint, if set, names a file that the run saves to and resumes from.
	Checkpoint string
	// Progress, if set, is called after each epoch.
	Progress func(NetworkEpoch)
	// Step, if set, is called after each batch.
	Step func(done, total int)
}

// FitNetwork trains the graph network.
func FitNetwork(ctx context.Context, config NetworkConfig, options NetworkOptions) (*neural.Network, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	m, err := fit.NewModel()
	if err != nil {
		return nil, err
	}
	defer m.Close()
	if err := m.SetWeights(graphnet.Untrained(config.Layers).Tensors()); err != nil {
		return nil, err
	}
	task, err := networkTask(ctx, m, config)
	if err != nil {
		return nil, err
	}
	settings := config.fitOptions()
	settings.Checkpoint, settings.Step = options.Checkpoint, options.Step
	if options.Progress != nil {
		settings.Progress = func(e fit.Epoch) {
			options.Progress(NetworkEpoch{e.Number, e.Loss, e.Measures["cut"], e.Measures["rayleigh"], e.Seconds})
		}
	}
	if _, err := fit.Run(ctx, m, task, settings); err != nil {
		return nil, err
	}
	return exportNetwork(m, config.Layers)
}

func networkTask(ctx context.Context, m *fit.Model, config NetworkConfig) (fit.Task, error) {
	examples, err := networkExamples(ctx, config.Graphs, config.Seed)
	if err != nil {
		return fit.Task{}, err
	}
	yardsticks, err := networkYardsticks(ctx, config.Validation)
	return fit.Task{
		Examples: len(examples),
		Batch: func(numbers []int, _ *rand.Rand) ([]*tensors.Tensor, error) {
			batch := make([]networkExample, len(numbers))
			for i, number := range numbers {
				batch[i] = examples[number]
			}
			return networkTensors(batch), nil
		},
		Loss: networkLoss(config.Layers),
		Validate: func() (map[string]float64, error) {
			network, err := exportNetwork(m, config.Layers)
			if err != nil {
				return nil, err
			}
			cut, rayleigh, err := measureNetwork(ctx, network, yardsticks)
			return map[string]float64{"cut": cut, "rayleigh": rayleigh}, err
		},
		Identity: fmt.Sprintf("graph network %+v", config),
	}, err
}

func networkLoss(layers int) fit.Graph {
	return func(scope *model.Scope, inputs []*graph.Node) *graph.Node {
		return newNetworkGraph(scope, inputs).loss(layers)
	}
}

// exportNetwork copies the weights as they are into a network for inference.
func exportNetwork(m *fit.Model, layers int) (*neural.Network, error) {
	set, err := m.Weights()
	if err != nil {
		return nil, err
	}
	trained := graphnet.Untrained(layers)
	if err := trained.SetTensors(set); err != nil {
		return nil, fmt.Errorf("%w: %w", fit.ErrDiverged, err)
	}
	var file bytes.Buffer
	if err := trained.Encode(&file); err != nil {
		return nil, err
	}
	return neural.ReadNetwork(&file)
}
