// Package fit is the training loop of every network in the project.
//
// A [Task] supplies batches and a loss as a GoMLX graph, and [Run] does the
// rest: the optimizer, seeding, schedules, early stopping, divergence,
// cancellation and checkpoints. Every random choice is a function of the seed
// and the step, so a resumed run ends with the weights of an uninterrupted one.
package fit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"time"

	"github.com/fiedlernn/fiedlernn/internal/weights"
)

// ErrDiverged is wrapped by the error of a run whose loss or weights blew up.
var ErrDiverged = errors.New("training diverged")

// Bounded activations keep a runaway loss finite, so an epoch also counts as
// diverged at this many times the untrained model's loss. The floor protects
// losses that start near zero.
const (
	blowUp    = 100
	lossFloor = 0.1
)

// Epoch is the record of one pass over the training set.
type Epoch struct {
	// Number counts from 1.
	Number       int
	LearningRate float64
	// Loss is the mean over the examples, each before its batch's update.
	Loss float64
	// Measures holds the result of [Task.Validate].
	Measures map[string]float64
	// Seconds is the time in training steps, without validation.
	Seconds float64
}

// Result is the record of a run.
type Result struct {
	History []Epoch
	// Best is the number of the epoch at which the monitored measure was best,
	// or 0 if none was monitored.
	Best int
	// StoppedEarly reports that the patience ran out.
	StoppedEarly bool
}

// position is all that a run knows apart from its tensors.
type position struct {
	Result
	// Steps counts the batches of the whole run.
	Steps     int
	FirstLoss float64
	// The sums of the epoch in progress.
	LossSum, Seconds float64
}

type run struct {
	position
	model   *Model
	task    Task
	options Options
	step    computation
	best    weights.Set
	// The last checkpoint's time and step.
	savedAt    time.Time
	savedSteps int
}

// Run trains m. On an error, the result holds the epochs that were completed.
// Cancellation saves the run, unless it has to abandon a long step; the last
// periodic checkpoint then stands.
func Run(ctx context.Context, m *Model, task Task, options Options) (Result, error) {
	if err := options.Validate(); err != nil {
		return Result{}, err
	}
	if task.Examples < 1 {
		return Result{}, errors.New("the training set is empty")
	}
	options.BatchSize = min(options.BatchSize, task.Examples)
	r := &run{model: m, task: task, options: options, step: m.compile(stepGraph(task, options)), savedAt: time.Now()}
	if err := r.resume(ctx); err != nil {
		return Result{}, err
	}
	err := r.train(ctx)
	if err == nil {
		err = r.finish()
	} else if cause := ctx.Err(); cause != nil && errors.Is(err, cause) && m.abandoned == nil {
		err = errors.Join(err, r.save())
	}
	return r.Result, err
}

func (r *run) train(ctx context.Context) error {
	for _, epoch := range r.History {
		r.report(epoch)
	}
	for len(r.History) < r.options.Epochs && !r.StoppedEarly {
		if err := r.trainEpoch(ctx); err != nil {
			return err
		}
		if err := r.endEpoch(); err != nil {
			return err
		}
		r.report(r.History[len(r.History)-1])
	}
	return nil
}

func (r *run) report(epoch Epoch) {
	if r.options.Progress != nil {
		r.options.Progress(epoch)
	}
}

func (r *run) stepsPerEpoch() int {
	return (r.task.Examples + r.options.BatchSize - 1) / r.options.BatchSize
}

// trainEpoch runs the steps that remain of the current epoch.
func (r *run) trainEpoch(ctx context.Context) error {
	epoch, size := len(r.History), r.options.BatchSize
	shuffled := r.shuffle(epoch)
	for lo := (r.Steps - epoch*r.stepsPerEpoch()) * size; lo < len(shuffled); lo += size {
		if err := cmp.Or(ctx.Err(), r.saveIfDue()); err != nil {
			return err
		}
		if err := r.trainBatch(ctx, shuffled[lo:min(lo+size, len(shuffled))], r.options.rate(epoch)); err != nil {
			return err
		}
		if r.options.Step != nil {
			r.options.Step(r.Steps, r.options.Epochs*r.stepsPerEpoch())
		}
	}
	return nil
}

