package fiedlernn_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
)

// request is a partitioning problem in plain numbers, so that a result can be
// recounted without any of the code under test.
type request struct {
	edges   []graph.Edge
	weights []int64
	targets []int64
	percent int64 // ε in hundredths
}

func randomRequest(random *rand.Rand, maxVertices int) request {
	n := 1 + random.IntN(maxVertices)
	r := request{percent: []int64{0, 1, 3, 15, 50, 200}[random.IntN(6)]}
	edgeWeight := []func() float64{
		func() float64 { return 1 },
		func() float64 { return float64(1 + random.IntN(1000)) },
		func() float64 { return float64(1 + random.Int64N(1<<36)) },
		func() float64 { return math.Exp(4 * random.NormFloat64()) },
	}[random.IntN(4)]
	for edge := range generate.Random(n, random.IntN(min(3*n, n*(n-1)/2)+1), random.Uint64()).Edges() {
		r.edges = append(r.edges, graph.Edge{U: edge.U, V: edge.V, Weight: edgeWeight()})
	}
	r.weights = slices.Repeat([]int64{1}, n)
	if heaviest := []int64{0, 0, 3, 50}[random.IntN(4)]; heaviest > 0 {
		for v := range r.weights {
			r.weights[v] = random.Int64N(heaviest + 1)
		}
	}
	r.targets = slices.Repeat([]int64{1}, 1+random.IntN(min(n, []int{2, 8, n}[random.IntN(3)])))
	if random.IntN(3) == 0 {
		for part := range r.targets {
			r.targets[part] = 1 + random.Int64N(4)
		}
	}
	return r
}

func (r request) partition(t *testing.T, opts fiedlernn.Options) (fiedlernn.Result, error) {
	t.Helper()
	g := must(must(graph.FromWeightedEdges(len(r.weights), r.edges)).WithVertexWeights(r.weights))
	opts.Imbalance = new(float64(r.percent) / 100)
	for _, target := range r.targets {
		opts.Targets = append(opts.Targets, float64(target))
	}
	return fiedlernn.Partition(t.Context(), g, len(r.targets), opts)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func sum(values []int64) (total int64) {
	for _, value := range values {
		total += value
	}
	return total
}

func (r request) share(part int) int64 {
	return (r.targets[part]*sum(r.weights) + sum(r.targets) - 1) / sum(r.targets)
}

// checkBalance returns the imbalance of valid labels.
func (r request) checkBalance(labels []int) (imbalance float64, err error) {
	weights, members := make([]int64, len(r.targets)), make([]int, len(r.targets))
	for v, part := range labels {
		weights[part] += r.weights[v]
		members[part]++
	}
	for part, weight := range weights {
		share := r.share(part)
		if members[part] == 0 || 100*weight > (100+r.percent)*share {
			return 0, fmt.Errorf("part %d has %d vertices and weighs %d, for a share of %d", part, members[part], weight, share)
		}
		if weight > 0 {
			imbalance = max(imbalance, float64(weight)/float64(share)-1)
		}
	}
	return imbalance, nil
}

func (r request) check(result fiedlernn.Result) error {
	imbalance, err := r.checkBalance(result.Labels)
	if err != nil {
		return err
	}
	var cut, tolerance float64
	for _, edge := range r.edges {
		if result.Labels[edge.U] != result.Labels[edge.V] {
			cut += edge.Weight
		}
		if edge.Weight != math.Trunc(edge.Weight) {
			tolerance = 1e-12
		}
	}
	if math.Abs(cut-result.Cut) > tolerance*cut || math.Abs(imbalance-result.Imbalance) > 1e-12 {
		return fmt.Errorf("reported cut %v and imbalance %v, recounted %v and %v", result.Cut, result.Imbalance, cut, imbalance)
	}
	return nil
}

// feasible tries every labelling.
func (r request) feasible(labels []int) bool {
	if len(labels) == len(r.weights) {
		_, err := r.checkBalance(labels)
		return err == nil
	}
	for part := range r.targets {
		if r.feasible(append(labels, part)) {
			return true
		}
	}
	return false
}

func TestResultsSurviveARecount(t *testing.T) {
	variants := []fiedlernn.Options{
		{}, {Effort: fiedlernn.Strong}, {NoRefine: true},
		{Method: fiedlernn.Neural}, {Method: fiedlernn.Neural, NoRefine: true}, {Method: fiedlernn.Spectral},
		{Method: fiedlernn.Paper, Model: must(neural.LoadMLP("neural/testdata/mlp-v1.safetensors"))},
	}
	for seed := range uint64(350) {
		random := rand.New(rand.NewPCG(seed, 1))
		r, opts := randomRequest(random, []int{12, 80, 500}[random.IntN(3)]), variants[seed%uint64(len(variants))]
		opts.Seed = seed
		result, err := r.partition(t, opts)
		if errors.Is(err, fiedlernn.ErrInfeasible) && (slices.Min(r.weights) != 1 || slices.Max(r.weights) != 1) {
			continue
		}
		if err == nil {
			err = r.check(result)
		}
		if err != nil {
			t.Errorf("seed %d, %d vertices, %d parts, %+v: %v", seed, len(r.weights), len(r.targets), opts, err)
		}
	}
}

func TestFailsOnlyWhenNoPartitionExists(t *testing.T) {
	failures := 0
	for seed := range uint64(400) {
		r := randomRequest(rand.New(rand.NewPCG(seed, 2)), 6)
		_, err := r.partition(t, fiedlernn.Options{Seed: seed})
		if (err == nil) != r.feasible(nil) {
			t.Errorf("seed %d, %+v: the error %v disagrees with brute force", seed, r, err)
		}
		if err != nil {
			failures++
		}
	}
	if failures == 0 {
		t.Error("no infeasible request was drawn")
	}
}

func TestThreadsDoNotChangeLabels(t *testing.T) {
	for name, g := range map[string]*graph.Graph{
		"grid":      generate.Grid2D(32, 32),
		"mesh":      generate.Mesh3D.Graph(20_000, 1),
		"power law": generate.PowerLaw.Graph(12_000, 1),
	} {
		for _, k := range []int{2, 8} {
			for _, effort := range []fiedlernn.Effort{fiedlernn.Default, fiedlernn.Strong} {
				opts := fiedlernn.Options{Seed: 7, Threads: 1, Effort: effort}
				want := must(fiedlernn.Partition(t.Context(), g, k, opts))
				for _, opts.Threads = range []int{2, 8} {
					if got := must(fiedlernn.Partition(t.Context(), g, k, opts)); !slices.Equal(got.Labels, want.Labels) {
						t.Errorf("%s, k = %d, %s effort: %d threads change the labels", name, k, effort, opts.Threads)
					}
				}
			}
		}
	}
}
