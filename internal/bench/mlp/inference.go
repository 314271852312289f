package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/fiedlernn/train"
)

const (
	// Each method passes over all graphs in turn, so that every call has another
	// graph than the last. A graph counts with its best time.
	passes = 3
	// agreement bounds the relative distance from GoMLX's output.
	agreement = 1e-3
)

var inferencePeers = []struct{ method, name, target string }{
	{"forward", "PyTorch, dense forward pass", "10x"},
	{"eigh", "NumPy eigh", "10x"},
	{"recursive", "METIS recursive", "1x"},
	{"kway", "METIS k-way", "1x"},
}

func (s *suite) compareInference(ctx context.Context, trained *neural.MLP) error {
	python, err := s.startPeers(ctx, 1, s.split.Test, trained)
	if err != nil {
		return err
	}
	defer python.Close()
	start := time.Now()
	m, err := neural.LoadMLP(s.path)
	if err != nil {
		return err
	}
	loading, vector := time.Since(start), make([]float64, m.Size())
	var graphs []*graph.Graph
	for _, sample := range s.split.Test {
		graphs = append(graphs, sample.Graph)
	}
	pass := func(seconds []float64) (err error) {
		for i := 0; i < len(graphs) && err == nil; i++ {
			start := time.Now()
			err = m.EstimateInto(vector, graphs[i])
			seconds[i] = time.Since(start).Seconds()
		}
		return err
	}
	ours, err := microseconds(len(graphs), pass)
	if err != nil {
		return err
	}
	fmt.Printf("| One graph, one thread | µs | Our speed | Target |\n|---|--:|--:|--:|\n| MLP.EstimateInto | %.1f | | |\n", ours)
	for _, p := range inferencePeers {
		theirs, err := microseconds(len(graphs), func(seconds []float64) error { return python.Call(&seconds, "time_each", p.method) })
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %.1f | %.1fx | %s |\n", p.name, theirs, theirs/ours, p.target)
	}

	worst, err := distanceFromGoMLX(ctx, m, graphs)
	if err != nil {
		return err
	}
	scratch := make([]float64, len(graphs))
	allocations := testing.AllocsPerRun(passes, func() { err = pass(scratch) })
	fmt.Printf("\nLargest relative distance from GoMLX's output: %.1e (target %.0e). Allocations in %d calls: %g. Loading the model: %.0f ms.\n",
		worst, agreement, len(graphs), allocations, 1e3*loading.Seconds())
	if !(worst <= agreement) {
		return errors.New("the sparse form disagrees with GoMLX")
	}
	return err
}

// microseconds returns the geometric mean of the graphs' best times.
func microseconds(graphs int, pass func(seconds []float64) error) (float64, error) {
	best, seconds := make([]float64, graphs), make([]float64, graphs)
	floats.AddConst(math.Inf(1), best)
	for range passes {
		if err := pass(seconds); err != nil {
			return 0, err
		}
		for i := range best {
			best[i] = min(best[i], seconds[i])
		}
	}
	return 1e6 * stat.GeometricMean(best, nil), nil
}

func distanceFromGoMLX(ctx context.Context, m *neural.MLP, graphs []*graph.Graph) (worst float64, err error) {
	predictor, err := train.NewPredictor(m)
	if err != nil {
		return 0, err
	}
	defer predictor.Close()
	references, err := predictor.Predict(ctx, graphs)
	for i, want := range references {
		got, err := m.Estimate(graphs[i])
		if err != nil {
			return 0, err
		}
		worst = max(worst, floats.Distance(got, want, 2)/floats.Norm(want, 2))
	}
	return worst, err
}
