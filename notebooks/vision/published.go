package vision

import (
	"os"
	"path/filepath"
	"reflect"

	"github.com/fiedlernn/fiedlernn/internal/cache"
	"github.com/fiedlernn/fiedlernn/vnsolver/learn"
)

// Published returns the outcomes that the checkout holds for a preset and a
// source of data, such as "spot" and "real". They are read and not embedded, so
// that publishing one leaves the run cache valid.
func Published(preset, source string) ([]learn.Outcome, error) {
	file, err := os.Open(filepath.Join(cache.ModuleRoot(), "notebooks", "vision", "results", preset+"-"+source+".jsonl"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return learn.ReadOutcomes(file)
}

// Select summarizes the outcomes of the given trials, in their order. A trial
// without an outcome is left out, which shows in the number of repeats.
func Select(outcomes []learn.Outcome, trials []learn.Trial) []learn.Summary {
	var selected []learn.Outcome
	for _, trial := range trials {
		for _, outcome := range outcomes {
			if reflect.DeepEqual(outcome.Trial, trial) {
				selected = append(selected, outcome)
			}
		}
	}
	return learn.Summarize(selected)
}
