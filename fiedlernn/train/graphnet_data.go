package train

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/gomlx/core/tensors"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/coarsen"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/graphnet"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// networkVertices is the size of the training graphs. The weights do not depend
// on it.
const networkVertices = 128

// networkExample is a training graph after the trunk, which has no weights.
type networkExample struct {
	graph *graph.Graph
	share float64
	graphnet.Trace
}

func networkExamples(ctx context.Context, count int, seed uint64) ([]networkExample, error) {
	examples, errs := make([]networkExample, count), make([]error, count)
	parallel.Ranges(parallel.Threads(0), count, 64, func(_, lo, hi int) {
		w := graphnet.Workspace[float64]{Model: graphnet.Untrained(0)}
		for i := lo; i < hi; i++ {
			if errs[i] = ctx.Err(); errs[i] == nil {
				examples[i], errs[i] = newNetworkExample(ctx, &w, rand.New(rand.NewPCG(seed, uint64(i))))
			}
		}
	})
	return examples, cmp.Or(errs...)
}

func newNetworkExample(ctx context.Context, w *graphnet.Workspace[float64], random *rand.Rand) (networkExample, error) {
	g, err := networkTrainingGraph(ctx, random)
	if err != nil {
		return networkExample{}, err
	}
	example := networkExample{graph: g, share: 0.5}
	if random.IntN(4) == 0 {
		example.share = 0.3 + 0.4*random.Float64()
	}
	view := csr.View[float64](g)
	example.Trace, err = w.Trace(ctx, &view, example.share, random.Uint64N(2)*random.Uint64())
	return example, err
}

// networkTrainingGraph draws a shuffled graph of the kinds that the network
// meets: small in itself, filtered as in the paper, or contracted with weights
// as in a multilevel partitioner. A few are disconnected or weighted at random.
func networkTrainingGraph(ctx context.Context, random *rand.Rand) (*graph.Graph, error) {
	kind, n := random.IntN(10), networkVertices
	if kind >= 2 {
		n = int(networkVertices * math.Pow(2, 1+3.5*random.Float64()))
	}
	g, err := networkSourceGraph(n, random)
	switch {
	case err != nil:
	case kind >= 6:
		g, err = coarseGraph(coarsen.HeavyEdge(g, networkVertices, random.Uint64()))
	case kind >= 2:
		g, err = filterInOrder(ctx, g, []order.Method{order.Natural, order.RCM, order.AMD, order.AMD}[random.IntN(4)])
	}
	if err != nil {
		return nil, err
	}
	g, _ = g.Shuffle(random.Uint64())
	return g, nil
}

func networkSourceGraph(n int, random *rand.Rand) (*graph.Graph, error) {
	member := func(n int) *graph.Graph {
		families := generate.Families()
		return families[random.IntN(len(families))].Graph(n, random.Uint64())
	}
	switch random.IntN(20) {
	case 0:
		return generate.Random(n, n+random.IntN(2*n), random.Uint64()), nil
	case 1:
		part := 1 + random.IntN(n/2)
		return generate.Union(member(part), member(n-part)), nil
	case 2, 3:
		edges := slices.Collect(member(n).Edges())
		for i := range edges {
			edges[i].Weight = math.Exp(random.NormFloat64())
		}
		return graph.FromWeightedEdges(n, edges)
	}
	return member(n), nil
}

func filterInOrder(ctx context.Context, g *graph.Graph, method order.Method) (*graph.Graph, error) {
	vertices, err := order.Compute(ctx, g, method, order.Options{})
	if err != nil {
		return nil, err
	}
	if g, err = g.Permute(vertices); err != nil {
		return nil, err
	}
	return coarseGraph(coarsen.Filter(g, networkVertices))
}

func coarseGraph(coarse *coarsen.Coarse, err error) (*graph.Graph, error) {
	if err != nil {
		return nil, err
	}
	return coarse.Graph, nil
}

// networkTensors returns a batch in the order of [newNetworkGraph].
func networkTensors(examples []networkExample) []*tensors.Tensor {
	const n = networkVertices
	walk := make([]float32, len(examples)*n*n)
	var ritz, features, mass, degree, values, amplitudes, target, meanEdge []float32
	for i, e := range examples {
		fillWalk(walk[i*n*n:], e.graph)
		for v := range n {
			ritz, features = append(ritz, e.Ritz[v][:]...), append(features, e.Features[v][:]...)
		}
		mass, degree = append(mass, e.Mass...), append(degree, e.Degree...)
		values, amplitudes = append(values, e.Values[:]...), append(amplitudes, e.Amplitudes[:]...)
		target, meanEdge = append(target, float32(1-2*e.share)), append(meanEdge, 0.5/float32(e.graph.NumEdges()))
	}
	batch := func(data []float32, rows, columns int) *tensors.Tensor {
		return tensors.FromFlatDataAndDimensions(data, len(examples), rows, columns)
	}
	return []*tensors.Tensor{
		batch(walk, n, n), batch(ritz, n, vec.Lanes), batch(features, n, vec.Lanes), batch(mass, n, 1), batch(degree, n, 1),
		batch(values, 1, vec.Lanes), batch(amplitudes, 1, vec.Lanes), batch(target, 1, 1), batch(meanEdge, 1, 1),
	}
}

// fillWalk writes the transition matrix, in which an isolated vertex stays put.
func fillWalk(walk []float32, g *graph.Graph) {
	laplacian := g.Laplacian()
	for v := range networkVertices {
		row, degree := walk[v*networkVertices:], laplacian.At(v, v)
		for u, weight := range g.Adjacent(v) {
			row[u] = float32(weight / degree)
		}
		if degree == 0 {
			row[v] = 1
		}
	}
}
