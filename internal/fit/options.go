package fit

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/gomlx/core/tensors"
)

// Task is what a model learns.
type Task struct {
	// Examples is the size of the training set.
	Examples int
	// Batch returns new input tensors for the examples of the given numbers; the
	// step frees them. Augmentation must draw from random alone, which depends
	// only on the seed and the step.
	Batch func(examples []int, random *rand.Rand) ([]*tensors.Tensor, error)
	// Loss builds the scalar float32 loss of a batch.
	Loss Graph
	// Validate, if set, measures the model after each epoch. A measure that is
	// not finite counts as divergence.
	Validate func() (map[string]float64, error)
	// RateFactor, if set, multiplies the learning rate of the named variable.
	RateFactor func(name string) float64
	// Identity describes the model and its data. A checkpoint is resumed only
	// under the same identity.
	Identity string
	// Opaque says that Identity cannot describe Loss, which a user wrote. The
	// first step is then repeated before resuming, and must give the same loss.
	Opaque bool
}

// Options are the settings of a training run.
type Options struct {
	Epochs, BatchSize int
	Optimizer         Optimizer
	LearningRate      float64
	// Schedule scales the learning rate. Nil keeps it constant.
	Schedule    Schedule
	WeightDecay float64
	// ClipNorm, if positive, bounds the joint norm of the gradients.
	ClipNorm float64
	// Seed fixes the initial weights, the shuffles, augmentation and dropout.
	Seed uint64

	// Monitor, if set, names a measure of [Task.Validate]. The run then ends
	// with the weights of the first epoch at which it was lowest, or highest
	// with Maximize.
	Monitor  string
	Maximize bool
	// Patience, if positive, stops the run after that many epochs in a row
	// without an improvement of the monitored measure.
	Patience int

	// Checkpoint, if set, names a file that the run resumes from if it exists,
	// and saves to now and then, on cancellation and at the end.
	Checkpoint string
	// Progress, if set, is called after each epoch, and first for each epoch
	// that the checkpoint holds.
	Progress func(Epoch)
	// Step, if set, is called after each batch with the number of steps done
	// and planned.
	Step func(done, total int)
}

// Schedule gives the factor on the learning rate in an epoch, counted from 0.
type Schedule func(epoch, epochs int) float64

// Exponential multiplies the learning rate by gamma after every epoch.
func Exponential(gamma float64) Schedule {
	return func(epoch, _ int) float64 { return math.Pow(gamma, float64(epoch)) }
}

// Cosine lowers the learning rate along half a cosine wave that would reach
// zero after the last epoch.
func Cosine(epoch, epochs int) float64 {
	return (1 + math.Cos(math.Pi*float64(epoch)/float64(epochs))) / 2
}

// rate returns the learning rate of an epoch, counted from 0.
func (o Options) rate(epoch int) float64 {
	if o.Schedule == nil {
		return o.LearningRate
	}
	return o.LearningRate * o.Schedule(epoch, o.Epochs)
}

// Validate names the first setting that is out of range.
func (o Options) Validate() error {
	inRange := func(x float64) bool { return x >= 0 && x <= math.MaxFloat32 }
	switch {
	case o.Epochs < 1:
		return fmt.Errorf("bad Epochs %d: it must be at least 1", o.Epochs)
	case o.BatchSize < 1:
		return fmt.Errorf("bad BatchSize %d: it must be at least 1", o.BatchSize)
	case !slices.Contains([]Optimizer{Adagrad, SGD, Adam, AdamW}, o.Optimizer):
		return fmt.Errorf("bad Optimizer %q: it must be adagrad, sgd, adam or adamw", o.Optimizer)
	case o.LearningRate == 0 || !inRange(o.LearningRate):
		return fmt.Errorf("bad LearningRate %g: it must be positive and finite", o.LearningRate)
	case !inRange(o.WeightDecay):
		return fmt.Errorf("bad WeightDecay %g: it must be finite and not negative", o.WeightDecay)
	case !inRange(o.ClipNorm):
		return fmt.Errorf("bad ClipNorm %g: it must be finite and not negative", o.ClipNorm)
	case o.Patience < 0:
		return fmt.Errorf("bad Patience %d: it must not be negative", o.Patience)
	case o.Patience > 0 && o.Monitor == "":
		return errors.New("bad Patience: it needs a measure to monitor")
	}
	return nil
}
