package train

import (
	"os"
	"path/filepath"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/datasets/generate"
)

// stored copies a checkpoint that was written after the second step of its run.
func stored(t *testing.T, name string) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, need(os.ReadFile(filepath.Join("testdata", name))), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestVersion1CheckpointOfAnMLPStillResumes(t *testing.T) {
	c, sample := Tuned(), sampleOf(generate.Path(6))
	c.Size, c.Hidden, c.Epochs = 6, 4, 5
	floats.AddConst(1e-12, sample.Fiedler) // as another processor might round
	split, steps := datasets.Split{Train: []datasets.Sample{sample}}, 0
	want := need(Fit(t.Context(), split, c, Options{}))
	got := need(Fit(t.Context(), split, c, Options{Checkpoint: stored(t, "mlp-checkpoint-v1.safetensors"), Step: func(_, _ int) { steps++ }}))
	a, b := need(got.Model.Estimate(sample.Graph)), need(want.Model.Estimate(sample.Graph))
	if steps != 3 || !floats.EqualApprox(a, b, 1e-4) {
		t.Errorf("%d steps gave %v, want 3 and %v", steps, a, b)
	}
}

func TestVersion1CheckpointOfANetworkStillResumes(t *testing.T) {
	c, steps := NetworkConfig{Layers: 1, Graphs: 2, Validation: 1, Epochs: 5, BatchSize: 2, LearningRate: 0.02}, 0
	var want, got []float64
	need(FitNetwork(t.Context(), c, NetworkOptions{Progress: func(e NetworkEpoch) { want = append(want, e.Loss) }}))
	need(FitNetwork(t.Context(), c, NetworkOptions{
		Checkpoint: stored(t, "network-checkpoint-v1.safetensors"),
		Progress:   func(e NetworkEpoch) { got = append(got, e.Loss) },
		Step:       func(_, _ int) { steps++ },
	}))
	if steps != 3 || !floats.EqualApprox(got, want, 1e-3) {
		t.Errorf("%d steps with the losses %v, want 3 and %v", steps, got, want)
	}
}
