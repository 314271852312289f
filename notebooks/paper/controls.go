package paper

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fiedlernn/fiedlernn/figures"
)

// Control lists each starting method alone, with one pass of FM, and with FM to
// convergence.
func Control(starts ...Method) (methods []Method) {
	for _, m := range starts {
		methods = append(methods, m, m.OnePass(), m.FM())
	}
	return methods
}

var refinements = []struct{ suffix, name string }{{"", "No FM"}, {"-FM1", "One pass"}, {"-FM", "To convergence"}}

// starts lists the methods that are not refinements of another.
func (r Results) starts() []string {
	return slices.DeleteFunc(slices.Clone(r.Methods), func(method string) bool {
		return strings.HasSuffix(method, "-FM") || strings.HasSuffix(method, "-FM1")
	})
}

// ControlsFigure compares the methods of [Control] on the random split and on the
// split by family.
func ControlsFigure(random, family Results) *figures.Figure {
	panel := func(title string, r Results) *figures.Figure {
		var series []figures.Series
		for _, refinement := range refinements {
			var ratios []Ratio
			for _, start := range r.starts() {
				ratios = append(ratios, r.Ratio(start+refinement.suffix, nameSpectral))
			}
			series = append(series, ratioSeries(refinement.name, ratios))
		}
		title = fmt.Sprintf("%s, %d graphs", title, len(r.Samples))
		return figures.Intervals(figures.Axes{Title: title, X: ratioAxis, LogX: true, Rules: []figures.Rule{{Name: nameSpectral, At: 1}}}, r.starts(), series...)
	}
	f := figures.Panels(2, panel("(a) Random split", random), panel("(b) Unseen families", family))
	a, b := &f.Plots[0].X, &f.Plots[1].X
	a.Min, a.Max = min(a.Min, b.Min), max(a.Max, b.Max)
	b.Min, b.Max = a.Min, a.Max
	f.Height, f.Source = f.Height+20, intervalNote+" "+random.Source+" "+family.Source
	return f
}

// ControlsTable gives the numbers of [ControlsFigure].
func ControlsTable(random, family Results) *figures.Table {
	t := figures.NewTable("The controls: cut ÷ spectral cut", "Test graphs", "Start")
	for _, refinement := range refinements {
		t.Header = append(t.Header, refinement.name)
	}
	for i, r := range []Results{random, family} {
		for _, start := range r.starts() {
			row := []any{[]string{"Random split", "Unseen families"}[i], start}
			for _, refinement := range refinements {
				if method := start + refinement.suffix; slices.Contains(r.Methods, method) {
					row = append(row, r.Ratio(method, nameSpectral))
				}
			}
			t.Add(row...)
		}
	}
	t.Add("The paper's", nameNetwork, fmt.Sprint(publishedNetwork), fmt.Sprint(publishedRefined, " (passes not stated)"))
	t.Note, t.Source = random.note("Geometric means. "+intervalNote), random.Source+" "+family.Source
	return t
}
