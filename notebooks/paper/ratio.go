package paper

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/fiedlernn/fiedlernn/figures"
)

// Ratio is a geometric mean with its 95% bootstrap interval.
type Ratio struct{ Mean, Low, High float64 }

// String gives the mean, and the interval in brackets.
func (r Ratio) String() string {
	if math.IsNaN(r.Mean) {
		return ErrNotMeasured.Error()
	}
	return fmt.Sprintf("%.2f [%.2f, %.2f]", r.Mean, r.Low, r.High)
}

// Ratio returns the geometric mean of one method's value over another's on the
// same graph: the paper's approximation ratio if the other is SPEC. Graphs on
// which either is zero have no ratio and are left out.
//
// The bootstrap draws matrices, not graphs, since the graphs of one matrix in
// its four orders are not independent. It is seeded, and covers the choice of
// test graphs but not the seed of training.
func (r Results) Ratio(method, baseline string) Ratio {
	const resamples = 2000
	type matrix struct{ logSum, graphs float64 }
	var matrices []matrix
	var all matrix
	place := map[string]int{}
	values, bases := r.column(method), r.column(baseline)
	for i, sample := range r.Samples {
		if !(values[i] > 0 && bases[i] > 0) {
			continue
		}
		if _, seen := place[sample.Name]; !seen {
			place[sample.Name], matrices = len(matrices), append(matrices, matrix{})
		}
		for _, m := range []*matrix{&matrices[place[sample.Name]], &all} {
			m.logSum, m.graphs = m.logSum+math.Log(values[i]/bases[i]), m.graphs+1
		}
	}
	if len(matrices) == 0 {
		return Ratio{math.NaN(), math.NaN(), math.NaN()}
	}
	random := rand.New(rand.NewPCG(0, 0))
	means := make([]float64, resamples)
	for i := range means {
		var drawn matrix
		for range matrices {
			m := matrices[random.IntN(len(matrices))]
			drawn.logSum, drawn.graphs = drawn.logSum+m.logSum, drawn.graphs+m.graphs
		}
		means[i] = math.Exp(drawn.logSum / drawn.graphs)
	}
	slices.Sort(means)
	return Ratio{math.Exp(all.logSum / all.graphs), stat.Quantile(0.025, stat.Empirical, means, nil), stat.Quantile(0.975, stat.Empirical, means, nil)}
}

// ratioSeries returns the ratios as values with intervals.
func ratioSeries(name string, ratios []Ratio) figures.Series {
	s := figures.Series{Name: name}
	for _, r := range ratios {
		s.Y, s.Low, s.High = append(s.Y, r.Mean), append(s.Low, r.Low), append(s.High, r.High)
	}
	return s
}
