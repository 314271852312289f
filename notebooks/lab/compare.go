package lab

import (
	"cmp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/fiedlernn/fiedlernn/figures"
)

// Chart is one panel of learning curves.
type Chart struct {
	// Y labels the vertical axis.
	Y string
	// Metrics are the names that the training function records. Where runs are
	// compared, only the last is drawn.
	Metrics []string
	// LogY makes the vertical axis logarithmic, if all values are positive.
	LogY bool
}

func (c Chart) draw(title string, series []figures.Series) *figures.Figure {
	logY := c.LogY && !slices.ContainsFunc(series, func(s figures.Series) bool { return len(s.Y) > 0 && slices.Min(s.Y) <= 0 })
	return figures.Lines(figures.Axes{Title: title, X: "Epoch", Y: c.Y, LogY: logY}, series...)
}

func (r *Run) series(name, metric string) figures.Series {
	epochs, values := r.Curve(metric)
	return figures.Series{Name: name, X: epochs, Y: values}
}

// Curves draws one run's learning curves.
func (t Trainer[C, D]) Curves(run *Run) *figures.Figure { return curves(t.Charts, run) }

func curves(charts []Chart, run *Run) *figures.Figure {
	var panels []*figures.Figure
	for _, chart := range charts {
		var series []figures.Series
		for _, metric := range chart.Metrics {
			series = append(series, run.series(metric, metric))
		}
		panels = append(panels, chart.draw("", series))
	}
	return sideBySide(panels, []*Run{run})
}

// Compare overlays the runs' curves in one figure, and sets their results in one
// table. Each run is named by the settings in which it differs from the others.
func (t Trainer[C, D]) Compare(runs ...*Run) (*figures.Figure, *figures.Table) {
	varied := differing(runs)
	var panels []*figures.Figure
	for _, chart := range t.Charts {
		if len(chart.Metrics) == 0 {
			continue
		}
		metric := chart.Metrics[len(chart.Metrics)-1]
		var series []figures.Series
		for _, run := range runs {
			series = append(series, run.series(run.label(varied), metric))
		}
		panels = append(panels, chart.draw(metric, series))
	}
	results := resultNames(runs)
	table := runTable("Runs compared", runs, slices.Concat(headings(varied), results, []string{"epochs run", "state"}))
	for _, run := range runs {
		row := run.cells(varied)
		for _, name := range results {
			row = append(row, figures.Fixed(run.Result(name), 3))
		}
		table.Add(append(row, run.epochs(), run.State)...)
	}
	return sideBySide(panels, runs), table
}

// Average is a table of the mean and standard deviation of each result over one
// setting, such as "Seed". Runs that agree in all other settings share a row.
// Only finished runs count, and a column says how many there were.
func Average(over string, runs ...*Run) *figures.Table {
	varied := slices.DeleteFunc(differing(runs), func(name string) bool { return name == over })
	results := resultNames(runs)
	header := append(headings(varied), "runs")
	for _, name := range results {
		header = append(header, name, "s.d.")
	}
	table := runTable("Mean over "+inWords(over), runs, header)
	for rest := slices.Clone(runs); len(rest) > 0; {
		first := rest[0]
		var group []*Run
		rest = slices.DeleteFunc(rest, func(run *Run) bool {
			same := slices.Equal(run.cells(varied), first.cells(varied))
			if same && run.State == Finished {
				group = append(group, run)
			}
			return same
		})
		row := append(first.cells(varied), len(group))
		for _, name := range results {
			var values []float64
			for _, run := range group {
				values = append(values, run.Result(name))
			}
			mean, deviation := stat.MeanStdDev(values, nil)
			row = append(row, figures.Fixed(mean, 3), figures.Fixed(deviation, 3))
		}
		table.Add(row...)
	}
	return table
}

// List is a table of runs, with the time and the disk space that each took. It
// describes each by the settings that differ from the configuration base.
func List(base any, runs ...*Run) *figures.Table {
	reference := &Run{Settings: settingsOf(base)}
	if len(runs) > 0 {
		reference.Data = runs[0].Data
	}
	table := figures.NewTable("Cached runs", "run", "changed settings", "state", "epochs", "seconds", "MB")
	table.Source = reference.Data
	for _, run := range runs {
		changed := cmp.Or(run.describe(differing([]*Run{reference, run})), "none")
		table.Add(run.shortID(), changed, run.State, run.epochs(), figures.Fixed(run.Seconds, 0), figures.Fixed(float64(run.size())/1e6, 1))
	}
	return table
}

// dataSetting stands for a run's data among the names of its settings.
const dataSetting = "Data"

// Setting returns the text of a field of the run's configuration.
func (r *Run) Setting(name string) string {
	if i := slices.IndexFunc(r.Settings, func(s Setting) bool { return s.Name == name }); i >= 0 {
		return r.Settings[i].Value
	}
	if name == dataSetting {
		return r.Data
	}
	return ""
}

// differing returns the names of the settings that are not the same in all runs.
func differing(runs []*Run) []string {
	var names []string
	for _, run := range runs {
		for _, setting := range append(slices.Clip(run.Settings), Setting{dataSetting, run.Data}) {
			differs := func(other *Run) bool { return other.Setting(setting.Name) != setting.Value }
			if !slices.Contains(names, setting.Name) && slices.ContainsFunc(runs, differs) {
				names = append(names, setting.Name)
			}
		}
	}
	return names
}

func (r *Run) cells(settings []string) []any {
	var cells []any
	for _, name := range settings {
		cells = append(cells, r.Setting(name))
	}
	return cells
}

func (r *Run) describe(settings []string) string {
	var parts []string
	for _, name := range settings {
		parts = append(parts, inWords(name)+" "+r.Setting(name))
	}
	return strings.Join(parts, ", ")
}

// label names a run in a legend, which has room for few words: with several
// settings, it gives their values alone, in the order of the table's columns.
func (r *Run) label(settings []string) string {
	if len(settings) <= 1 {
		return cmp.Or(r.describe(settings), r.shortID())
	}
	var values []string
	for _, name := range settings {
		values = append(values, r.Setting(name))
	}
	return strings.Join(values, ", ")
}

func headings(settings []string) []string {
	var words []string
	for _, name := range settings {
		words = append(words, inWords(name))
	}
	return words
}

func resultNames(runs []*Run) []string {
	var names []string
	for _, run := range runs {
		for _, result := range run.Results {
			if !slices.Contains(names, result.Name) {
				names = append(names, result.Name)
			}
		}
	}
	return names
}

func runTable(title string, runs []*Run, header []string) *figures.Table {
	table := figures.NewTable(title, header...)
	table.Source = sharedData(runs)
	return table
}

func sideBySide(panels []*figures.Figure, runs []*Run) *figures.Figure {
	figure := figures.Panels(min(len(panels), 3), panels...)
	figure.Source = sharedData(runs)
	return figure
}

// sharedData names the runs' data, unless it differs and so is among their labels.
func sharedData(runs []*Run) string {
	if len(runs) == 0 || slices.Contains(differing(runs), dataSetting) {
		return ""
	}
	return runs[0].Data
}
