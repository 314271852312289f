package learn

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/stat"

	"github.com/fiedlernn/fiedlernn/vnsolver"
)

// Scores measures a classifier on a set of examples. Each is from 0 to 1.
type Scores struct {
	// AUC is the chance that a Hamiltonian graph gets a higher probability than
	// one that is not, with ties counting half. It is 0.5 if a class is absent.
	AUC      float64
	Accuracy float64
	// F1 has the non-Hamiltonian graphs as its positive class, as in the code
	// of the paper's authors. It is 0 if none of them is found.
	F1 float64
}

// likelier decides for the class of higher probability.
func likelier(probability float64) (hamiltonian bool) { return probability >= 0.5 }

func score(examples []vnsolver.Example, probabilities []float64, decide func(probability float64) bool) Scores {
	var truePositives, errors float64
	for i, example := range examples {
		switch hamiltonian := decide(probabilities[i]); {
		case hamiltonian != example.Hamiltonian:
			errors++
		case !hamiltonian:
			truePositives++
		}
	}
	return Scores{
		AUC:      areaUnderCurve(examples, probabilities),
		Accuracy: 1 - errors/float64(len(examples)),
		F1:       2 * truePositives / max(2*truePositives+errors, 1),
	}
}

func areaUnderCurve(examples []vnsolver.Example, probabilities []float64) float64 {
	sorted, labels := slices.Clone(probabilities), make([]bool, len(examples))
	for i, example := range examples {
		labels[i] = example.Hamiltonian
	}
	if !slices.Contains(labels, true) || !slices.Contains(labels, false) {
		return 0.5
	}
	if slices.ContainsFunc(sorted, math.IsNaN) {
		return math.NaN() // which the training loop reports as divergence
	}
	stat.SortWeightedLabeled(sorted, labels, nil)
	truePositiveRate, falsePositiveRate, _ := stat.ROC(nil, sorted, labels, nil)
	return integrate.Trapezoidal(falsePositiveRate, truePositiveRate)
}
