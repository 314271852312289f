package learn

import (
	"context"
	"encoding/binary"
	"hash/fnv"

	"github.com/gomlx/gomlx/core/tensors"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/vnsolver"
)

// inputs turns graphs into a network's tensors, one batch at a time. It keeps
// the layouts, which are small, and draws the pictures anew, which are not.
type inputs struct {
	config Config
	graphs []*graph.Graph
	seeds  []uint64
	points [][]vnsolver.Point
}

func newInputs(ctx context.Context, config Config, graphs []*graph.Graph) (*inputs, error) {
	in := &inputs{config: config, graphs: graphs}
	if config.Method != MethodResNet {
		return in, nil
	}
	for _, g := range graphs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		seed := drawingSeed(g, config.Seed)
		points, err := config.Layout.Place(g, seed)
		if err != nil {
			return nil, err
		}
		in.seeds, in.points = append(in.seeds, seed), append(in.points, points)
	}
	return in, nil
}

// drawingSeed gives each graph one random drawing, wherever it stands in a set.
func drawingSeed(g *graph.Graph, seed uint64) uint64 {
	hash := fnv.New64a()
	_ = binary.Write(hash, binary.LittleEndian, g.CSR().Neighbors) // a hash takes any bytes
	return hash.Sum64() ^ seed
}

func (in *inputs) batch(numbers []int) ([]*tensors.Tensor, error) {
	if in.config.Method == MethodResNet {
		return in.pictures(numbers)
	}
	graphs := make([]*graph.Graph, len(numbers))
	for i, number := range numbers {
		graphs[i] = in.graphs[number]
	}
	return encodeTokens(graphs), nil
}

// pictures returns [batch, size, size, 3] with white as 0 and black as 1, so
// that a convolution's padding looks like more background.
func (in *inputs) pictures(numbers []int) ([]*tensors.Tensor, error) {
	style, err := in.config.Style.Resolve()
	if err != nil {
		return nil, err
	}
	values := make([]float32, 0, len(numbers)*style.Size*style.Size*3)
	for _, number := range numbers {
		picture, err := vnsolver.DrawAt(in.graphs[number], in.points[number], style, in.seeds[number])
		if err != nil {
			return nil, err
		}
		const unit = 1.0 / 255
		for pix := picture.Pix; len(pix) >= 4; pix = pix[4:] {
			values = append(values, float32(^pix[0])*unit, float32(^pix[1])*unit, float32(^pix[2])*unit)
		}
	}
	return []*tensors.Tensor{tensors.FromFlatDataAndDimensions(values, len(numbers), style.Size, style.Size, 3)}, nil
}

// oneHot returns the labels of the numbered examples as [batch, 2].
func oneHot(examples []vnsolver.Example, numbers []int) *tensors.Tensor {
	values := make([]float32, classes*len(numbers))
	for i, number := range numbers {
		if examples[number].Hamiltonian {
			values[classes*i+1] = 1
		} else {
			values[classes*i] = 1
		}
	}
	return tensors.FromFlatDataAndDimensions(values, len(numbers), classes)
}

func graphsOf(examples []vnsolver.Example) []*graph.Graph {
	graphs := make([]*graph.Graph, len(examples))
	for i, example := range examples {
		graphs[i] = example.Graph
	}
	return graphs
}
