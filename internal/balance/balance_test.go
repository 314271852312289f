package balance

import (
	"errors"
	"slices"
	"testing"
)

func TestLimitsSurviveRounding(t *testing.T) {
	for _, test := range []struct {
		total   int64
		targets []float64
		epsilon float64
		want    []int64
	}{
		{200, nil, 0.15, []int64{115, 115}},
		{201, nil, 0, []int64{101, 101}},
		{30, []float64{0.1, 0.2, 0.7}, 0, []int64{3, 6, 21}},
		{1 << 53, []float64{1, 3}, 0.25, []int64{5 << 49, 15 << 49}},
		{10, nil, 1e300, []int64{10, 10}},
	} {
		if goal, err := New(test.total, len(test.want), test.targets, test.epsilon); err != nil || !slices.Equal(goal.Limits, test.want) {
			t.Errorf("%+v: got %v and the error %v", test, goal.Limits, err)
		}
	}
}

func TestPackFindsWhatGreedMisses(t *testing.T) {
	weights, labels := []int64{3, 3, 2, 2, 2}, []int32{0, 1, 0, 1, 0}
	if err := Pack(t.Context(), weights, []int64{6, 6}, labels); err != nil || !slices.Equal(labels, []int32{0, 0, 1, 1, 1}) {
		t.Errorf("got %v and the error %v", labels, err)
	}
	// Even weights cannot fill two odd limits, which no search of this size proves.
	weights = slices.Repeat([]int64{2}, 101)
	if err := Pack(t.Context(), weights, []int64{101, 101}, make([]int32, 101)); !errors.Is(err, ErrInfeasible) {
		t.Errorf("got the error %v", err)
	}
}
