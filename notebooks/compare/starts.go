package compare

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/figures"
	"github.com/fiedlernn/fiedlernn/internal/balance"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/multilevel"
	"github.com/fiedlernn/fiedlernn/notebooks/lab"
)

// variant is the default partitioner with another source or number of starts.
type variant struct {
	solver          multilevel.Solver[int32]
	plan            *multilevel.Plan
	logCut, logTime float64
}

func newVariants(k int, newStart func() multilevel.Start[int32], counts ...int) (variants []*variant) {
	for _, starts := range counts {
		plan := multilevel.Default(k)
		plan.Starts = starts
		if plan.Halves != nil {
			plan.Halves.Starts = starts
		}
		variants = append(variants, &variant{solver: multilevel.Solver[int32]{NewStart: newStart}, plan: plan})
	}
	return variants
}

// Starts asks whether the network earns its time inside the multilevel method.
// It cuts each graph's pattern into k parts on one thread, with more and more
// starts per bisection from the network and from greedy graph growing, the
// classical choice. The plot sets the geometric means of cut + 1 against those
// of time, relative to one greedy start: the lower curve wins at equal time.
func Starts(ctx context.Context, graphs []*graph.Graph, k, seeds int) (*figures.Figure, error) {
	if k < 2 || seeds < 1 || len(graphs) == 0 {
		return nil, errors.New("the comparison needs a graph, a seed and at least 2 parts")
	}
	greedy := newVariants(k, nil, 1, 2, 4, 8, 16, 32)
	network := newVariants(k, multilevel.NewNetworkStart[int32], 1, 2, 4, 8, 16)
	all := slices.Concat(greedy, network)
	progress, runs := lab.Progress("Comparing the starts"), 0.0
	defer progress(1)
	for i, g := range graphs {
		progress(float64(i) / float64(len(graphs)))
		for seed, start := 0, time.Now(); seed < seeds && time.Since(start) < enough; seed, runs = seed+1, runs+1 {
			// Variants take turns, so that all meet the same machine.
			for _, v := range all {
				if err := v.run(ctx, g, k, seed); err != nil {
					return nil, err
				}
			}
		}
	}
	curve := func(name string, variants []*variant) figures.Series {
		series := figures.Series{Name: name}
		for _, v := range variants {
			series.X = append(series.X, math.Exp((v.logTime-greedy[0].logTime)/runs))
			series.Y = append(series.Y, math.Exp((v.logCut-greedy[0].logCut)/runs))
		}
		return series
	}
	axes := figures.Axes{Title: fmt.Sprintf("k = %d", k), X: "Time ÷ one greedy start", Y: "Cut ÷ one greedy start"}
	return figures.Lines(axes, curve("Network, 1 to 16 starts", network), curve("Greedy growing, 1 to 32 starts", greedy)), nil
}

func (v *variant) run(ctx context.Context, g *graph.Graph, k, seed int) error {
	view, labels := csr.View[int32](g.Pattern()), make([]int32, g.NumVertices())
	goal, err := balance.New(view.TotalWeight, k, nil, fiedlernn.DefaultImbalance)
	if err != nil {
		return err
	}
	start := time.Now()
	err = v.solver.Partition(ctx, &view, goal.Limits, v.plan, uint64(seed), labels)
	v.logTime += math.Log(time.Since(start).Seconds())
	v.logCut += math.Log(v.solver.Cut() + 1)
	return err
}
