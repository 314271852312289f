package neural

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/graphnet"
	"github.com/fiedlernn/fiedlernn/internal/split"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// Network is the graph network. Unlike the paper's MLP it reads a graph's
// structure, so it takes any size, any numbering, and both kinds of weight. It
// is safe for concurrent use.
type Network struct {
	model *graphnet.Model
}

// maxNetworkFile is far above the size of the deepest network's file.
const maxNetworkFile = 1 << 20

// DefaultNetwork returns the trained network that is built into the package.
func DefaultNetwork() *Network { return &Network{graphnet.Default()} }

// UntrainedNetwork returns a baseline: the network as training finds it, with
// the given number of layers, after so many further plain averagings.
func UntrainedNetwork(layers, smoothing int) (*Network, error) {
	if err := graphnet.CheckShape(layers, smoothing); err != nil {
		return nil, err
	}
	model := graphnet.Untrained(layers)
	model.Smoothing = smoothing
	return &Network{model}, nil
}

// LoadNetwork reads a file that [Network.Save] wrote.
func LoadNetwork(path string) (*Network, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	n, err := ReadNetwork(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return n, nil
}

// ReadNetwork is [LoadNetwork] from a stream.
func ReadNetwork(r io.Reader) (*Network, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxNetworkFile))
	if err != nil {
		return nil, err
	}
	if len(data) == maxNetworkFile {
		return nil, errors.New("the file is too large to hold a graph network")
	}
	model, err := graphnet.Decode(data)
	if err != nil {
		return nil, err
	}
	return &Network{model}, nil
}

// Save writes the weights as a safetensors file.
func (n *Network) Save(path string) error { return atomicfile.Write(path, n.Write) }

// Write is [Network.Save] to a stream.
func (n *Network) Write(w io.Writer) error { return n.weights().Encode(w) }

// Parameters returns the number of weights.
func (n *Network) Parameters() int { return (len(n.weights().Cut) + 2) * vec.Lanes * vec.Lanes }

// weights lets the zero value stand for the default network.
func (n *Network) weights() *graphnet.Model {
	if n.model == nil {
		return graphnet.Default()
	}
	return n.model
}

// networkCall is the memory of one call.
type networkCall struct {
	graphnet.Workspace[float64]
	graph csr.Graph[float64]
	sides []int32
}

var networkCalls = sync.Pool{New: func() any { return new(networkCall) }}

func (n *Network) begin(ctx context.Context, g *graph.Graph) (*networkCall, error) {
	if g == nil || g.NumVertices() < 2 {
		return nil, errors.New("the graph network needs a graph of at least 2 vertices")
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	call := networkCalls.Get().(*networkCall)
	call.Model, call.graph = n.model, csr.View[float64](g)
	return call, nil
}

// scoreHalves begins a call, and scores g for a cut into halves.
func (n *Network) scoreHalves(ctx context.Context, g *graph.Graph) (*networkCall, error) {
	call, err := n.begin(ctx, g)
	if err != nil {
		return nil, err
	}
	return call, call.Score(ctx, &call.graph, 0.5, 0)
}

// Score returns a number per vertex whose median by vertex weight splits g with
// a small cut. It is trained on the cut, and is not an eigenvector.
func (n *Network) Score(ctx context.Context, g *graph.Graph) ([]float64, error) {
	call, err := n.scoreHalves(ctx, g)
	if err != nil {
		return nil, err
	}
	defer networkCalls.Put(call)
	scores := make([]float64, g.NumVertices())
	for v, score := range call.Candidate(0) {
		scores[v] = float64(score)
	}
	return scores, nil
}

// Bisect splits [Network.Score] at its median by vertex weight, into the labels
// 0 and 1. It does not refine them. Where vertex weights are very unequal the
// halves may be too; fiedlernn.Partition guarantees a balance.
func (n *Network) Bisect(ctx context.Context, g *graph.Graph) ([]int, error) {
	call, err := n.scoreHalves(ctx, g)
	if err != nil {
		return nil, err
	}
	defer networkCalls.Put(call)
	call.sides = csr.Resize(call.sides, g.NumVertices())
	split.Median(&call.graph, call.Candidate(0), float64(call.graph.TotalWeight)/2, call.sides)
	return csr.Convert[int](call.sides), nil
}

// Estimate approximates the Fiedler vector of g, at an arbitrary length and
// sign. Like the vector, it ignores vertex weights. For the default network,
// fiedlernn.Fiedler adds the value, the residual and a fixed sign.
func (n *Network) Estimate(ctx context.Context, g *graph.Graph) ([]float64, error) {
	call, err := n.begin(ctx, g)
	if err != nil {
		return nil, err
	}
	defer networkCalls.Put(call)
	return call.Fiedler(ctx, &call.graph, slices.Repeat([]float64{1}, g.NumVertices()))
}
