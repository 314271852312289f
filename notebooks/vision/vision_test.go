package vision

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/internal/cache"
	"github.com/fiedlernn/fiedlernn/vnsolver"
	"github.com/fiedlernn/fiedlernn/vnsolver/learn"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestOpenFallsBackOnlyWithoutData(t *testing.T) {
	data := t.TempDir()
	t.Setenv("FIEDLERNN_SIZE", "small")
	t.Setenv("FIEDLERNN_DATA", data)
	if sets := must(Open(t.Context())); sets[vnsolver.Large].Source != vnsolver.Generated {
		t.Errorf("got %s data", sets[vnsolver.Large].Source)
	}
	if err := os.Mkdir(filepath.Join(data, "hamiltonian"), 0o755); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context()); err == nil {
		t.Error("a folder without its files gives no error")
	}
}

func TestTrialsMakeTheTable(t *testing.T) {
	t.Setenv("FIEDLERNN_SIZE", "small")
	t.Setenv(cache.Env, t.TempDir())
	sets, p := must(Generate(t.Context())), Preset()
	trials := slices.Concat(p.Trials(learn.Config{Method: learn.MethodPrior}, false, 40), p.Trials(p.Drawn(vnsolver.Spiral), false, 40))
	summaries := must(sets.Run(t.Context(), trials))
	rows := must(csv.NewReader(strings.NewReader(Table("", summaries).CSV())).ReadAll())
	want := [][]string{{"dataset", "method", "layout", "samples"}, {"small", "prior", "none", "40"}, {"small", "resnet", "spiral", "40"}, {"large", "prior", "none", "40"}, {"large", "resnet", "spiral", "40"}}
	if !slices.EqualFunc(rows, want, func(row, start []string) bool { return slices.Equal(row[:4], start) }) {
		t.Errorf("got %v", rows)
	}
	classifier := must(sets.Classifier(t.Context(), trials[2]))
	if got := must(classifier.Evaluate(t.Context(), must(sets[vnsolver.Small].Split(40, 0)).Test)); got != summaries[2].Mean {
		t.Errorf("the cached classifier scores %+v, and the table says %+v", got, summaries[2].Mean)
	}
	if err := errors.Join(SampleChart(summaries).Err(), RowChart(summaries).Err()); err != nil {
		t.Error(err)
	}
}

func TestErrorTableComparesWithTheBetterPaperLayout(t *testing.T) {
	accuracies := map[string]float64{"circular": 0.6, "spiral": 0.8, "fiedler": 0.85, "structural": 0.9, "logistic": 0.95}
	var outcomes []learn.Outcome
	for _, trial := range learn.Quick().Controls() {
		outcomes = append(outcomes, learn.Outcome{Trial: trial, Test: learn.Scores{Accuracy: accuracies[label(trial)]}})
	}
	var got []string
	for _, row := range ErrorTable(learn.Summarize(outcomes)).Rows[:5] {
		got = append(got, fmt.Sprint(row[3]))
	}
	if want := []string{"-100", "0", "25", "50", "75"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAuditNamesAWrongLabel(t *testing.T) {
	sets := Sets{
		vnsolver.Small: {Examples: []vnsolver.Example{{Graph: generate.Petersen(), Hamiltonian: true, Origin: "Petersen"}}},
		vnsolver.Large: {Examples: []vnsolver.Example{{Graph: generate.Cycle(30), Hamiltonian: true, Origin: "cycle"}}},
	}
	if note := must(sets.Audit(t.Context())).Note; note != "The solver contradicts 1 of 2 labels. Petersen: none." {
		t.Error(note)
	}
}
