package train

import (
	"context"
	"fmt"

	"github.com/gomlx/gomlx/core/tensors"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
	"github.com/fiedlernn/fiedlernn/internal/gpucheck"
)

func init() {
	gpucheck.Register(func() (gpucheck.Case, error) { return mlpCase("paper", Paper()) })
	gpucheck.Register(func() (gpucheck.Case, error) { return mlpCase("tuned", Tuned()) })
}

// mlpCase is an untrained preset with one batch of generated graphs.
func mlpCase(preset string, c Config) (gpucheck.Case, error) {
	families := generate.Families()
	examples, err := collect(c.BatchSize, func(i int) (example, error) {
		g := families[i%len(families)].Graph(c.Size, uint64(i))
		pair, err := spectral.Eigh(g)
		if err != nil {
			return example{}, err
		}
		return c.newExample(context.Background(), g, pair.Vector)
	})
	if err != nil {
		return gpucheck.Case{}, err
	}
	batch, err := c.batch(examples)
	return gpucheck.Case{
		Name:    fmt.Sprintf("MLP, %s preset, batch %d", preset, c.BatchSize),
		Weights: toVariables(c.spec(), initialWeights(c.spec(), c.Seed)),
		Inputs: func() (copies []*tensors.Tensor) {
			for _, t := range batch {
				copies = append(copies, tensors.FromFlatDataAndDimensions(tensors.MustCopyFlatData[float32](t), t.Shape().Dimensions...))
			}
			return copies
		},
		Output: c.estimate,
		Loss:   c.batchLoss,
	}, err
}
