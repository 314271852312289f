package fit

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/layers"
	"github.com/gomlx/gomlx/ml/layers/norm"
	"github.com/gomlx/gomlx/ml/model"

	"github.com/fiedlernn/fiedlernn/internal/weights"
)

func newModel(t *testing.T) *Model {
	t.Helper()
	m, err := NewModel()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(m.Close)
	return m
}

func weightsOf(t *testing.T, m *Model) weights.Set {
	t.Helper()
	set, err := m.Weights()
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// network has everything that holds state: random initial weights, batch-norm
// statistics and dropout.
func network(scope *model.Scope, inputs []*graph.Node) *graph.Node {
	x := layers.NewDense(scope.In("hidden"), inputs[0], 8).Done()
	x = graph.Tanh(norm.BatchNorm(scope.In("norm"), x, -1).UseBackendInference(false).Done())
	x = layers.DropoutStatic(scope, x, 0.1)
	return layers.NewDense(scope.In("output"), x, 1).Done()
}

// line is the task of fitting y = 2x from ten noisy points.
func line() Task {
	return Task{
		Examples: 10,
		Batch: func(examples []int, random *rand.Rand) ([]*tensors.Tensor, error) {
			x := make([]float32, len(examples))
			for i, example := range examples {
				x[i] = float32(example)/10 + random.Float32()/100
			}
			return []*tensors.Tensor{tensors.FromFlatDataAndDimensions(x, len(x), 1)}, nil
		},
		Loss: func(scope *model.Scope, inputs []*graph.Node) *graph.Node {
			return graph.ReduceAllMean(graph.Square(graph.Sub(network(scope, inputs), graph.MulScalar(inputs[0], 2))))
		},
	}
}

func lineOptions() Options {
	return Options{Epochs: 6, BatchSize: 4, Optimizer: Adam, LearningRate: 0.05, Schedule: Exponential(0.9), WeightDecay: 1e-3, ClipNorm: 1, Seed: 3}
}

func train(t *testing.T, task Task, options Options) (Result, weights.Set) {
	t.Helper()
	m := newModel(t)
	result, err := Run(t.Context(), m, task, options)
	if err != nil {
		t.Fatal(err)
	}
	return result, weightsOf(t, m)
}

func losses(result Result) (list []float64) {
	for _, epoch := range result.History {
		list = append(list, epoch.Loss)
	}
	return list
}

func TestRunLearnsAndIsSeeded(t *testing.T) {
	options := lineOptions()
	result, first := train(t, line(), options)
	if l := losses(result); len(l) != 6 || l[5] > l[0]/2 {
		t.Errorf("losses %v do not fall", l)
	}
	if _, again := train(t, line(), options); !reflect.DeepEqual(first, again) {
		t.Error("one seed gave two models")
	}
	options.Seed++
	if _, other := train(t, line(), options); reflect.DeepEqual(first, other) {
		t.Error("two seeds gave one model")
	}
}

func TestResumeIsExactFromEveryStep(t *testing.T) {
	options := lineOptions()
	options.Epochs = 2
	want, wantWeights := train(t, line(), options)
	for stop := 1; stop < 6; stop++ {
		options.Checkpoint = filepath.Join(t.TempDir(), "checkpoint")
		ctx, cancel := context.WithCancel(t.Context())
		options.Step = func(done, _ int) {
			if done == stop {
				cancel()
			}
		}
		partial, err := Run(ctx, newModel(t), line(), options)
		if !errors.Is(err, context.Canceled) || len(partial.History) != stop/3 {
			t.Fatalf("stop at %d: %d epochs, %v", stop, len(partial.History), err)
		}
		steps, reports := 0, 0
		options.Step, options.Progress = func(_, _ int) { steps++ }, func(Epoch) { reports++ }
		got, gotWeights := train(t, line(), options)
		if steps != 6-stop || reports != 2 {
			t.Errorf("stop at %d: the resumed run took %d steps and reported %d epochs", stop, steps, reports)
		}
		if !slices.Equal(losses(got), losses(want)) || !reflect.DeepEqual(gotWeights, wantWeights) {
			t.Errorf("stop at %d: the resumed run differs from the uninterrupted one", stop)
		}
	}
}

// The third step has a new shape and so builds the loss again, which here blocks
// until the test ends, as a large network's step would for seconds.
func TestCancellationAbandonsALongStep(t *testing.T) {
	options := lineOptions()
	options.Epochs, options.Checkpoint = 2, filepath.Join(t.TempDir(), "checkpoint")
	ctx, cancel := context.WithCancel(t.Context())
	stuck := line()
	stuck.Loss = func(scope *model.Scope, inputs []*graph.Node) *graph.Node {
		if inputs[0].Shape().Dim(0) < options.BatchSize {
			cancel()
			<-t.Context().Done()
		}
		return line().Loss(scope, inputs)
	}
	if _, err := Run(ctx, newModel(t), stuck, options); !errors.Is(err, context.Canceled) || errors.Is(err, errAbandoned) {
		t.Fatalf("got %v, want a plain cancellation", err)
	}
	if _, err := os.Stat(options.Checkpoint); err == nil {
		t.Error("variables that a step still owns were saved")
	}
}

func TestCheckpointOfAnotherRunIsKept(t *testing.T) {
	options := lineOptions()
	options.Checkpoint = filepath.Join(t.TempDir(), "checkpoint")
	train(t, line(), options)
	before, _ := os.ReadFile(options.Checkpoint)
	for want, change := range map[string]func(*Task, *Options){
		"other settings or data": func(task *Task, _ *Options) { task.Identity = "new data" },
		"other settings":         func(_ *Task, o *Options) { o.Seed++ },
		"schedule":               func(_ *Task, o *Options) { o.Schedule = Cosine },
		"past epoch 2":           func(_ *Task, o *Options) { o.Epochs = 2 },
	} {
		task, changed := line(), options
		change(&task, &changed)
		_, err := Run(t.Context(), newModel(t), task, changed)
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), options.Checkpoint) {
			t.Errorf("want %q and the file's name, got %v", want, err)
		}
	}
	if after, _ := os.ReadFile(options.Checkpoint); !slices.Equal(before, after) {
		t.Error("the checkpoint was overwritten")
	}
}

