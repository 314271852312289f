package lab

import (
	"context"
	"math"
	"testing"
)

type logarithms struct{ Values []float64 }

func logsOf(_ context.Context, xs []float64) (logarithms, error) {
	epochsTrained.Add(1)
	return logarithms{[]float64{math.Log(xs[0]), math.NaN()}}, nil
}

func TestCachedComputesOnceForEachInput(t *testing.T) {
	emptyCache(t)
	for _, x := range []float64{1, 2, 1, 2} {
		got := Must(Cached(t.Context(), logsOf, []float64{x})).Values
		if got[0] != math.Log(x) || !math.IsNaN(got[1]) {
			t.Errorf("got %v for %v", got, x)
		}
	}
	wantTrained(t, 2)
}

type partlyHidden struct{ Shown, hidden int }

func hide(_ context.Context, x int) (partlyHidden, error) { return partlyHidden{x, x}, nil }

func TestCachedRefusesWhatItWouldGetWrong(t *testing.T) {
	emptyCache(t)
	_, err := Cached(t.Context(), hide, 1)
	wantError(t, err, "export all")
	_, err = Cached(t.Context(), func(context.Context, int) (string, error) { return t.Name(), nil }, 1)
	wantError(t, err, "closure")
}
