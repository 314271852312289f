package train

import (
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
)

// foldWeights turns weights with a row for each of the Size² entries into ours.
func foldWeights(spec neural.MLPSpec, w neural.MLPWeights) neural.MLPWeights {
	folded := make([]float32, spec.Inputs()*spec.Hidden)
	for at, value := range w.Input {
		entry, unit := at/spec.Hidden, at%spec.Hidden
		folded[spec.Index(entry/spec.Size, entry%spec.Size)*spec.Hidden+unit] += value
	}
	w.Input = folded
	return w
}

// The recording is of the network as published, so this also shows that folding
// changes no update.
func TestStepsMatchPyTorch(t *testing.T) {
	var recording struct {
		Graphs  [][][2]int
		Initial neural.MLPWeights
		Runs    []struct {
			Config json.RawMessage
			Losses []float64
			Final  neural.MLPWeights
		}
	}
	if err := json.Unmarshal(need(os.ReadFile("testdata/pytorch.json")), &recording); err != nil || len(recording.Runs) != 3 {
		t.Fatalf("%d runs, %v", len(recording.Runs), err)
	}
	var split datasets.Split
	for _, edges := range recording.Graphs {
		split.Train = append(split.Train, sampleOf(need(graph.FromEdges(6, edges))))
	}
	for _, recorded := range recording.Runs {
		config := Paper()
		if err := json.Unmarshal(recorded.Config, &config); err != nil {
			t.Fatal(err)
		}
		spec := config.spec()
		run := need(fitFrom(t.Context(), split, config, Options{}, toVariables(spec, foldWeights(spec, recording.Initial))))
		for step, want := range recorded.Losses {
			if got := run.History[step].Loss; !(math.Abs(got-want) <= 1e-6) {
				t.Errorf("%s: loss %g at step %d, PyTorch has %g", config.Optimizer, got, step, want)
			}
		}
		flat := func(w neural.MLPWeights) []float32 { return slices.Concat(w.Input, w.Bias, w.Output) }
		got := flat(run.Model.Weights())
		for i, want := range flat(foldWeights(spec, recorded.Final)) {
			if !(math.Abs(float64(got[i]-want)) <= 1e-6) {
				t.Errorf("%s: weight %d is %g, PyTorch has %g", config.Optimizer, i, got[i], want)
			}
		}
	}
}

// PyTorch draws from ±1/√inputs, with the variance 1/(3·inputs).
func TestInitialWeightsHavePyTorchsSpread(t *testing.T) {
	spec := neural.MLPSpec{Size: 16, Hidden: 2048}
	w, diagonal := initialWeights(spec, 1), spec.Size*spec.Hidden
	for name, part := range map[string]struct {
		values   []float32
		variance float64
	}{
		"diagonal": {w.Input[:diagonal], 1.0 / (3 * 256)},
		"pairs":    {w.Input[diagonal:], 2.0 / (3 * 256)},
		"bias":     {w.Bias, 1.0 / (3 * 256)},
		"output":   {w.Output, 1.0 / (3 * 2048)},
	} {
		var mean, variance float64
		for _, value := range part.values {
			mean += float64(value) / float64(len(part.values))
			variance += float64(value*value) / float64(len(part.values))
		}
		if math.Abs(variance/part.variance-1) > 0.1 || math.Abs(mean) > 0.1*math.Sqrt(variance) {
			t.Errorf("%s: mean %g and variance %g, want 0 and %g", name, mean, variance, part.variance)
		}
	}
}
