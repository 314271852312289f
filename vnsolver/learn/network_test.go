package learn

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	ops "github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/model"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/fit"
	"github.com/fiedlernn/fiedlernn/vnsolver"
)

func TestMain(m *testing.M) {
	// Tests compare results bit for bit, which a GPU does not promise.
	os.Setenv("GOMLX_BACKEND", "go:no_probe")
	m.Run()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// cyclesAndStars is a task that any working classifier learns.
func cyclesAndStars() vnsolver.Split {
	var examples []vnsolver.Example
	for n := 5; n < 9; n++ {
		examples = append(examples, vnsolver.Example{Graph: generate.Cycle(n), Hamiltonian: true}, vnsolver.Example{Graph: generate.Star(n)})
	}
	return vnsolver.Split{Train: examples, Validation: examples, Test: examples}
}

func tinyResNet() Config {
	c := Quick().ResNet
	c.ResNet, c.Style.Size, c.LearningRate = ResNet{Blocks: []int{1}, Width: 4}, 16, 0.01
	return c
}

func tinyGraphormer() Config {
	c := Quick().Graphormer
	c.Graphormer = Graphormer{Layers: 1, Heads: 2, Width: 8}
	return c
}

func TestTenStepsLowerTheLoss(t *testing.T) {
	narrow, basic, bottleneck, slim := Quick().ResNet, Quick().ResNet, Quick().ResNet, Long().Graphormer
	narrow.Style.Size = 33
	basic.ResNet, bottleneck.ResNet = ResNet18(), ResNet50()
	// Their full depth at a sixteenth of their width keeps the test quick.
	basic.ResNet.Width, bottleneck.ResNet.Width = 4, 4
	basic.Style.Size, bottleneck.Style.Size = 32, 32
	for _, config := range []Config{narrow, basic, bottleneck, slim} {
		config.Patience = 0
		history := must(Train(t.Context(), config, cyclesAndStars(), Options{})).History
		if len(history) != 10 || !(history[9].Loss < 0.7*history[0].Loss) {
			t.Errorf("%s: %+v", config.Model(), history)
		}
	}
}

// torchvision's counts, less the 998 classes that these networks lack.
func TestResNetsHaveTheirKnownSizes(t *testing.T) {
	for want, network := range map[int]ResNet{11_689_512 - 998*513: ResNet18(), 25_557_032 - 998*2049: ResNet50()} {
		m, store := must(fit.NewModel()), model.NewStore()
		g := ops.NewGraph(m.Device.Backend, "size")
		model.SetStore(g, store)
		network.logits(store.RootScope(), ops.Zeros(g, shapes.Make(dtypes.Float32, 1, 224, 224, 3)))
		got := 0
		for v := range store.IterVariables() {
			if v.Trainable {
				got += v.Shape().Size()
			}
		}
		if got != want {
			t.Errorf("%v has %d parameters, want %d", network, got, want)
		}
		m.Close()
	}
}

func randomTensor(seed uint64, dimensions ...int) *tensors.Tensor {
	random, size := rand.New(rand.NewPCG(seed, 0)), 1
	for _, dimension := range dimensions {
		size *= dimension
	}
	values := make([]float32, size)
	for i := range values {
		values[i] = float32(random.NormFloat64())
	}
	return tensors.FromFlatDataAndDimensions(values, dimensions...)
}

func TestFoldedStemIsThePlainConvolution(t *testing.T) {
	m := must(fit.NewModel())
	defer m.Close()
	gap := m.Compile(func(_ *model.Scope, in []*ops.Node) *ops.Node {
		plain := ops.Convolve(in[0], in[1]).Strides(2).PaddingPerDim(padding(7)).Done()
		return ops.ReduceAllMax(ops.Abs(ops.Sub(plain, convolveStem(in[0], in[1]))))
	})
	for _, size := range []int{16, 17} {
		if got := must(gap(t.Context(), randomTensor(1, 2, size, size, 3), randomTensor(2, 7, 7, 3, 5))).Values[0]; !(got < 1e-3) {
			t.Errorf("at size %d they differ by %g", size, got)
		}
	}
}

// Batch normalization undoes any shift and scale of its input, so their
// gradients are zero. They are not if the batch's statistics count as constants.
func TestBatchNormDifferentiatesItsStatistics(t *testing.T) {
	m := must(fit.NewModel())
	defer m.Close()
	gradients := must(m.CompileGradients(func(scope *model.Scope, in []*ops.Node) *ops.Node {
		x := ops.Add(ops.Mul(in[0], parameter(scope, in[0], "gain", ops.Ones, 1, 1, 1, 1)), parameter(scope, in[0], "shift", ops.Ones, 1, 1, 1, 1))
		return ops.ReduceAllMean(ops.Exp(batchNorm(scope, x)))
	})(t.Context(), randomTensor(1, 4, 3, 3, 1)))
	for name, vanishes := range map[string]bool{"gain": true, "shift": true, "scale": false} {
		if got := gradients[name].Values[0]; (math.Abs(float64(got)) < 1e-3) != vanishes {
			t.Errorf("the gradient of %s is %g", name, got)
		}
	}
}

func TestGraphormerIgnoresIDsAndPadding(t *testing.T) {
	config := tinyGraphormer()
	config.LearningRate = 0.02
	c := must(Train(t.Context(), config, cyclesAndStars(), Options{}))
	g := generate.Union(generate.Path(3), generate.Star(4))
	shuffled, _ := g.Shuffle(1)
	alone := must(c.Probabilities(t.Context(), g))[0]
	padded := must(c.Probabilities(t.Context(), shuffled, generate.Path(80), &graph.Graph{}))
	if math.Abs(alone-padded[0]) > 1e-5 || math.Abs(alone-padded[1]) < 1e-4 {
		t.Errorf("%g alone, and %v in a batch", alone, padded)
	}
}

func TestTokensHoldDegreesAndDistances(t *testing.T) {
	encoded := encodeTokens([]*graph.Graph{generate.Union(generate.Path(3), generate.Empty(1))})
	degrees, distances := must(tensors.CopyFlatData[int32](encoded[0])), must(tensors.CopyFlatData[int32](encoded[1]))
	if !slices.Equal(degrees[:6], []int32{wholeGraphCode, 1, 2, 1, 0, paddingCode}) ||
		!slices.Equal(distances[len(degrees):][:6], []int32{wholeGraphCode, 0, 1, 2, unreachableCode, paddingCode}) {
		t.Errorf("got the degrees %v and the distances %v", degrees, distances)
	}
}

func TestResumedTrainingEndsAlike(t *testing.T) {
	config, split := tinyResNet(), cyclesAndStars()
	config.Epochs, config.Layout.Shape = 4, vnsolver.Random
	whole := must(Train(t.Context(), config, split, Options{}))

	ctx, cancel := context.WithCancel(t.Context())
	checkpoint := filepath.Join(t.TempDir(), "checkpoint")
	if _, err := Train(ctx, config, split, Options{checkpoint, func(Epoch) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	other := config
	other.Layout.Shape = vnsolver.Spiral
	if _, err := Train(t.Context(), other, split, Options{Checkpoint: checkpoint}); err == nil || !strings.Contains(err.Error(), "other settings") {
		t.Errorf("resuming with another layout: got %v", err)
	}
	if resumed := must(Train(t.Context(), config, split, Options{Checkpoint: checkpoint})); !slices.Equal(resumed.History, whole.History) {
		t.Errorf("resumed %+v, whole %+v", resumed.History, whole.History)
	}
}

func TestVersion1CheckpointsStillResume(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	for name, config := range map[string]Config{"resnet": tinyResNet(), "graphormer": tinyGraphormer()} {
		options := Options{Checkpoint: filepath.Join(folder, name+"-checkpoint-v1.safetensors")}
		config.Epochs = 1
		if _, err := Train(t.Context(), config, cyclesAndStars(), options); err == nil || !strings.Contains(err.Error(), "past epoch 1") {
			t.Errorf("%s: got %v from a checkpoint of two epochs", name, err)
		}
		config.Epochs = 4
		want, got := must(Train(t.Context(), config, cyclesAndStars(), Options{})), must(Train(t.Context(), config, cyclesAndStars(), options))
		// Another processor wrote the first two epochs, and rounds otherwise.
		if a, b := got.History[3].Loss, want.History[3].Loss; !(math.Abs(a/b-1) < 0.05) {
			t.Errorf("%s: the last loss is %g, want %g", name, a, b)
		}
	}
}

func TestEarlyStoppingKeepsTheBestEpoch(t *testing.T) {
	config, split := tinyResNet(), cyclesAndStars()
	config.Epochs, config.Patience = 100, 3
	c := must(Train(t.Context(), config, split, Options{}))
	if len(c.History) != c.Best+3 {
		t.Errorf("stopped after epoch %d, with the best at %d", len(c.History), c.Best)
	}
	if got := must(c.Evaluate(t.Context(), split.Validation)); got != c.History[c.Best-1].Validation {
		t.Errorf("scores %+v, but the best epoch had %+v", got, c.History[c.Best-1].Validation)
	}
}

func TestBatchNormAveragesStartFromTheFirstBatch(t *testing.T) {
	m := must(fit.NewModel())
	defer m.Close()
	must(m.CompileGradients(func(scope *model.Scope, in []*ops.Node) *ops.Node {
		return ops.ReduceAllSum(batchNorm(scope, in[0]))
	})(t.Context(), tensors.FromFlatDataAndDimensions([]float32{1, 5}, 2, 1, 1, 1)))
	if state := must(m.Weights()); state["mean"].Values[0] != 3 || state["variance"].Values[0] != 4 {
		t.Errorf("got %v", state)
	}
}
