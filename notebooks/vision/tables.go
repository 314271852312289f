package vision

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/fiedlernn/fiedlernn/figures"
	"github.com/fiedlernn/fiedlernn/vnsolver"
	"github.com/fiedlernn/fiedlernn/vnsolver/learn"
)

// Table has a row for each summary, grouped by set. Its note says which preset
// and which networks ran.
func Table(title string, summaries []learn.Summary) *figures.Table {
	table := newTable(title, summaries, "dataset", "method", "layout", "samples",
		"auc", "accuracy", "f1", "auc_std", "accuracy_std", "f1_std", "ids", "repeats", "preset")
	for _, name := range setNames {
		for _, s := range inSet(name, summaries) {
			t, ids := s.Trial, "given"
			if t.Shuffled {
				ids = "shuffled"
			}
			table.Add(slices.Concat([]any{name, string(t.Config.Method), layoutOf(t), t.Samples},
				cells(s.Mean), cells(s.Deviation), []any{ids, s.Repeats, t.Preset})...)
		}
	}
	return table
}

// StudyTable is [Table] for [learn.Preset.Studies], with the drawing's style.
func StudyTable(title string, summaries []learn.Summary) *figures.Table {
	table := newTable(title, summaries, "dataset", "layout", "colors", "node_size", "thickness", "samples",
		"auc", "accuracy", "f1", "auc_std", "accuracy_std", "f1_std", "repeats", "preset")
	for _, name := range setNames {
		for _, s := range inSet(name, summaries) {
			style := styleOf(s.Trial)
			table.Add(slices.Concat([]any{name, layoutOf(s.Trial), string(style.Colors), style.NodeSize, style.Thickness, s.Trial.Samples},
				cells(s.Mean), cells(s.Deviation), []any{s.Repeats, s.Trial.Preset})...)
		}
	}
	return table
}

// ErrorTable sets the errors of each of [learn.Preset.Controls] against those of
// the best of the paper's layouts.
func ErrorTable(controls []learn.Summary) *figures.Table {
	table := newTable("Errors with shuffled vertex ids", controls, "dataset", "classifier", "errors_percent", "fewer_than_paper_percent", "preset")
	for _, name := range setNames {
		summaries := inSet(name, controls)
		best := 1 - max(accuracy(summaries, string(vnsolver.Circular)), accuracy(summaries, string(vnsolver.Spiral)))
		for _, s := range summaries {
			wrong := 1 - s.Mean.Accuracy
			table.Add(name, label(s.Trial), figures.Fixed(100*wrong, 1), figures.Fixed(100*(1-wrong/best), 0), s.Trial.Preset)
		}
	}
	return table
}

// Compare says for each set how the accuracies of two classifiers differ at the
// largest training size. A ResNet is named by its layout, as in "circular", and
// any other classifier by its method.
func Compare(summaries []learn.Summary, a, b string) string {
	var parts []string
	for _, name := range setNames {
		first, second := accuracy(inSet(name, summaries), a), accuracy(inSet(name, summaries), b)
		parts = append(parts, fmt.Sprintf("%.1f%% against %.1f%% on %s (%+.1f points)", 100*first, 100*second, name, 100*(first-second)))
	}
	return fmt.Sprintf("Accuracy of %s against %s: %s.", a, b, strings.Join(parts, ", "))
}

// accuracy is that of the labelled classifier at its largest training size, or
// NaN if it is not among the summaries.
func accuracy(summaries []learn.Summary, name string) float64 {
	value, samples := math.NaN(), 0
	for _, s := range summaries {
		if label(s.Trial) == name && s.Trial.Samples > samples {
			value, samples = s.Mean.Accuracy, s.Trial.Samples
		}
	}
	return value
}

func newTable(title string, summaries []learn.Summary, header ...string) *figures.Table {
	table := figures.NewTable(title, header...)
	table.Source = sourceOf(summaries)
	table.Note = "Mean and standard deviation over the repeats, each on 500 test graphs. F1's positive class is non-Hamiltonian. " + provenance(summaries)
	return table
}

// provenance names the presets and the networks behind some summaries.
func provenance(summaries []learn.Summary) string {
	var presets, networks []string
	for _, s := range summaries {
		presets = append(presets, s.Trial.Preset)
		switch c := s.Trial.Config; c.Method {
		case learn.MethodResNet:
			size := styleOf(s.Trial).Size
			networks = append(networks, fmt.Sprintf("%s on %d×%d drawings, up to %d epochs", c.Model(), size, size, c.Epochs))
		case learn.MethodGraphormer:
			networks = append(networks, fmt.Sprintf("%s, up to %d epochs", c.Model(), c.Epochs))
		}
	}
	return fmt.Sprintf("Preset %s: %s. Trained from scratch, without the pretrained weights that the paper used.", distinct(presets, ", "), distinct(networks, "; "))
}

func sourceOf(summaries []learn.Summary) string {
	var sources []string
	for _, s := range summaries {
		sources = append(sources, s.Source)
	}
	return distinct(sources, " and ") + " data"
}

func distinct(values []string, separator string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(values))), separator)
}

func inSet(name string, summaries []learn.Summary) []learn.Summary {
	return slices.DeleteFunc(slices.Clone(summaries), func(s learn.Summary) bool { return s.Trial.Set != name })
}

func cells(s learn.Scores) []any {
	return []any{figures.Fixed(s.AUC, 3), figures.Fixed(s.Accuracy, 3), figures.Fixed(s.F1, 3)}
}

func layoutOf(t learn.Trial) string {
	if t.Config.Method != learn.MethodResNet {
		return "none"
	}
	return t.Config.Layout.String()
}

// label names a ResNet by its layout, and any other classifier by its method.
func label(t learn.Trial) string {
	if t.Config.Method != learn.MethodResNet {
		return string(t.Config.Method)
	}
	return t.Config.Layout.String()
}

func styleOf(t learn.Trial) vnsolver.Style {
	style, _ := t.Config.Style.Resolve() // a trial that ran has a valid style
	return style
}
