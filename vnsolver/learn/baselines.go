package learn

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/weights"
	"github.com/fiedlernn/fiedlernn/vnsolver"
)

func targetsOf(examples []vnsolver.Example) []float64 {
	targets := make([]float64, len(examples))
	for i, example := range examples {
		if example.Hamiltonian {
			targets[i] = 1
		}
	}
	return targets
}

func fitPrior(examples []vnsolver.Example) weights.Set {
	share := stat.Mean(targetsOf(examples), nil)
	return weights.Set{"prior": {Shape: []int{1}, Values: []float32{float32(share)}}}
}

func priorProbabilities(set weights.Set, count int) ([]float64, error) {
	prior, err := set.Get("prior", 1)
	if err != nil {
		return nil, err
	}
	return slices.Repeat([]float64{float64(prior[0])}, count), nil
}

// features returns a 1 for the intercept, followed by the graph's statistics.
func features(ctx context.Context, g *graph.Graph) ([]float64, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s, err := vnsolver.Measure(g)
	indicator := map[bool]float64{true: 1}
	return []float64{
		1, float64(s.Vertices), float64(s.Edges), float64(s.MinDegree), float64(s.MaxDegree), s.MeanDegree, s.DegreeDeviation,
		indicator[s.Biconnected], indicator[s.Bipartite], s.Lambda2, math.Log1p(float64(s.Triangles)),
	}, err
}

// fitLogistic runs Newton's method on the cross-entropy. A standard normal
// prior on the coefficients of the standardized features keeps them finite when
// a feature separates the classes, as biconnectivity partly does.
func fitLogistic(ctx context.Context, examples []vnsolver.Example) (weights.Set, error) {
	var values []float64
	for _, example := range examples {
		row, err := features(ctx, example.Graph)
		if err != nil {
			return nil, err
		}
		values = append(values, row...)
	}
	width := len(values) / len(examples)
	x, targets, precision := mat.NewDense(len(examples), width, values), targetsOf(examples), make([]float64, width)
	for j := range precision {
		const floor = 1e-3 // for the intercept, and any other constant column
		precision[j] = max(stat.PopVariance(mat.Col(nil, j, x), nil), floor)
	}
	coefficients := make([]float64, width)
	for range 100 {
		step, err := newtonStep(x, targets, precision, coefficients)
		if err != nil {
			return nil, err
		}
		if floats.Sub(coefficients, step); floats.Norm(step, 2) < 1e-8 {
			stored := weights.Tensor{Shape: []int{width}}
			for _, value := range coefficients {
				stored.Values = append(stored.Values, float32(value))
			}
			return weights.Set{"coefficients": stored}, nil
		}
	}
	return nil, errors.New("logistic regression did not converge")
}

func newtonStep(x *mat.Dense, targets, precision, coefficients []float64) ([]float64, error) {
	width := len(coefficients)
	gradient, hessian := floats.MulTo(make([]float64, width), precision, coefficients), mat.NewSymDense(width, nil)
	for j, value := range precision {
		hessian.SetSym(j, j, value)
	}
	for i, target := range targets {
		p := sigmoid(floats.Dot(x.RawRowView(i), coefficients))
		floats.AddScaled(gradient, p-target, x.RawRowView(i))
		hessian.SymRankOne(hessian, p*(1-p), x.RowView(i))
	}
	var step mat.VecDense
	err := step.SolveVec(hessian, mat.NewVecDense(width, gradient))
	return step.RawVector().Data, err
}

func logisticProbabilities(ctx context.Context, set weights.Set, graphs []*graph.Graph) ([]float64, error) {
	probabilities := make([]float64, len(graphs))
	for i, g := range graphs {
		row, err := features(ctx, g)
		if err != nil {
			return nil, err
		}
		coefficients, err := set.Get("coefficients", len(row))
		if err != nil {
			return nil, err
		}
		var logit float64
		for j, value := range row {
			logit += value * float64(coefficients[j])
		}
		probabilities[i] = sigmoid(logit)
	}
	return probabilities, nil
}
