// Package compare sets partitioners side by side, for the notebook on
// partitioning a graph of one's own.
package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os/exec"
	"slices"
	"time"

	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/figures"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/peer"
	"github.com/fiedlernn/fiedlernn/notebooks/lab"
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

var errUnsuited = errors.New("the weights do not suit the peer")

func outside(name string, run func(context.Context, *graph.Graph, int, int) (peer.Partition, error)) Partitioner {
	return Partitioner{name, func(ctx context.Context, g *graph.Graph, k, seed int) ([]int, float64, error) {
		if !csr.FitsInt32(g) || g.TotalVertexWeight() > math.MaxInt32 {
			return nil, 0, errUnsuited
		}
		p, err := run(ctx, g, k, seed)
		return p.Labels, p.Seconds, err
	}}
}

// On a large graph the comparisons take no further seed once they have spent
// enough time on one entrant, and give up on a run that exceeds the limit.
const enough, limit = 3 * time.Second, time.Minute

// Race partitions g into k parts with each entrant under up to so many seeds,
// and recounts every result. It returns the mean cuts and the median times, as a
// table and as a plot. A peer that is not installed reads "not measured", and so
// does an entrant that takes over a minute.
func Race(ctx context.Context, g *graph.Graph, k, seeds int, entrants ...Partitioner) (*figures.Table, *figures.Figure, error) {
	if seeds < 1 {
		return nil, nil, errors.New("a race needs at least one seed")
	}
	table := figures.NewTable("Cut and time by method", "Method", "Mean cut", "Worst imbalance", "Median time (ms)", "Seeds")
	var points []figures.Series
	progress := lab.Progress("Comparing the methods")
	defer progress(1)
	for i, entrant := range entrants {
		progress(float64(i) / float64(len(entrants)))
		r, err := entrant.measure(ctx, g, k, seeds)
		if err == nil {
			table.Add(entrant.Name, figures.Fixed(r.cut, 1), figures.Fixed(r.imbalance, 3), figures.Fixed(r.milliseconds, 1), r.seeds)
			points = append(points, figures.Series{Name: entrant.Name, X: []float64{r.milliseconds}, Y: []float64{r.cut}, Style: i + 1, Dashed: i >= 6})
			continue
		}
		reason := excuse(err)
		if reason == "" || ctx.Err() != nil {
			return nil, nil, fmt.Errorf("%s: %w", entrant.Name, err)
		}
		table.Add(entrant.Name, math.NaN(), math.NaN(), math.NaN(), 0)
		table.Note += fmt.Sprintf("%s %s. ", entrant.Name, reason)
	}
	return table, figures.Scatter(figures.Axes{X: "Time (ms)", Y: "Cut (edge weight)", LogX: true}, points...), nil
}

// excuse explains an error that need not end the race, and is empty for others.
func excuse(err error) string {
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "is not on the PATH (conda-forge: metis, kahip)"
	case errors.Is(err, errUnsuited):
		return "takes small integer weights only"
	case errors.Is(err, context.DeadlineExceeded):
		return "was stopped after a minute"
	}
	return ""
}

type result struct {
	cut, imbalance, milliseconds float64
	seeds                        int
}

func (p Partitioner) measure(ctx context.Context, g *graph.Graph, k, seeds int) (r result, err error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var times []float64
	for start := time.Now(); r.seeds < seeds && time.Since(start) < enough; r.seeds++ {
		labels, seconds, err := p.Run(ctx, g, k, r.seeds+1)
		if err != nil {
			return r, cmp.Or(ctx.Err(), err)
		}
		quality, err := g.Evaluate(labels, k, nil)
		if err != nil {
			return r, err
		}
		r.cut, r.imbalance, times = r.cut+quality.Cut, max(r.imbalance, quality.Imbalance), append(times, seconds)
	}
	slices.Sort(times)
	r.cut, r.milliseconds = r.cut/float64(r.seeds), 1000*times[r.seeds/2]
	return r, nil
}
