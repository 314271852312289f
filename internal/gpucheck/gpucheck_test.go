package gpucheck

import (
	"math"
	"testing"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/layers"
	"github.com/gomlx/gomlx/ml/model"

	"github.com/fiedlernn/fiedlernn/internal/device"
)

// A second CPU backend plays the GPU, and the model plants the fault on it.
func TestCompareFindsAFaultyDevice(t *testing.T) {
	reference, err := device.CPU()
	if err != nil {
		t.Fatal(err)
	}
	candidate, err := device.Open("go:no_probe")
	if err != nil {
		t.Fatal(err)
	}
	for _, fault := range []struct{ output, gradient float64 }{{1, 1}, {1.01, 1}, {1, 1.01}, {math.NaN(), 1}, {1, math.NaN()}} {
		plant := func(x *graph.Node, factor float64) *graph.Node {
			if x.Graph().Backend() == candidate.Backend {
				return graph.MulScalar(x, factor)
			}
			return x
		}
		dense := func(scope *model.Scope, inputs []*graph.Node) *graph.Node {
			return layers.NewDense(scope, inputs[0], 3).Done()
		}
		report, err := Compare(t.Context(), Case{
			Inputs: func() []*tensors.Tensor { return []*tensors.Tensor{tensors.FromValue([][]float32{{1, 2}, {3, -4}})} },
			Output: func(scope *model.Scope, inputs []*graph.Node) *graph.Node {
				return plant(dense(scope, inputs), fault.output)
			},
			Loss: func(scope *model.Scope, inputs []*graph.Node) *graph.Node {
				return plant(graph.ReduceAllMean(graph.Square(dense(scope, inputs))), fault.gradient)
			},
		}, reference, candidate, 1)
		if err != nil {
			t.Fatal(err)
		}
		if report.Passed() != (fault.output == 1 && fault.gradient == 1) ||
			report.OutputError <= Tolerance != (fault.output == 1) || report.GradientError <= Tolerance != (fault.gradient == 1) {
			t.Errorf("fault %v: %+v", fault, report)
		}
	}
}
