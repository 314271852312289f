package learn

import (
	"context"

	"github.com/gomlx/gomlx/core/tensors"

	"github.com/fiedlernn/fiedlernn/internal/gpucheck"
	"github.com/fiedlernn/fiedlernn/vnsolver"
)

func init() {
	bottleneck := Quick().ResNet
	bottleneck.ResNet.Bottleneck = true
	for _, config := range []Config{Quick().ResNet, bottleneck, Long().Graphormer} {
		gpucheck.Register(config.deviceCase)
	}
}

// deviceCase is the network with one batch of generated graphs.
func (c Config) deviceCase() (gpucheck.Case, error) {
	numbers := []int{0, 1, 2, 3, 4, 5, 6, 7}
	d, err := vnsolver.Generate(context.Background(), vnsolver.Small, len(numbers), 1)
	if err != nil {
		return gpucheck.Case{}, err
	}
	in, err := newInputs(context.Background(), c, graphsOf(d.Examples))
	if err != nil {
		return gpucheck.Case{}, err
	}
	return gpucheck.Case{Name: c.Model(), Output: c.logits, Loss: c.loss, Inputs: func() []*tensors.Tensor {
		batch, _ := in.batch(numbers) // only a faulty style fails, and the presets have none
		return append(batch, oneHot(d.Examples, numbers))
	}}, nil
}
