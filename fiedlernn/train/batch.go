package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	"github.com/gomlx/gomlx/core/tensors"
	"gonum.org/v1/gonum/floats"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// example is a graph with the order in which the network reads it.
type example struct {
	graph *graph.Graph
	order []int
	// fiedler is in the graph's own numbering, and nil for a mere prediction.
	fiedler []float64
}

// collect returns build's examples, or the first error. Reordering is what
// makes it worth the goroutines.
func collect(count int, build func(i int) (example, error)) ([]example, error) {
	examples, faults := make([]example, count), make([]error, count)
	parallel.Each(parallel.Threads(0), count, func(_, i int) { examples[i], faults[i] = build(i) })
	return examples, cmp.Or(faults...)
}

func (c Config) newExample(ctx context.Context, g *graph.Graph, fiedler []float64) (example, error) {
	if g != nil && g.NumVertices() != c.Size {
		return example{}, fmt.Errorf("it has %d vertices, but the model's Size is %d", g.NumVertices(), c.Size)
	}
	numbering, err := order.Compute(ctx, g, c.Reordering, order.Options{Threads: 1})
	return example{g, numbering, fiedler}, err
}

func (c Config) examples(ctx context.Context, samples []datasets.Sample) ([]example, error) {
	return collect(len(samples), func(i int) (example, error) {
		s := samples[i]
		e, err := c.newExample(ctx, s.Graph, s.Fiedler)
		if err == nil && len(s.Fiedler) != c.Size {
			err = fmt.Errorf("its Fiedler vector has %d entries, expected %d", len(s.Fiedler), c.Size)
		}
		if err == nil && !(math.Abs(floats.Sum(s.Fiedler)) <= math.MaxFloat32) {
			err = errors.New("its Fiedler vector is not finite")
		}
		if err != nil {
			return e, fmt.Errorf("sample %q: %w", s.Name, err)
		}
		return e, nil
	})
}

func (c Config) augment(ctx context.Context, examples []example, seed uint64) ([]example, error) {
	if c.Augmentation == NoAugmentation {
		return examples, nil
	}
	return collect(len(examples), func(i int) (example, error) {
		return c.renumber(ctx, examples[i], rand.New(rand.NewPCG(seed, uint64(i))))
	})
}

// renumber applies the augmentation and then the reordering, and keeps only the
// order that they compose.
func (c Config) renumber(ctx context.Context, e example, random *rand.Rand) (example, error) {
	var first []int
	switch {
	case c.Augmentation == Shuffling:
		first = random.Perm(c.Size)
	case c.Augmentation == Jitter:
		first = jitter(c.Size, random)
	case c.Augmentation == Reversal && random.IntN(2) == 1:
		for v := range c.Size {
			first = append(first, c.Size-1-v)
		}
	default:
		return e, nil
	}
	if c.Reordering == order.Natural {
		return example{e.graph, first, e.fiedler}, nil
	}
	renumbered, err := e.graph.Permute(first)
	if err != nil {
		return e, err
	}
	second, err := c.newExample(ctx, renumbered, nil)
	for place, v := range second.order {
		second.order[place] = first[v]
	}
	return example{e.graph, second.order, e.fiedler}, err
}

// jitter sorts the vertices by their numbers plus Gaussian noise. The noise is
// itself drawn, up to 0.3 of the size and mostly far less, so that the network
// sees anything from the given numbering to a badly blurred one.
func jitter(n int, random *rand.Rand) []int {
	spread := 0.3 * float64(n) * random.Float64() * random.Float64()
	keys, numbering := make([]float64, n), make([]int, n)
	for v := range keys {
		keys[v] = float64(v) + spread*random.NormFloat64()
	}
	floats.Argsort(keys, numbering)
	if random.IntN(2) == 1 {
		slices.Reverse(numbering)
	}
	return numbering
}

// batch returns the inputs of [Config.batchLoss].
func (c Config) batch(examples []example) ([]*tensors.Tensor, error) {
	input, err := c.input(examples)
	if err != nil {
		return nil, err
	}
	rest, err := c.lossInputs(examples)
	return append([]*tensors.Tensor{input}, rest...), err
}

// input returns what [Config.estimate] reads.
func (c Config) input(examples []example) (*tensors.Tensor, error) {
	spec := c.spec()
	if c.CustomModel != nil {
		return denseLaplacians(spec, examples)
	}
	return stack(examples, func(dst []float32, e example) error { return spec.Fold(dst, e.graph, e.order) }, spec.Inputs())
}

// lossInputs returns what [Config.loss] reads after the estimates.
func (c Config) lossInputs(examples []example) ([]*tensors.Tensor, error) {
	targets, err := stack(examples, writeTarget, c.Size)
	if err != nil || c.CustomLoss == nil && c.Loss != Rayleigh {
		return []*tensors.Tensor{targets}, err
	}
	c.Scaling = neural.Unscaled
	laplacians, err := denseLaplacians(c.spec(), examples)
	return []*tensors.Tensor{targets, laplacians}, err
}

// writeTarget gives the Fiedler vector the sign that correlates with the vertex
// number. The paper names no rule, and without one the targets cancel.
func writeTarget(dst []float32, e example) error {
	var correlation float64
	for place, v := range e.order {
		correlation += float64(2*place+1-len(dst)) * e.fiedler[v]
	}
	sign := 1.0
	if correlation < 0 {
		sign = -1
	}
	for place, v := range e.order {
		dst[place] = float32(sign * e.fiedler[v])
	}
	return nil
}

func denseLaplacians(spec neural.MLPSpec, examples []example) (*tensors.Tensor, error) {
	folded, rank := make([]float32, spec.Inputs()), make([]int, spec.Size)
	return stack(examples, func(dst []float32, e example) error {
		err := spec.Fold(folded, e.graph, e.order)
		for place, v := range e.order {
			rank[v] = place
		}
		for i, v := range e.order {
			row := dst[i*spec.Size:]
			row[i] = folded[spec.Index(i, i)]
			for _, u := range e.graph.Neighbors(v) {
				row[rank[u]] = folded[spec.Index(i, rank[u])]
			}
		}
		return err
	}, spec.Size, spec.Size)
}

// stack builds a tensor with one slice of the given dimensions per example.
func stack(examples []example, write func(dst []float32, e example) error, dimensions ...int) (*tensors.Tensor, error) {
	tensor := tensors.FromShape(shapes.Make(dtypes.Float32, append([]int{len(examples)}, dimensions...)...))
	var fault error
	err := tensors.MutableFlatData(tensor, func(values []float32) {
		size := len(values) / len(examples)
		for i, e := range examples {
			fault = cmp.Or(fault, write(values[i*size:][:size], e))
		}
	})
	return tensor, cmp.Or(err, fault)
}
