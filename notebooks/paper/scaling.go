package paper

import (
	"fmt"
	"math"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/figures"
)

var coarsenings = [2]string{"SW", "HEM"}

// Table5 gives the cuts on the coarse graphs of the filter and of heavy-edge
// matching, each beside the paper's.
func Table5(matrices datasets.Collection, filtered, matched Results) *figures.Table {
	t := figures.NewTable("Table V. Edge cuts on the coarse graphs, without FM", "Graph", "Coarsening", "Edges")
	t.Header = append(append(t.Header, filtered.Methods...), "Paper: edges", "Paper: RAND", "Paper: SPEC", "Paper: NN")
	for c, r := range []Results{filtered, matched} {
		add := func(name string, ours []any) {
			row := append([]any{name, coarsenings[c]}, ours...)
			if p, ok := publishedCoarse[name]; ok {
				row = append(row, p[c].edges, p[c].random, p[c].spectral, p[c].network)
			}
			t.Add(row...)
		}
		for i, s := range r.Samples {
			ours := []any{s.Graph.NumEdges()}
			for _, method := range filtered.Methods {
				ours = append(ours, figures.Fixed(r.column(method)[i], 0))
			}
			add(s.Name, ours)
		}
		for _, name := range matrices.Missing {
			add(name, append([]any{math.NaN()}, make([]any, len(filtered.Methods))...))
		}
	}
	t.Note = filtered.note("SW is the filter and HEM heavy-edge matching. " + missingNote(matrices))
	t.Source = filtered.Source
	return t
}

// publishedCoarseRatio returns the paper's geometric mean of NN ÷ SPEC in one half
// of Table V, over those of the samples that it has. It is NaN if it has none.
func publishedCoarseRatio(samples []datasets.Sample, coarsening int) float64 {
	var logSum, count float64
	for _, s := range samples {
		if p, ok := publishedCoarse[s.Name]; ok {
			logSum, count = logSum+math.Log(float64(p[coarsening].network)/float64(p[coarsening].spectral)), count+1
		}
	}
	return math.Exp(logSum / count)
}

// FullTable gives each method's cut on the matrices at their own size.
func FullTable(r Results) *figures.Table {
	t := cutTable("Edge cuts on the full graphs", r, 0, func(datasets.Sample) float64 { return 1 })
	row := []any{"Geometric mean ÷ SPEC"}
	for _, method := range r.Methods {
		row = append(row, figures.Fixed(r.Ratio(method, nameSpectral).Mean, 2))
	}
	t.Add(row...)
	t.Note = r.note("SW: bisected after the filter, then interpolated. SPEC here is spectral bisection of the full graph.")
	return t
}

// FullFigure draws the means of [FullTable] with their intervals.
func FullFigure(r Results) *figures.Figure {
	var names []string
	var ratios []Ratio
	for _, method := range r.Methods {
		if method != nameSpectral && r.measured(method) {
			names, ratios = append(names, method), append(ratios, r.Ratio(method, nameSpectral))
		}
	}
	axes := figures.Axes{
		Title: fmt.Sprintf("Cuts on the %d full graphs", len(r.Samples)), X: ratioAxis, LogX: true,
		Rules: []figures.Rule{{Name: "SPEC on the full graph", At: 1}},
	}
	f := figures.Intervals(axes, names, ratioSeries("", ratios))
	f.Height, f.Source = f.Height+15, r.note(intervalNote)+" "+r.Source
	return f
}
