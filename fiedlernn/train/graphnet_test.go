package train

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/internal/fit"
	"github.com/fiedlernn/fiedlernn/internal/graphnet"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// The sparse layers must compute what GoMLX trains, on every kind of graph.
func TestNetworkParity(t *testing.T) {
	c, err := networkCase()
	if err != nil {
		t.Fatal(err)
	}
	var w graphnet.Workspace[float64]
	examples := make([]networkExample, 48)
	for i := range examples {
		if examples[i], err = newNetworkExample(t.Context(), &w, rand.New(rand.NewPCG(7, uint64(i)))); err != nil {
			t.Fatal(err)
		}
	}
	m, err := fit.NewModel()
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	if err := m.SetWeights(c.Weights); err != nil {
		t.Fatal(err)
	}
	dense, err := m.Compile(c.Output)(t.Context(), networkTensors(examples)...)
	if err != nil {
		t.Fatal(err)
	}
	for i, example := range examples {
		for head, sparse := range [][]vec.Row{example.Scores, example.Vectors} {
			var distance, length float64
			for v, row := range sparse {
				for lane, want := range row {
					got := dense.Values[((i*networkVertices+v)*2+head)*vec.Lanes+lane]
					distance, length = math.Hypot(distance, float64(got-want)), math.Hypot(length, float64(want))
				}
			}
			if !(distance < 1e-3*length) {
				t.Errorf("graph %d, head %d: the outputs of length %g are %g apart", i, head, length, distance)
			}
		}
	}
}

func shortNetworkRun() NetworkConfig {
	return NetworkConfig{Layers: 2, Graphs: 8, Validation: 4, Epochs: 10, BatchSize: 8, LearningRate: 0.02}
}

func TestNetworkLearnsInTenSteps(t *testing.T) {
	var epochs []NetworkEpoch
	network, err := FitNetwork(t.Context(), shortNetworkRun(), NetworkOptions{Progress: func(e NetworkEpoch) { epochs = append(epochs, e) }})
	if err != nil {
		t.Fatal(err)
	}
	if first, last := epochs[0], epochs[9]; last.Loss > first.Loss-0.02 || last.CutRatio <= 0 || last.RayleighRatio < 0.999 {
		t.Errorf("training went from %+v to %+v", first, last)
	}
	if network.Parameters() != 256 {
		t.Errorf("%d parameters in two layers", network.Parameters())
	}
}

func TestNetworkRefusals(t *testing.T) {
	for field, spoil := range map[string]func(*NetworkConfig){
		"Layers":       func(c *NetworkConfig) { c.Layers = 0 },
		"Graphs":       func(c *NetworkConfig) { c.Graphs = 1 << 30 },
		"Validation":   func(c *NetworkConfig) { c.Validation = 0 },
		"LearningRate": func(c *NetworkConfig) { c.LearningRate = math.NaN() },
	} {
		config := shortNetworkRun()
		spoil(&config)
		if _, err := FitNetwork(t.Context(), config, NetworkOptions{}); err == nil || !strings.Contains(err.Error(), field) {
			t.Errorf("a bad %s gave %v", field, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := FitNetwork(ctx, NetworkRecipe(), NetworkOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gave %v", err)
	}
}

// The built-in weights must beat both spectral bisection and their own start.
func TestBuiltInNetworkIsTrained(t *testing.T) {
	yardsticks, err := networkYardsticks(t.Context(), 150)
	if err != nil {
		t.Fatal(err)
	}
	untrained, err := neural.UntrainedNetwork(NetworkRecipe().Layers, 0)
	if err != nil {
		t.Fatal(err)
	}
	startCut, startQuotient, startErr := measureNetwork(t.Context(), untrained, yardsticks)
	cut, quotient, err := measureNetwork(t.Context(), neural.DefaultNetwork(), yardsticks)
	if err := errors.Join(startErr, err); err != nil {
		t.Fatal(err)
	}
	t.Logf("cut %.3f, from %.3f; Rayleigh quotient %.3f, from %.3f", cut, startCut, quotient, startQuotient)
	if !(cut < min(0.9, startCut) && quotient < min(1.03, startQuotient)) {
		t.Error("the built-in network is too weak")
	}
}
