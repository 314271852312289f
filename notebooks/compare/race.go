// Package compare sets partitioners side by side, for the notebook on
// partitioning a graph of one's own.
package compare

import (
	"context"
	"errors"
	"math"
	"os/exec"
	"slices"
	"time"

	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/figures"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/peer"
)

// A Partitioner is one entrant in a [Race].
type Partitioner struct {
	Name string
	// Run returns labels, and the seconds spent on partitioning alone.
	Run func(ctx context.Context, g *graph.Graph, k, seed int) (labels []int, seconds float64, err error)
}

// Ours enters [fiedlernn.Partition] with the given options.
func Ours(name string, options fiedlernn.Options) Partitioner {
	return Partitioner{name, func(ctx context.Context, g *graph.Graph, k, seed int) ([]int, float64, error) {
		seeded := options
		seeded.Seed = uint64(seed)
		start := time.Now()
		p, err := fiedlernn.Partition(ctx, g, k, seeded)
		return p.Labels, time.Since(start).Seconds(), err
	}}
}

// METIS enters the command gpmetis in its default, k-way mode.
func METIS() Partitioner {
	return outside("METIS", func(ctx context.Context, g *graph.Graph, k, seed int) (peer.Partition, error) {
		return peer.RunGpmetis(ctx, g, k, seed)
	})
}

// KaHIP enters the command kaffpa with a preset, such as "fast" or "eco".
func KaHIP(preset string) Partitioner {
	return outside("KaHIP "+preset, func(ctx context.Context, g *graph.Graph, k, seed int) (peer.Partition, error) {
		return peer.RunKaffpa(ctx, g, k, seed, preset)
	})
}

var errUnsuited = errors.New("the peers take small integer weights only")

func outside(name string, run func(context.Context, *graph.Graph, int, int) (peer.Partition, error)) Partitioner {
	return Partitioner{name, func(ctx context.Context, g *graph.Graph, k, seed int) ([]int, float64, error) {
		if !csr.FitsInt32(g) || g.TotalVertexWeight() > math.MaxInt32 {
			return nil, 0, errUnsuited
		}
		p, err := run(ctx, g, k, seed)
		return p.Labels, p.Seconds, err
	}}
}

// Race partitions g into k parts with each entrant under several seeds, and
// recounts every result. It returns the mean cuts and the median times, as a
// table and as a plot. A peer that is not installed reads "not measured".
func Race(ctx context.Context, g *graph.Graph, k, seeds int, entrants ...Partitioner) (*figures.Table, *figures.Figure, error) {
	if seeds < 1 {
		return nil, nil, errors.New("a race needs at least one seed")
	}
	table := figures.NewTable("Cut and time by method", "Method", "Mean cut", "Worst imbalance", "Median time (ms)")
	var points []figures.Series
	for i, entrant := range entrants {
		cut, imbalance, seconds, err := entrant.measure(ctx, g, k, seeds)
		switch {
		case errors.Is(err, exec.ErrNotFound), errors.Is(err, errUnsuited):
			table.Add(entrant.Name, math.NaN(), math.NaN(), math.NaN())
			table.Note = "The peers need gpmetis and kaffpa on the PATH (conda-forge: metis, kahip), and integer weights."
		case err != nil:
			return nil, nil, err
		default:
			table.Add(entrant.Name, figures.Fixed(cut, 1), figures.Fixed(imbalance, 3), figures.Fixed(1000*seconds, 1))
			points = append(points, figures.Series{Name: entrant.Name, X: []float64{1000 * seconds}, Y: []float64{cut}, Style: i + 1, Dashed: i >= 6})
		}
	}
	return table, figures.Scatter(figures.Axes{X: "Time (ms)", Y: "Cut (edge weight)", LogX: true}, points...), nil
}

func (p Partitioner) measure(ctx context.Context, g *graph.Graph, k, seeds int) (cut, imbalance, seconds float64, err error) {
	var times []float64
	for seed := 1; seed <= seeds; seed++ {
		labels, took, err := p.Run(ctx, g, k, seed)
		if err != nil {
			return 0, 0, 0, err
		}
		quality, err := g.Evaluate(labels, k, nil)
		if err != nil {
			return 0, 0, 0, err
		}
		cut, imbalance, times = cut+quality.Cut/float64(seeds), max(imbalance, quality.Imbalance), append(times, took)
	}
	slices.Sort(times)
	return cut, imbalance, times[seeds/2], nil
}
