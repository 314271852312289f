package vision

import (
	"fmt"
	"slices"

	"github.com/fiedlernn/fiedlernn/figures"
	"github.com/fiedlernn/fiedlernn/vnsolver/learn"
)

const accuracyAxis = "Test accuracy (%), mean ± deviation"

// SampleChart draws each classifier's accuracy against the training size.
func SampleChart(summaries []learn.Summary) *figures.Figure {
	return panels(summaries, func(name string, summaries []learn.Summary) *figures.Figure {
		var series []figures.Series
		for _, s := range summaries {
			at := slices.IndexFunc(series, func(line figures.Series) bool { return line.Name == label(s.Trial) })
			if at < 0 {
				at, series = len(series), append(series, figures.Series{Name: label(s.Trial)})
			}
			series[at].X = append(series[at].X, float64(s.Trial.Samples))
			addAccuracy(&series[at], s)
		}
		return figures.Lines(figures.Axes{Title: name, X: "Samples", Y: accuracyAxis, LogX: true}, series...)
	})
}

// RowChart draws the accuracy of each summary on a row of its own. A row is
// named by its layout or method, and by how its style differs from the first.
func RowChart(summaries []learn.Summary) *figures.Figure {
	return panels(summaries, func(name string, summaries []learn.Summary) *figures.Figure {
		var rows []string
		var series figures.Series
		for _, s := range summaries {
			rows = append(rows, rowName(s.Trial, summaries[0].Trial))
			addAccuracy(&series, s)
		}
		return figures.Intervals(figures.Axes{Title: name, X: accuracyAxis}, rows, series)
	})
}

func rowName(t, first learn.Trial) string {
	name, style, base := label(t), styleOf(t), styleOf(first)
	switch {
	case t.Config.Method != learn.MethodResNet:
	case style.Colors != base.Colors:
		name = fmt.Sprintf("%s colors", style.Colors)
	case style.NodeSize != base.NodeSize:
		name = fmt.Sprintf("node size %g", style.NodeSize)
	case style.Thickness != base.Thickness:
		name = fmt.Sprintf("thickness %g", style.Thickness)
	}
	if t.Shuffled && !first.Shuffled {
		name += ", shuffled"
	}
	return name
}

func addAccuracy(series *figures.Series, s learn.Summary) {
	mean, deviation := 100*s.Mean.Accuracy, 100*s.Deviation.Accuracy
	series.Y = append(series.Y, mean)
	series.Low, series.High = append(series.Low, mean-deviation), append(series.High, mean+deviation)
}

func panels(summaries []learn.Summary, draw func(name string, summaries []learn.Summary) *figures.Figure) *figures.Figure {
	var parts []*figures.Figure
	for _, name := range setNames {
		if own := inSet(name, summaries); len(own) > 0 {
			parts = append(parts, draw(name, own))
		}
	}
	figure := figures.Panels(2, parts...)
	if len(summaries) > 0 {
		figure.Source = fmt.Sprintf("%s, preset %s, trained from scratch", sourceOf(summaries), summaries[0].Trial.Preset)
	}
	return figure
}
