package train

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/gomlx/gomlx/core/tensors"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/weights"
)

// Score compares median splits, without refinement, with that of the exact
// Fiedler vector. Each field is a geometric mean of cut ÷ spectral cut, so lower
// is better.
type Score struct {
	// Model is for the network's estimates.
	Model float64
	// Index is for the split that needs no model: the first half of the vertices
	// against the rest.
	Index float64
	// Reordered is that split after the model's reordering. It tells what the
	// network adds to the reordering alone.
	Reordered float64
}

// Score measures the model on connected samples.
func (p *Predictor) Score(ctx context.Context, samples []datasets.Sample) (score Score, err error) {
	examples, spectral, err := p.config.testSet(ctx, samples)
	if err != nil {
		return Score{}, err
	}
	if len(examples) == 0 {
		return Score{}, errors.New("there are no samples to score")
	}
	estimates, err := p.predict(ctx, examples, nil)
	if err != nil {
		return Score{}, err
	}
	numbers, ranks := make([][]float64, len(examples)), make([][]float64, len(examples))
	for i, e := range examples {
		numbers[i], ranks[i] = make([]float64, len(e.order)), make([]float64, len(e.order))
		for place, v := range e.order {
			numbers[i][v], ranks[i][v] = float64(v), float64(place)
		}
	}
	for ratio, vectors := range map[*float64][][]float64{&score.Model: estimates, &score.Index: numbers, &score.Reordered: ranks} {
		if *ratio, err = cutRatio(examples, vectors, spectral); err != nil {
			return Score{}, err
		}
	}
	return score, nil
}

// testSet returns the samples as examples, and their spectral cuts.
func (c Config) testSet(ctx context.Context, samples []datasets.Sample) (examples []example, spectral []float64, err error) {
	if examples, err = c.examples(ctx, samples); err != nil {
		return nil, nil, err
	}
	spectral = make([]float64, len(samples))
	for i, s := range samples {
		if spectral[i], err = medianCut(s.Graph, s.Fiedler); err != nil {
			return nil, nil, fmt.Errorf("sample %q: %w", s.Name, err)
		}
		if spectral[i] == 0 {
			return nil, nil, fmt.Errorf("sample %q is disconnected, so it has no cut ratio", s.Name)
		}
	}
	return examples, spectral, nil
}

func medianCut(g *graph.Graph, vector []float64) (float64, error) {
	labels, err := fiedlernn.MedianSplit(g, vector)
	if err != nil {
		return 0, err
	}
	return g.Cut(labels)
}

func cutRatio(examples []example, vectors [][]float64, spectral []float64) (float64, error) {
	var logSum float64
	for i, e := range examples {
		cut, err := medianCut(e.graph, vectors[i])
		if err != nil {
			return 0, err
		}
		logSum += math.Log(cut / spectral[i])
	}
	return math.Exp(logSum / float64(len(examples))), nil
}

// The names of the measures of a validation.
const (
	lossMeasure = "loss"
	cutMeasure  = "cut ratio"
)

// validator returns the measurement that follows each epoch, or nil if there
// are no samples.
func (p *Predictor) validator(ctx context.Context, samples []datasets.Sample) (func() (map[string]float64, error), error) {
	examples, spectral, err := p.config.testSet(ctx, samples)
	if err != nil || len(examples) == 0 {
		return nil, err
	}
	lossOf := p.model.Compile(p.config.loss)
	return func() (map[string]float64, error) {
		measures := map[string]float64{}
		estimates, err := p.predict(ctx, examples, func(batch []example, output weights.Tensor) error {
			rest, err := p.config.lossInputs(batch)
			if err != nil {
				return err
			}
			loss, err := lossOf(ctx, append([]*tensors.Tensor{tensors.FromFlatDataAndDimensions(output.Values, output.Shape...)}, rest...)...)
			if err != nil {
				return err
			}
			measures[lossMeasure] += float64(loss.Values[0]) * float64(len(batch)) / float64(len(examples))
			return nil
		})
		// NaN has no median split, and fit reports it as divergence.
		if err == nil && !math.IsNaN(measures[lossMeasure]) {
			measures[cutMeasure], err = cutRatio(examples, estimates, spectral)
		}
		return measures, err
	}, nil
}