// shuffle orders an epoch's examples. The complement keeps the epochs' random
// streams apart from the steps'.
func (r *run) shuffle(epoch int) []int {
	return rand.New(rand.NewPCG(r.options.Seed, ^uint64(epoch))).Perm(r.task.Examples)
}

func (r *run) trainBatch(ctx context.Context, examples []int, rate float64) error {
	start := time.Now()
	random := rand.New(rand.NewPCG(r.options.Seed, uint64(r.Steps)))
	if err := r.model.store.SetRNGStateFromSeed(random.Int64()); err != nil {
		return err
	}
	inputs, err := r.task.Batch(examples, random)
	if err != nil {
		return err
	}
	outputs, err := r.step(ctx, append(inputs, ratesTensor(rate, r.Steps+1)))
	if err != nil {
		return err
	}
	loss := float64(outputs[0].Values[0])
	if !finite(loss) {
		return r.diverged(len(r.History)+1, fmt.Sprintf("the loss is %v", loss))
	}
	if r.Steps == 0 {
		r.FirstLoss = loss
	}
	r.Steps++
	r.LossSum += loss * float64(len(examples))
	r.Seconds += time.Since(start).Seconds()
	return nil
}

func (r *run) endEpoch() (err error) {
	epoch := Epoch{
		Number:       len(r.History) + 1,
		LearningRate: r.options.rate(len(r.History)),
		Loss:         r.LossSum / float64(r.task.Examples),
		Seconds:      r.Seconds,
	}
	if epoch.Loss > blowUp*max(math.Abs(r.FirstLoss), lossFloor) {
		return r.diverged(epoch.Number, fmt.Sprintf("the loss rose from %.3g to %.3g", r.FirstLoss, epoch.Loss))
	}
	if r.task.Validate != nil {
		if epoch.Measures, err = r.task.Validate(); err != nil {
			return err
		}
	}
	for name, value := range epoch.Measures {
		if !finite(value) {
			return r.diverged(epoch.Number, fmt.Sprintf("the validation %s is %v", name, value))
		}
	}
	r.History, r.LossSum, r.Seconds = append(r.History, epoch), 0, 0
	if r.options.Monitor == "" {
		return nil
	}
	return r.monitor(epoch)
}

// monitor keeps the best weights and ends the run when its patience is spent.
func (r *run) monitor(epoch Epoch) (err error) {
	value, measured := epoch.Measures[r.options.Monitor]
	if !measured {
		return fmt.Errorf("bad Monitor %q: validation does not measure it", r.options.Monitor)
	}
	if r.Best > 0 {
		best := r.History[r.Best-1].Measures[r.options.Monitor]
		if value == best || value > best != r.options.Maximize {
			r.StoppedEarly = r.options.Patience > 0 && epoch.Number-r.Best >= r.options.Patience
			return nil
		}
	}
	r.Best = epoch.Number
	r.best, err = r.model.Weights()
	return err
}

// finish checks the last update, which no loss has seen, and restores the best
// weights. The checkpoint keeps the last ones, from which a longer run goes on.
func (r *run) finish() error {
	last, err := r.model.Weights()
	if err != nil {
		return err
	}
	if err := last.CheckFinite(); err != nil {
		return r.diverged(len(r.History), err.Error())
	}
	if err := r.save(); err != nil {
		return err
	}
	return r.model.SetWeights(r.best)
}

func (r *run) diverged(epoch int, symptom string) error {
	return fmt.Errorf("%w in epoch %d: %s; try a LearningRate below %g", ErrDiverged, epoch, symptom, r.options.LearningRate)
}

func finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
