package refine_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/refine"
)

func ExampleFM() {
	// Two cliques and a bridge, with vertices 0 and 7 on the wrong sides.
	result, err := refine.FM(context.Background(), generate.Barbell(4, 4), []int{1, 0, 0, 0, 1, 1, 1, 0}, refine.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Labels, result.Cut)
	// Output: [0 0 0 0 1 1 1 1] 1
}

func gainOf(g *graph.Graph, labels []int, v int) (gain float64) {
	for u, weight := range g.Adjacent(v) {
		if labels[u] == labels[v] {
			weight = -weight
		}
		gain += weight
	}
	return gain
}

// replay checks one traced pass against the definition of FM.
func replay(g *graph.Graph, labels []int, result refine.Result) error {
	moved, kept := make([]bool, len(labels)), slices.Clone(labels)
	best, _ := g.Cut(labels)
	for i, move := range result.Moves {
		for v := range labels {
			if !moved[v] && labels[v] == labels[move.Vertex] && gainOf(g, labels, v) > move.Gain+1e-6 {
				return fmt.Errorf("move %d passed over vertex %d", i, v)
			}
		}
		labels[move.Vertex], moved[move.Vertex] = 1-labels[move.Vertex], true
		quality, _ := g.Evaluate(labels, 2, nil)
		if math.Abs(quality.Cut-move.Cut) > 1e-6 {
			return fmt.Errorf("move %d reports the cut %v, which is %v", i, move.Cut, quality.Cut)
		}
		if quality.Imbalance == 0 {
			best = min(best, quality.Cut)
		}
		if move.Kept {
			copy(kept, labels)
		}
	}
	if slices.Contains(moved, false) || math.Abs(best-result.Cut) > 1e-6 || !slices.Equal(kept, result.Labels) {
		return fmt.Errorf("%d moves end at the cut %v, and the best was %v", len(result.Moves), result.Cut, best)
	}
	return nil
}

func TestAPassMovesEveryVertexByBestGain(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for name, weight := range map[string]func() float64{
		"buckets":          func() float64 { return 1 },
		"buckets and heap": func() float64 { return float64(1 + random.IntN(300)) },
		"heap":             func() float64 { return 0.01 + random.Float64() },
	} {
		for seed := range uint64(10) {
			edges := slices.Collect(generate.Random(40, 100, seed).Edges())
			for i := range edges {
				edges[i].Weight = weight()
			}
			g, _ := graph.FromWeightedEdges(40, edges)
			start := slices.Repeat([]int{0, 1}, 20)
			result, err := refine.FM(t.Context(), g, start, refine.Options{Passes: 1, Trace: true})
			if err == nil {
				err = replay(g, start, result)
			}
			if err != nil {
				t.Errorf("%s, seed %d: %v", name, seed, err)
			}
		}
	}
}

func TestConvergenceIsAFixedPoint(t *testing.T) {
	g, _ := generate.Grid2D(20, 20).Shuffle(1)
	start := slices.Repeat([]int{0, 1}, 200)
	once, _ := refine.FM(t.Context(), g, start, refine.Options{Passes: 1})
	fully, _ := refine.FM(t.Context(), g, start, refine.Options{})
	again, _ := refine.FM(t.Context(), g, fully.Labels, refine.Options{})
	if fully.Cut >= once.Cut || again.Passes != 1 || !slices.Equal(again.Labels, fully.Labels) {
		t.Errorf("cuts %v after one pass, %v after all, and %v after %d more", once.Cut, fully.Cut, again.Cut, again.Passes)
	}
}

func TestBalanceIsRestoredOrRefused(t *testing.T) {
	result, err := refine.FM(t.Context(), generate.Path(10), make([]int, 10), refine.Options{})
	if quality, _ := generate.Path(10).Evaluate(result.Labels, 2, nil); err != nil || quality.Cut != 1 || quality.Imbalance != 0 {
		t.Errorf("got %+v and the error %v", quality, err)
	}
	heavy, _ := generate.Path(3).WithVertexWeights([]int64{2, 2, 2})
	if _, err := refine.FM(t.Context(), heavy, []int{0, 0, 1}, refine.Options{}); err == nil {
		t.Error("an impossible balance was accepted")
	}
}
