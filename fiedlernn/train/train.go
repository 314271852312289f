// Package train trains the project's networks in GoMLX, on an NVIDIA GPU when
// there is one and otherwise on the CPU.
//
// [Fit] trains the MLP of "Neural Acceleration for Graph Partitioning", or a
// model or loss of the caller's own, from a [Config]. The result runs without
// GoMLX as a [neural.MLP], or in batches on the device through a [Predictor].
// [FitNetwork] trains the graph network, on graphs that it generates.
package train

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/gomlx/core/tensors"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/internal/device"
	"github.com/fiedlernn/fiedlernn/internal/fit"
	"github.com/fiedlernn/fiedlernn/internal/weights"
)

// ErrDiverged is wrapped by the error of a run whose loss became infinite, NaN,
// or a hundred times what it was at the start.
var ErrDiverged = fit.ErrDiverged

// Options are the parts of a run that do not change its result.
type Options struct {
	// Checkpoint, if set, names a file that the run resumes from if it exists.
	// It is written every ten seconds, on cancellation and at the end. A resumed
	// run gives the same weights as an uninterrupted one, and may have more
	// epochs. The checkpoint of any other run is refused.
	Checkpoint string
	// Progress, if set, is called after each epoch, and first for each epoch
	// that the checkpoint holds.
	Progress func(Epoch)
	// Step, if set, is called after each batch with the number of batches done
	// and planned.
	Step func(done, total int)
}

// Epoch is the record of one pass over the training set.
type Epoch struct {
	// Number counts from 1.
	Number int
	// Loss is the mean over the training set, taken as the weights changed.
	Loss float64
	// ValidationLoss is the loss on the validation set after the epoch, and
	// CutRatio is [Score.Model] there. Both are NaN if that set is empty.
	ValidationLoss, CutRatio float64
	// Seconds is the time in training steps, without validation.
	Seconds float64
}

// String gives the record as a line of a log.
func (e Epoch) String() string {
	return fmt.Sprintf("epoch %d: loss %.4g, validation loss %.4g, cut ratio %.3f", e.Number, e.Loss, e.ValidationLoss, e.CutRatio)
}

// Run is a finished training run.
type Run struct {
	Config  Config
	History []Epoch
	// Device says what computed it.
	Device string
	// Model holds the weights of the last epoch. It is nil for a
	// [Config.CustomModel], which only GoMLX can run.
	Model *neural.MLP

	variables weights.Set
}

// Device names where training and batched inference run: the GoMLX backend in
// the environment variable GOMLX_BACKEND, else an NVIDIA GPU, else the CPU.
func Device() (string, error) {
	d, err := device.Default()
	if err != nil {
		return "", err
	}
	return d.String(), nil
}

// Fit trains on split.Train and measures each epoch on split.Validation. It
// never reads split.Test. It stops within a second of a cancellation.
func Fit(ctx context.Context, split datasets.Split, config Config, options Options) (*Run, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	var initial weights.Set
	if config.CustomModel == nil {
		initial = toVariables(config.spec(), initialWeights(config.spec(), config.Seed))
	}
	return fitFrom(ctx, split, config, options, initial)
}

func fitFrom(ctx context.Context, split datasets.Split, config Config, options Options, initial weights.Set) (*Run, error) {
	p, err := newPredictor(config, initial)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	task, err := p.task(ctx, split, options.Checkpoint != "")
	if err != nil {
		return nil, err
	}
	run := &Run{Config: config, Device: p.Device()}
	settings := config.fitOptions()
	settings.Checkpoint, settings.Step = options.Checkpoint, options.Step
	settings.Progress = func(e fit.Epoch) {
		run.History = append(run.History, newEpoch(e))
		if options.Progress != nil {
			options.Progress(newEpoch(e))
		}
	}
	if _, err := fit.Run(ctx, p.model, task, settings); err != nil {
		return nil, err
	}
	if run.variables, err = p.model.Weights(); err != nil {
		return nil, err
	}
	if config.CustomModel == nil {
		run.Model, err = neural.NewMLP(config.spec(), fromVariables(config.spec(), run.variables))
	}
	return run, err
}

func newEpoch(e fit.Epoch) Epoch {
	epoch := Epoch{Number: e.Number, Loss: e.Loss, ValidationLoss: math.NaN(), CutRatio: math.NaN(), Seconds: e.Seconds}
	if e.Measures != nil {
		epoch.ValidationLoss, epoch.CutRatio = e.Measures[lossMeasure], e.Measures[cutMeasure]
	}
	return epoch
}

// task sets p's model to learn from a split.
func (p *Predictor) task(ctx context.Context, split datasets.Split, resumable bool) (fit.Task, error) {
	c := p.config
	training, err := c.examples(ctx, split.Train)
	if err != nil {
		return fit.Task{}, err
	}
	validate, err := p.validator(ctx, split.Validation)
	if err != nil {
		return fit.Task{}, err
	}
	task := fit.Task{Examples: len(training), Loss: c.batchLoss, Validate: validate}
	task.Batch = func(numbers []int, random *rand.Rand) ([]*tensors.Tensor, error) {
		examples := make([]example, len(numbers))
		for i, number := range numbers {
			examples[i] = training[number]
		}
		examples, err := c.augment(ctx, examples, random.Uint64())
		if err != nil {
			return nil, err
		}
		return c.batch(examples)
	}
	if c.CustomModel == nil {
		task.RateFactor = foldedRate
	}
	if resumable {
		task.Identity, task.Opaque = c.identity(split), c.CustomLoss != nil || c.CustomModel != nil
	}
	return task, nil
}

// identity covers what fit does not know of a run. Split.Hash would not notice a
// caller's own selection of samples.
func (c Config) identity(split datasets.Split) string {
	content := fnv.New64a()
	for _, part := range [][]datasets.Sample{split.Train, split.Validation} {
		fmt.Fprint(content, len(part))
		for _, s := range part {
			rows := s.Graph.CSR()
			numbers := slices.Concat(rows.Offsets, rows.Neighbors)
			for _, x := range s.Fiedler {
				// The last digits depend on the processor and the solver. With π, no usual value lies on a step.
				numbers = append(numbers, int32(math.Round(x*100*math.Pi)))
			}
			_ = binary.Write(content, binary.LittleEndian, numbers) // A hash takes all.
		}
	}
	return fmt.Sprintf("%+v augmentation=%s loss=%s custom=%t,%t data=%x",
		c.spec(), c.Augmentation, c.Loss, c.CustomLoss != nil, c.CustomModel != nil, content.Sum64())
}

// Save writes the model as [neural.MLP.Save] does.
func (r *Run) Save(path string) error {
	if r.Model == nil {
		return errors.New("a CustomModel cannot be saved as a model file; a Checkpoint keeps its weights")
	}
	return r.Model.Save(path)
}

// Predict is [Predictor.Predict] for the trained model, custom or not.
func (r *Run) Predict(ctx context.Context, graphs []*graph.Graph) ([][]float64, error) {
	p, err := newPredictor(r.Config, r.variables)
	if err != nil {
		return nil, err
	}
	defer p.Close()
	return p.Predict(ctx, graphs)
}

// Score is [Predictor.Score] for the trained model, custom or not.
func (r *Run) Score(ctx context.Context, samples []datasets.Sample) (Score, error) {
	p, err := newPredictor(r.Config, r.variables)
	if err != nil {
		return Score{}, err
	}
	defer p.Close()
	return p.Score(ctx, samples)
}
