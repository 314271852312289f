package train

import (
	"context"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/model"

	"github.com/fiedlernn/fiedlernn/internal/gpucheck"
	"github.com/fiedlernn/fiedlernn/internal/graphnet"
)

func init() { gpucheck.Register(networkCase) }

// networkCase is the built-in graph network on one batch of training graphs.
func networkCase() (gpucheck.Case, error) {
	examples, err := networkExamples(context.Background(), NetworkRecipe().BatchSize, 0)
	trained := graphnet.Default()
	return gpucheck.Case{
		Name:    "graph network",
		Weights: trained.Tensors(),
		Inputs:  func() []*tensors.Tensor { return networkTensors(examples) },
		Output: func(scope *model.Scope, inputs []*graph.Node) *graph.Node {
			n := newNetworkGraph(scope, inputs)
			return graph.Concatenate([]*graph.Node{n.scores(len(trained.Cut)), n.vectors()}, -1)
		},
		Loss: networkLoss(len(trained.Cut)),
	}, err
}
