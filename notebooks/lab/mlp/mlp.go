// Package mlp puts the paper's network into the lab: its corpus and presets at
// the notebooks' current size, and its cached training runs.
package mlp

import (
	"context"
	"errors"
	"os"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/fiedlernn/train"
	"github.com/fiedlernn/fiedlernn/notebooks/lab"
)

// ModelFile is the name of a finished run's weights. A run with a custom model
// has none.
const ModelFile = "model.safetensors"

// The curves and results of a run. A cut ratio is the geometric mean of a bisection's cut
// over the exact spectral cut, before any refinement.
const (
	TrainingLoss   = "training loss"
	ValidationLoss = "validation loss"
	CutRatio       = "validation cut ratio"
	TestCutRatio   = "test cut ratio"

	// ByIndex is the cut ratio with no network: the first half of the vertices
	// against the rest. ByNewIndex is the same after the run's reordering.
	ByIndex    = "by index"
	ByNewIndex = "by index, reordered"
)

// Trainer trains the network on a split. Its runs' results are on the validation
// graphs, which are the ones to choose settings by. [Test] gives the others.
var Trainer = lab.Trainer[train.Config, datasets.Split]{
	Name:  "mlp",
	Train: fit,
	Charts: []lab.Chart{
		{Y: "Loss", Metrics: []string{TrainingLoss, ValidationLoss}, LogY: true},
		{Y: "Cut ÷ spectral cut", Metrics: []string{CutRatio}},
	},
}

// Paper returns [train.Paper], shrunk when the notebooks run at small size.
func Paper() train.Config { return sized(train.Paper()) }

// Tuned returns [train.Tuned], shrunk when the notebooks run at small size.
func Tuned() train.Config { return sized(train.Tuned()) }

func sized(config train.Config) train.Config {
	if lab.Small() {
		config.Hidden, config.Epochs = 16, 2
	}
	return config
}

// Model returns the network trained with config on split, from the cache if it
// is there.
func Model(ctx context.Context, config train.Config, split datasets.Split) (*neural.MLP, error) {
	run, err := Trainer.Run(ctx, config, split)
	if err != nil {
		return nil, err
	}
	return Load(run)
}

// Load returns the network of a finished run.
func Load(run *lab.Run) (*neural.MLP, error) {
	model, err := neural.LoadMLP(run.Path(ModelFile))
	if errors.Is(err, os.ErrNotExist) {
		return nil, errors.New("the run has no weights: it is unfinished, diverged or deleted, or its model is a custom one")
	}
	return model, err
}
