package paper

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/figures"
)

// The columns of Table VI, which timers take as their names.
const (
	Eig        = "EIG"
	Eigh       = "EIGH"
	NetworkCPU = "NN-CPU"
	NetworkGPU = "NN-GPU"
)

var timers = []string{Eig, Eigh, nameMetis, NetworkCPU, NetworkGPU}

// Timer measures one method's time on a graph.
type Timer struct {
	Name    string
	Seconds func(ctx context.Context, g *graph.Graph) (float64, error)
}

// Clock times a function by the wall clock.
func Clock(name string, run func(g *graph.Graph) error) Timer {
	return Timer{name, func(_ context.Context, g *graph.Graph) (float64, error) {
		start := time.Now()
		err := run(g)
		return time.Since(start).Seconds(), err
	}}
}

// Time returns the seconds that each timer takes on each graph. A timer goes
// through the whole set in rounds, so that no call meets the graph of the one
// before. It makes up to five while they take under half a second in all. Each
// graph's median counts, since the least would favor a timer with more rounds.
func Time(ctx context.Context, set Set, timers ...Timer) (Results, error) {
	const mostRounds, enough = 5, time.Second / 2
	results := Results{Set: set, Values: map[string][]float64{}}
	for _, timer := range timers {
		start := time.Now()
		seconds := func(s datasets.Sample) (float64, error) { return timer.Seconds(ctx, s.Graph) }
		if err := results.add(ctx, timer.Name, seconds); err != nil {
			return Results{}, err
		}
		rounds := [][]float64{results.Values[timer.Name]}
		for len(rounds) < mostRounds && time.Since(start) < enough && results.measured(timer.Name) {
			again := Results{Set: set, Values: map[string][]float64{}}
			if err := again.add(ctx, timer.Name, seconds); err != nil {
				return Results{}, err
			}
			rounds = append(rounds, again.Values[timer.Name])
		}
		results.Values[timer.Name] = medians(rounds)
	}
	return results, nil
}

// medians returns the median of each column.
func medians(rows [][]float64) []float64 {
	middle, column := make([]float64, len(rows[0])), make([]float64, len(rows))
	for i := range middle {
		for j, row := range rows {
			column[j] = row[i]
		}
		slices.Sort(column)
		middle[i] = (column[(len(rows)-1)/2] + column[len(rows)/2]) / 2
	}
	return middle
}

// Table6 gives the total times on the test set and on the filtered scale set,
// each above the paper's.
func Table6(test, scale Results) *figures.Table {
	t := figures.NewTable("Table VI. Seconds for the whole set", slices.Concat([]string{"Set", "Graphs"}, timers, []string{"EIGH ÷ NN-CPU", "METIS ÷ NN-CPU"})...)
	add := func(name string, graphs int, seconds []float64) {
		row := []any{name, graphs}
		for _, value := range seconds {
			row = append(row, value)
		}
		of := func(timer string) float64 { return seconds[slices.Index(timers, timer)] }
		t.Add(append(row, figures.Fixed(of(Eigh)/of(NetworkCPU), 2), figures.Fixed(of(nameMetis)/of(NetworkCPU), 2))...)
	}
	for i, r := range []Results{test, scale} {
		var totals []float64
		for _, timer := range timers {
			totals = append(totals, floats.Sum(r.column(timer)))
		}
		name := []string{"test set", "scale set"}[i]
		add("Our "+name, len(r.Samples), totals)
		add("The paper's "+name, []int{publishedTest, publishedScale}[i], publishedTimes[i])
	}
	t.Note = test.note("The paper's times are from its own machine, with NumPy and PyTorch; it gives no unit, and we read seconds.")
	t.Source = test.Source + " " + scale.Source
	return t
}

// TimeAndCut tabulates each method's mean time on the set, with its cut over
// that of exact spectral bisection.
func TimeAndCut(ctx context.Context, set Set, methods ...Method) (*figures.Table, error) {
	cuts, err := Evaluate(ctx, set, append([]Method{Spectral()}, methods...)...)
	if err != nil {
		return nil, err
	}
	t := figures.NewTable("The whole call, from a graph to its bisection", "Method", timeAxis, "Cut ÷ spectral cut")
	for _, m := range methods {
		times, err := Time(ctx, set, Clock(m.Name, func(g *graph.Graph) error {
			_, err := m.Bisect(ctx, datasets.Sample{Graph: g})
			return err
		}))
		if err != nil {
			return nil, err
		}
		t.Add(m.Name, figures.Fixed(1e6*stat.Mean(times.Values[m.Name], nil), 0), cuts.Ratio(m.Name, nameSpectral))
	}
	t.Note, t.Source = cuts.note(intervalNote), set.Source
	return t, nil
}

const timeAxis = "Time per graph (µs)"

// Figure8 draws each test graph's times against its size.
func Figure8(r Results) *figures.Figure {
	var edges []float64
	for _, s := range r.Samples {
		edges = append(edges, float64(s.Graph.NumEdges()))
	}
	return timeFigure(r, edges, func(title string, series []figures.Series) *figures.Figure {
		return figures.Scatter(figures.Axes{Title: title, X: "Size of the graph (edges)", Y: timeAxis, LogX: true, LogY: true}, series...)
	})
}

// Figure9 draws the times on each filtered matrix of the scale set.
func Figure9(r Results) *figures.Figure {
	var names []string
	for _, s := range r.Samples {
		names = append(names, label(s))
	}
	return timeFigure(r, nil, func(title string, series []figures.Series) *figures.Figure {
		return figures.Bars(figures.Axes{Title: title, X: "Matrix, after the filter", Y: timeAxis, LogY: true}, names, series...)
	})
}

// timeFigure has a panel with the network on the CPU and, if it was measured
// there, one with it on the GPU. The other methods are on the CPU in both.
func timeFigure(r Results, x []float64, chart func(title string, series []figures.Series) *figures.Figure) *figures.Figure {
	panel := func(title, network string) *figures.Figure {
		var series []figures.Series
		for style, timer := range []string{network, nameMetis, Eigh, Eig} {
			if r.measured(timer) {
				microseconds := floats.ScaleTo(make([]float64, len(r.Samples)), 1e6, r.Values[timer])
				series = append(series, figures.Series{Name: timer, X: x, Y: microseconds, Style: style + 1})
			}
		}
		return chart(title, series)
	}
	f := panel("(a) CPU", NetworkCPU)
	if r.measured(NetworkGPU) {
		f = figures.Panels(2, f, panel("(b) GPU", NetworkGPU))
	}
	f.Height, f.Source = 1.3*f.Height, r.note(r.Source)
	return f
}

// speedup returns how many times as fast as the baseline a timer is over the set.
func (r Results) speedup(timer, baseline string) float64 {
	return floats.Sum(r.column(baseline)) / floats.Sum(r.column(timer))
}

func speedText(speedup float64) string {
	switch {
	case math.IsNaN(speedup):
		return ErrNotMeasured.Error()
	case speedup < 1:
		return fmt.Sprintf("%.1f times slower", 1/speedup)
	}
	return fmt.Sprintf("%.1f times faster", speedup)
}
