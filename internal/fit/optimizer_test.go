package fit

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/model"
)

func TestOptimizersMatchPyTorch(t *testing.T) {
	data, err := os.ReadFile("testdata/pytorch.json")
	if err != nil {
		t.Fatal(err)
	}
	var runs []struct {
		Options
		Final []float64
	}
	if err := json.Unmarshal(data, &runs); err != nil || len(runs) != 8 {
		t.Fatalf("%d runs, %v", len(runs), err)
	}
	quartic := Task{
		Examples: 1,
		Batch: func([]int, *rand.Rand) ([]*tensors.Tensor, error) {
			return []*tensors.Tensor{tensors.FromScalar[float32](0)}, nil
		},
		Loss: func(scope *model.Scope, inputs []*graph.Node) *graph.Node {
			w := scope.VariableWithValue("w", []float32{1, -0.5, 0.002, 0}).NodeValue(inputs[0])
			return graph.ReduceAllSum(graph.Square(graph.Square(w)))
		},
	}
	for _, run := range runs {
		run.Epochs, run.BatchSize, run.LearningRate, run.Schedule = 5, 1, 0.1, Cosine
		_, set := train(t, quartic, run.Options)
		for i, want := range run.Final {
			if got := float64(set["w"].Values[i]); !(math.Abs(got-want) <= 2e-6) {
				t.Errorf("%s with decay %g: w[%d] = %g, PyTorch has %g", run.Optimizer, run.WeightDecay, i, got, want)
			}
		}
	}
}