func TestEarlyStoppingRestoresTheBestAcrossAResume(t *testing.T) {
	options := lineOptions()
	options.Epochs = 2
	_, want := train(t, line(), options)

	scores, epoch := []float64{0.5, 0.8, 0.7, 0.8, 0.1, 0.9}, 0
	task := line()
	task.Validate = func() (map[string]float64, error) {
		epoch++
		return map[string]float64{"f1": scores[epoch-1]}, nil
	}
	options.Monitor, options.Maximize, options.Patience = "f1", true, 3
	options.Epochs, options.Checkpoint = 3, filepath.Join(t.TempDir(), "checkpoint")
	train(t, task, options)
	options.Epochs = 6
	result, got := train(t, task, options)
	if result.Best != 2 || !result.StoppedEarly || len(result.History) != 5 {
		t.Errorf("best %d of %d epochs, stopped early: %t", result.Best, len(result.History), result.StoppedEarly)
	}
	if !reflect.DeepEqual(got, want) {
		t.Error("the weights are not those of epoch 2")
	}
}

func TestDivergence(t *testing.T) {
	for _, rate := range []float64{30, 1e30} {
		options := Options{Epochs: 50, BatchSize: 4, Optimizer: SGD, LearningRate: rate}
		result, err := Run(t.Context(), newModel(t), line(), options)
		if !errors.Is(err, ErrDiverged) || len(result.History) > 0 {
			t.Errorf("rate %g: %d epochs, %v", rate, len(result.History), err)
		}
	}
	task := line()
	task.Validate = func() (map[string]float64, error) { return map[string]float64{"loss": math.NaN()}, nil }
	if _, err := Run(t.Context(), newModel(t), task, lineOptions()); !errors.Is(err, ErrDiverged) {
		t.Errorf("NaN in validation: %v", err)
	}
}

func TestFaultyGraphIsAnError(t *testing.T) {
	for want, loss := range map[string]Graph{
		"scalar":    network,
		"trainable": func(_ *model.Scope, in []*graph.Node) *graph.Node { return graph.ReduceAllSum(in[0]) },
		"oops":      func(*model.Scope, []*graph.Node) *graph.Node { panic("oops") },
	} {
		task := line()
		task.Loss = loss
		if _, err := Run(t.Context(), newModel(t), task, lineOptions()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestWeightsCarryOverToAnotherModel(t *testing.T) {
	trained, loaded := newModel(t), newModel(t)
	if _, err := Run(t.Context(), trained, line(), lineOptions()); err != nil {
		t.Fatal(err)
	}
	if err := loaded.SetWeights(weightsOf(t, trained)); err != nil {
		t.Fatal(err)
	}
	var outputs [2]weights.Tensor
	for i, m := range []*Model{trained, loaded} {
		var err error
		if outputs[i], err = m.Compile(network)(t.Context(), tensors.FromValue([][]float32{{0.1}, {0.9}})); err != nil {
			t.Fatal(err)
		}
	}
	if !reflect.DeepEqual(outputs[0], outputs[1]) {
		t.Errorf("outputs differ: %v", outputs)
	}
}

func TestVersion1CheckpointStillResumes(t *testing.T) {
	want, _ := train(t, line(), lineOptions())
	options, steps, folder := lineOptions(), 0, t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	options.Checkpoint, options.Step = filepath.Join(folder, "checkpoint-v1.safetensors"), func(_, _ int) { steps++ }
	got, _ := train(t, line(), options)
	// Another processor wrote the first three epochs, and rounds otherwise.
	if steps != 9 || !(math.Abs(losses(got)[5]/losses(want)[5]-1) < 0.05) {
		t.Errorf("%d steps with the losses %v, want 9 and %v", steps, losses(got), losses(want))
	}
}
