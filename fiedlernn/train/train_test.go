package train

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	mlx "github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/model"
	"gonum.org/v1/gonum/floats"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
)

func need[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sampleOf(g *graph.Graph) datasets.Sample {
	return datasets.Sample{Name: g.String(), Graph: g, Fiedler: need(spectral.Eigh(g)).Vector}
}

func smallSplit(size int) datasets.Split {
	var samples []datasets.Sample
	for i := range 24 {
		samples = append(samples, sampleOf(generate.Families()[i%len(generate.Families())].Graph(size, uint64(i))))
	}
	return datasets.Split{Train: samples[:18], Validation: samples[18:]}
}

func smallConfig() Config {
	c := Paper()
	c.Size, c.Hidden, c.Epochs, c.BatchSize, c.LearningRate = 20, 24, 5, 8, 0.01
	return c
}

func graphsOf(samples []datasets.Sample) (graphs []*graph.Graph) {
	for _, s := range samples {
		graphs = append(graphs, s.Graph)
	}
	return graphs
}

func TestPaperPresetIsFrozen(t *testing.T) {
	want := Config{
		Size: 128, Hidden: 512, Activation: "tanh", Scaling: "none", Reordering: order.Natural, Augmentation: "none",
		Loss: "l1", Optimizer: "adagrad", LearningRate: 0.001, Schedule: "constant", Epochs: 60, BatchSize: 32,
	}
	if got := Paper(); !reflect.DeepEqual(got, want) || got.spec().Parameters() != 8_454_656 {
		t.Errorf("%+v with %d parameters", got, got.spec().Parameters())
	}
	if err := errors.Join(Paper().Validate(), Tuned().Validate()); err != nil {
		t.Error(err)
	}
}

func TestBadHyperparameterIsNamed(t *testing.T) {
	for field, values := range map[string][]any{
		"Size": {0, 1, 513}, "Hidden": {0, 1 << 30}, "Activation": {"gelu"}, "Scaling": {""}, "Reordering": {-1, 9},
		"Augmentation": {"crop"}, "Loss": {"huber"}, "Optimizer": {"adamw"}, "Schedule": {"step"},
		"LearningRate": {0.0, -1.0, math.NaN(), math.Inf(1)}, "Epochs": {0}, "BatchSize": {-1},
	} {
		for _, value := range values {
			c := Paper()
			target := reflect.ValueOf(&c).Elem().FieldByName(field)
			target.Set(reflect.ValueOf(value).Convert(target.Type()))
			if _, err := Fit(t.Context(), datasets.Split{}, c, Options{}); err == nil || !strings.Contains(err.Error(), "bad "+field) {
				t.Errorf("%s = %v: %v", field, value, err)
			}
		}
	}
}

func TestEveryHyperparameterChangesTheRun(t *testing.T) {
	split := smallSplit(20)
	base := need(Fit(t.Context(), split, smallConfig(), Options{}))
	if first, last := base.History[0], base.History[4]; !(last.Loss < 0.8*first.Loss && last.ValidationLoss < first.ValidationLoss) {
		t.Errorf("no learning from %v to %v", first, last)
	}
	if again := need(Fit(t.Context(), split, smallConfig(), Options{})); !reflect.DeepEqual(again.Model.Weights(), base.Model.Weights()) {
		t.Error("one seed gave two models")
	}
	seen := map[float64]string{base.History[4].Loss: "no change"}
	for name, change := range map[string]func(*Config){
		"hidden":         func(c *Config) { c.Hidden = 7 },
		"relu":           func(c *Config) { c.Activation = neural.ReLU },
		"max-degree":     func(c *Config) { c.Scaling = neural.MaxDegree },
		"rcm":            func(c *Config) { c.Reordering = order.RCM },
		"reversal":       func(c *Config) { c.Augmentation = Reversal },
		"shuffling":      func(c *Config) { c.Augmentation = Shuffling },
		"sign-invariant": func(c *Config) { c.Loss = SignInvariantL1 },
		"jitter":         func(c *Config) { c.Augmentation = Jitter },
		"rayleigh":       func(c *Config) { c.Loss = Rayleigh },
		"sgd":            func(c *Config) { c.Optimizer = SGD },
		"rate":           func(c *Config) { c.LearningRate /= 2 },
		"cosine":         func(c *Config) { c.Schedule = Cosine },
		"epochs":         func(c *Config) { c.Epochs = 1 },
		"batch":          func(c *Config) { c.BatchSize = 1000 },
		"seed":           func(c *Config) { c.Seed = 1 },
	} {
		c := smallConfig()
		change(&c)
		loss := need(Fit(t.Context(), split, c, Options{})).History[c.Epochs-1].Loss
		if other, found := seen[loss]; found {
			t.Errorf("%s gives the same loss as %s", name, other)
		}
		seen[loss] = name
	}
}

func TestSavedModelAgreesWithGoMLX(t *testing.T) {
	for _, spec := range []struct {
		size, hidden int
		activation   neural.Activation
		scaling      neural.Scaling
		reordering   order.Method
	}{
		{128, 40, neural.Tanh, neural.Unscaled, order.Natural}, // several blocks
		{20, 24, neural.ReLU, neural.MaxDegree, order.RCM},
		{33, 5, neural.Sigmoid, neural.Normalized, order.AMD},
		{20, 16, neural.Tanh, neural.Normalized, order.ND},
	} {
		c, split := smallConfig(), smallSplit(spec.size)
		c.Size, c.Hidden, c.Activation, c.Scaling, c.Reordering, c.Epochs = spec.size, spec.hidden, spec.activation, spec.scaling, spec.reordering, 2
		run, path := need(Fit(t.Context(), split, c, Options{})), filepath.Join(t.TempDir(), "model.safetensors")
		if err := run.Save(path); err != nil {
			t.Fatal(err)
		}
		loaded := need(neural.LoadMLP(path))
		graphs := append(graphsOf(split.Validation), generate.Complete(c.Size), generate.Empty(c.Size))
		want := need(run.Predict(t.Context(), graphs))
		predictor := need(NewPredictor(loaded))
		if !reflect.DeepEqual(need(predictor.Predict(t.Context(), graphs)), want) {
			t.Errorf("%v: the loaded model predicts otherwise than the run", loaded)
		}
		predictor.Close()
		for i, g := range graphs {
			got := need(loaded.Estimate(g))
			if relative := floats.Distance(got, want[i], 2) / floats.Norm(want[i], 2); !(relative <= 1e-3) {
				t.Errorf("%v on a %v: relative error %g", loaded, g, relative)
			}
		}
	}
}

// The input and the target of a renumbered graph must still belong together.
func TestTargetsStayEigenvectorsUnderAugmentation(t *testing.T) {
	for _, augmentation := range []Augmentation{NoAugmentation, Reversal, Jitter, Shuffling} {
		for _, method := range []order.Method{order.Natural, order.RCM} {
			c := smallConfig()
			c.Augmentation, c.Reordering = augmentation, method
			c.CustomLoss = func(estimate, target, laplacian *mlx.Node) *mlx.Node {
				product := mlx.Einsum("bij,bj->bi", laplacian, target)
				residual := mlx.Sub(product, mlx.Mul(target, mlx.ReduceAndKeep(mlx.Mul(product, target), mlx.ReduceSum, 1)))
				numbers := mlx.Iota(target.Graph(), target.Shape(), 1)
				wrongSign := mlx.MaxScalar(mlx.Neg(mlx.ReduceSum(mlx.Mul(numbers, target), 1)), 0)
				faults := mlx.Add(mlx.ReduceAllMax(mlx.Abs(residual)), mlx.ReduceAllMax(wrongSign))
				return mlx.Add(faults, mlx.MulScalar(mlx.ReduceAllSum(estimate), 0))
			}
			c.Scaling, c.Epochs = neural.Normalized, 1
			if e := need(Fit(t.Context(), smallSplit(20), c, Options{})).History[0]; !(e.Loss+e.ValidationLoss < 1e-4) {
				t.Errorf("%s, %s: %v", augmentation, method, e)
			}
		}
	}
}

// With shuffled numbers only the reordering can tell the network about a path.
func TestReorderingLetsTheNetworkSolveShuffledPaths(t *testing.T) {
	var samples []datasets.Sample
	for seed := range uint64(16) {
		g, _ := generate.Path(20).Shuffle(seed)
		samples = append(samples, sampleOf(g))
	}
	c := smallConfig()
	c.Reordering, c.Augmentation, c.Epochs, c.Schedule = order.RCM, Shuffling, 30, Cosine
	run := need(Fit(t.Context(), datasets.Split{Train: samples[:8], Validation: samples[8:]}, c, Options{}))
	score := need(run.Score(t.Context(), samples[8:]))
	if score.Model != 1 || score.Reordered != 1 || score.Index < 5 || run.History[29].CutRatio != score.Model {
		t.Errorf("%+v after %v", score, run.History[29])
	}
}

func TestValidationLossIsTheMeanOverAllBatches(t *testing.T) {
	c, split := smallConfig(), smallSplit(20)
	split.Validation = append(slices.Repeat(split.Validation[:1], predictionBatch), split.Validation...)
	run := need(Fit(t.Context(), split, c, Options{}))
	var want float64
	for i, estimate := range need(run.Predict(t.Context(), graphsOf(split.Validation))) {
		target := slices.Clone(split.Validation[i].Fiedler)
		floats.Scale(math.Copysign(1, floats.Dot(target, floats.Span(make([]float64, 20), 0, 19))), target)
		want += floats.Distance(estimate, target, 1) / 20 / float64(len(split.Validation))
	}
	if got := run.History[4].ValidationLoss; !(math.Abs(got-want) < 1e-6) {
		t.Errorf("validation loss %g, want %g", got, want)
	}
}

func TestRayleighLossMatchesItsDefinition(t *testing.T) {
	c, split := smallConfig(), smallSplit(20)
	c.Loss, c.Scaling, c.Reordering = Rayleigh, neural.Normalized, order.RCM
	run := need(Fit(t.Context(), split, c, Options{}))
	var want float64
	for i, x := range need(run.Predict(t.Context(), graphsOf(split.Validation))) {
		g, product := split.Validation[i].Graph, make([]float64, 20)
		floats.AddConst(-floats.Sum(x)/20, x)
		g.Laplacian().MulVec(product, x)
		want += math.Log(floats.Dot(x, product)/floats.Dot(x, x)/need(spectral.Eigh(g)).Value) / float64(len(split.Validation))
	}
	if got := run.History[4].ValidationLoss; !(math.Abs(got-want) < 1e-4 && got < run.History[0].ValidationLoss) {
		t.Errorf("validation loss %g after %g, want %g", got, run.History[0].ValidationLoss, want)
	}
}

func TestCancelAndResume(t *testing.T) {
	c, split := smallConfig(), smallSplit(20)
	c.Augmentation, c.Reordering, c.Optimizer, c.Schedule = Shuffling, order.RCM, Adam, Cosine
	want := need(Fit(t.Context(), split, c, Options{}))

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := Options{Checkpoint: filepath.Join(t.TempDir(), "checkpoint"), Step: func(done, _ int) {
		if done == 7 {
			cancel()
		}
	}}
	if _, err := Fit(ctx, split, c, options); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	var steps []int
	options.Step = func(done, _ int) { steps = append(steps, done) }
	got := need(Fit(t.Context(), split, c, options))
	if steps[0] != 8 || len(got.History) != c.Epochs || !reflect.DeepEqual(got.Model.Weights(), want.Model.Weights()) {
		t.Errorf("the run that resumed at step %d differs from the uninterrupted one", steps[0])
	}

	other := split
	other.Train = slices.Clone(split.Train)
	other.Train[3] = split.Validation[0]
	_, otherData := Fit(t.Context(), other, c, options)
	c.Loss = L2
	_, otherLoss := Fit(t.Context(), split, c, options)
	for _, err := range []error{otherData, otherLoss} {
		if err == nil || !strings.Contains(err.Error(), "other settings or data") {
			t.Errorf("resuming another run: %v", err)
		}
	}
}

func TestCheckpointNoticesAnEditedLoss(t *testing.T) {
	c, split, power := smallConfig(), smallSplit(20), 1.0
	c.CustomLoss = func(estimate, target, _ *mlx.Node) *mlx.Node {
		return mlx.ReduceAllMean(mlx.PowScalar(mlx.Abs(mlx.Sub(estimate, target)), power))
	}
	want := need(Fit(t.Context(), split, c, Options{}))
	options, shorter := Options{Checkpoint: filepath.Join(t.TempDir(), "checkpoint")}, c
	shorter.Epochs = 2
	need(Fit(t.Context(), split, shorter, options))
	if got := need(Fit(t.Context(), split, c, options)); !reflect.DeepEqual(got.Model.Weights(), want.Model.Weights()) {
		t.Error("the extended run differs from the uninterrupted one")
	}
	power = 1.5
	if _, err := Fit(t.Context(), split, c, options); err == nil || !strings.Contains(err.Error(), "another model or loss") {
		t.Errorf("resuming with another loss: %v", err)
	}
}

func TestCheckpointInAMissingFolderFailsAtOnce(t *testing.T) {
	options := Options{Checkpoint: filepath.Join(t.TempDir(), "absent", "checkpoint"), Step: func(int, int) { t.Error("training began") }}
	if _, err := Fit(t.Context(), smallSplit(20), smallConfig(), options); err == nil || !strings.Contains(err.Error(), "bad Checkpoint") {
		t.Errorf("got %v", err)
	}
}

func TestDivergingRunStops(t *testing.T) {
	for _, optimizer := range []Optimizer{Adagrad, SGD, Adam} {
		for _, rate := range []float64{1e4, 1e38} {
			c, epochs := smallConfig(), 0
			c.Optimizer, c.LearningRate = optimizer, rate
			_, err := Fit(t.Context(), smallSplit(20), c, Options{Progress: func(Epoch) { epochs++ }})
			if !errors.Is(err, ErrDiverged) || !strings.Contains(err.Error(), "LearningRate") || epochs > 0 {
				t.Errorf("%s at %g: %v after %d epochs", optimizer, rate, err, epochs)
			}
		}
	}
}

func TestCustomModel(t *testing.T) {
	c, split := smallConfig(), smallSplit(20)
	c.CustomModel = func(scope *model.Scope, laplacian *mlx.Node) *mlx.Node {
		x := scope.VariableWithShape("x", shapes.Make(dtypes.Float32, 20, 1)).NodeValue(laplacian)
		return mlx.Einsum("bij,j->bi", laplacian, mlx.Reshape(x, 20))
	}
	c.LearningRate = 0.2
	run := need(Fit(t.Context(), split, c, Options{}))
	if run.Model != nil || run.Save(filepath.Join(t.TempDir(), "model")) == nil {
		t.Error("a custom model passes for an MLP")
	}
	if first, last := run.History[0], run.History[4]; !(last.Loss < first.Loss) || need(run.Score(t.Context(), split.Validation)).Model != last.CutRatio {
		t.Errorf("from %v to %v", first, last)
	}
}

func TestBadInput(t *testing.T) {
	disconnected := sampleOf(generate.Union(generate.Path(10), generate.Path(10)))
	for want, change := range map[string]func(*Config, *datasets.Split){
		"training set is empty": func(_ *Config, s *datasets.Split) { s.Train = nil },
		"has 20 vertices":       func(c *Config, _ *datasets.Split) { c.Size = 16 },
		"nil":                   func(_ *Config, s *datasets.Split) { s.Train[1].Graph = nil },
		"0 entries":             func(_ *Config, s *datasets.Split) { s.Validation[1].Fiedler = nil },
		"not finite":            func(_ *Config, s *datasets.Split) { s.Train[1].Fiedler[0] = math.NaN() },
		"disconnected":          func(_ *Config, s *datasets.Split) { s.Validation[0] = disconnected },
		"bad CustomLoss":        func(c *Config, _ *datasets.Split) { c.CustomLoss = func(x, _, _ *mlx.Node) *mlx.Node { return x } },
		"bad CustomModel": func(c *Config, _ *datasets.Split) {
			c.CustomModel = func(_ *model.Scope, x *mlx.Node) *mlx.Node { return x }
		},
	} {
		c, split := smallConfig(), smallSplit(20)
		change(&c, &split)
		if _, err := Fit(t.Context(), split, c, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
