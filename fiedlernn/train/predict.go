package train

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/internal/fit"
	"github.com/fiedlernn/fiedlernn/internal/weights"
)

// predictionBatch is large enough to amortize reading the weights.
const predictionBatch = 128

// Predictor runs a model in GoMLX, on batches of graphs. It pays on a GPU; on a
// CPU, [neural.MLP.Estimate] is faster. It is not safe for concurrent use.
type Predictor struct {
	config   Config
	model    *fit.Model
	estimate fit.Function
}

// NewPredictor copies m to the [Device]. Close the predictor to free it there.
func NewPredictor(m *neural.MLP) (*Predictor, error) {
	if m == nil || m.Size() == 0 {
		return nil, errors.New("the model is nil or empty")
	}
	spec := m.Spec()
	config := Config{Size: spec.Size, Hidden: spec.Hidden, Activation: spec.Activation, Scaling: spec.Scaling, Reordering: spec.Reordering}
	return newPredictor(config, toVariables(spec, m.Weights()))
}

func newPredictor(config Config, variables weights.Set) (*Predictor, error) {
	model, err := fit.NewModel()
	if err != nil {
		return nil, err
	}
	if err := model.SetWeights(variables); err != nil {
		model.Close()
		return nil, err
	}
	return &Predictor{config, model, model.Compile(config.estimate)}, nil
}

// Device says where the predictor computes.
func (p *Predictor) Device() string { return p.model.Device.String() }

// Close frees the model's memory on the device.
func (p *Predictor) Close() { p.model.Close() }

// Predict returns an estimate of the Fiedler vector of each graph, in the
// graph's own numbering. It applies the model's reordering and scaling.
func (p *Predictor) Predict(ctx context.Context, graphs []*graph.Graph) ([][]float64, error) {
	examples, err := collect(len(graphs), func(i int) (example, error) {
		e, err := p.config.newExample(ctx, graphs[i], nil)
		if err != nil {
			return e, fmt.Errorf("graph %d: %w", i, err)
		}
		return e, nil
	})
	if err != nil {
		return nil, err
	}
	return p.predict(ctx, examples, nil)
}

// predict shows each batch and its raw output to inspect, if that is set.
func (p *Predictor) predict(ctx context.Context, examples []example, inspect func([]example, weights.Tensor) error) ([][]float64, error) {
	vectors := make([][]float64, 0, len(examples))
	for batch := range slices.Chunk(examples, predictionBatch) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		input, err := p.config.input(batch)
		if err != nil {
			return nil, err
		}
		output, err := p.estimate(ctx, input)
		if err == nil && inspect != nil {
			err = inspect(batch, output)
		}
		if err != nil {
			return nil, err
		}
		for i, e := range batch {
			vector := make([]float64, p.config.Size)
			for place, v := range e.order {
				vector[v] = float64(output.Values[i*len(vector)+place])
			}
			vectors = append(vectors, vector)
		}
	}
	return vectors, nil
}
