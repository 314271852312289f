package paper

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
	"github.com/fiedlernn/fiedlernn/figures"
)

const (
	ratioAxis    = "Cut ÷ spectral cut (geometric mean)"
	refinedNote  = "FM runs until a pass gains nothing, and FM1 is one pass."
	intervalNote = "Intervals: 95% bootstrap over matrices."
)

// Table3 gives each method's cut on the sample graphs.
func Table3(r Results) *figures.Table {
	t := cutTable("Table III. Edge cuts on the sample graphs", r, 0, func(datasets.Sample) float64 { return 1 })
	ours, theirs := []any{"Geometric mean ÷ SPEC"}, []any{"Paper: the same on its ten graphs"}
	for _, method := range r.Methods {
		ours, theirs = append(ours, figures.Fixed(r.Ratio(method, nameSpectral).Mean, 2)), append(theirs, publishedMean(method, false, 2))
	}
	t.Rows = append(t.Rows, ours, theirs)
	return t
}

// Table4 gives each method's cut on the sample graphs, as a share of all edges.
func Table4(r Results) *figures.Table {
	edges := func(s datasets.Sample) float64 { return float64(s.Graph.NumEdges()) }
	t := cutTable("Table IV. Edge cut ratios on the sample graphs", r, 3, edges)
	ours, theirs := []any{"Geometric mean"}, []any{"Paper: the same on its ten graphs"}
	for _, method := range r.Methods {
		shares := slices.Clone(r.Values[method])
		for i, s := range r.Samples {
			shares[i] /= edges(s)
		}
		ours, theirs = append(ours, figures.Fixed(stat.GeometricMean(shares, nil), 3)), append(theirs, publishedMean(method, true, 3))
	}
	t.Rows = append(t.Rows, ours, theirs)
	return t
}

func cutTable(title string, r Results, decimals int, unit func(datasets.Sample) float64) *figures.Table {
	t := figures.NewTable(title, append([]string{"Graph"}, r.Methods...)...)
	for i, s := range r.Samples {
		row := []any{label(s)}
		for _, method := range r.Methods {
			row = append(row, figures.Fixed(r.Values[method][i]/unit(s), decimals))
		}
		t.Add(row...)
	}
	t.Note, t.Source = r.note(refinedNote), r.Source
	return t
}

// byEdges groups the results by the graphs' edges, in ranges that double. It
// leaves out ranges without a graph.
func (r Results) byEdges() (names []string, groups []Results) {
	bounds := []int{0, 256, 512, 1024, 2048, math.MaxInt}
	for i, from := range bounds[:len(bounds)-1] {
		to := bounds[i+1]
		group := r.where(func(s datasets.Sample) bool { return from <= s.Graph.NumEdges() && s.Graph.NumEdges() < to })
		name := fmt.Sprintf("%d–%d", from, to-1)
		if from == 0 {
			name = fmt.Sprint("< ", to)
		} else if to == math.MaxInt {
			name = fmt.Sprint("≥ ", from)
		}
		if len(group.Samples) > 0 {
			names, groups = append(names, name), append(groups, group)
		}
	}
	return names, groups
}

// Figure5 counts the test graphs by their number of edges.
func Figure5(set Set) *figures.Figure {
	names, groups := Results{Set: set}.byEdges()
	var counts figures.Series
	for _, group := range groups {
		counts.Y = append(counts.Y, float64(len(group.Samples)))
	}
	f := figures.Bars(figures.Axes{X: "Size of the graph (edges)", Y: "Test graphs (count)"}, names, counts)
	f.Source = set.Source
	return f
}

// Figure6 gives the approximation ratio of each method in the groups of Figure
// 5, and over all graphs.
func Figure6(r Results) *figures.Figure {
	names, groups := r.byEdges()
	names, groups = append(names, "All"), append(groups, r)
	for i, group := range groups {
		names[i] += fmt.Sprintf("\n(%d)", len(group.Samples))
	}
	axes := figures.Axes{X: "Size of the graph (edges), with the number of graphs in brackets", Y: ratioAxis, Rules: []figures.Rule{
		{Name: nameSpectral, At: 1},
		{Name: fmt.Sprint("The paper's NN, ", publishedNetwork), At: publishedNetwork},
	}}
	f := figures.Bars(axes, names, groupSeries(groups)...)
	f.Width, f.Height, f.Source = figures.DoubleColumn, 1.15*f.Height, intervalNote+" "+r.Source
	return f
}

// ByOrder gives the approximation ratio of each method for each order in which
// the matrices were filtered.
func ByOrder(r Results) *figures.Figure {
	var names []string
	var groups []Results
	for _, method := range order.Methods() {
		name := strings.ToUpper(method.String())
		if method == order.Natural {
			name = "The file's"
		}
		names, groups = append(names, name), append(groups, r.where(func(s datasets.Sample) bool { return s.Order == method }))
	}
	axes := figures.Axes{X: ratioAxis, Y: "Order of the matrix", LogX: true, Rules: []figures.Rule{{Name: nameSpectral, At: 1}}}
	f := figures.Intervals(axes, names, groupSeries(groups)...)
	f.Height, f.Source = 1.2*f.Height, intervalNote+" "+r.Source
	return f
}

// groupSeries has, for each method but SPEC, its ratio in each group.
func groupSeries(groups []Results) (series []figures.Series) {
	for _, method := range groups[0].Methods {
		if method == nameSpectral {
			continue
		}
		var ratios []Ratio
		for _, group := range groups {
			ratios = append(ratios, group.Ratio(method, nameSpectral))
		}
		series = append(series, ratioSeries(method, ratios))
	}
	return series
}
