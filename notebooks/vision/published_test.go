package vision

import (
	"slices"
	"testing"

	"github.com/fiedlernn/fiedlernn/vnsolver"
	"github.com/fiedlernn/fiedlernn/vnsolver/learn"
)

// A change to a preset would otherwise drop its published outcomes in silence.
func TestPublishedOutcomesBelongToTodaysPresets(t *testing.T) {
	for _, c := range []struct {
		preset learn.Preset
		source string
	}{{learn.Spot(), vnsolver.Real}, {learn.Long(), vnsolver.Real}, {learn.Quick(), vnsolver.Generated}} {
		trials := slices.Concat(c.preset.Protocol(), c.preset.Controls(), c.preset.Studies(), c.preset.Trials(c.preset.ResNet, false, 1000))
		for _, outcome := range must(Published(c.preset.Name, c.source)) {
			if len(Select([]learn.Outcome{outcome}, trials)) == 0 || outcome.Source != c.source {
				t.Errorf("%s: %v is no trial of the preset on %s data", c.preset.Name, outcome.Trial, c.source)
			}
		}
	}
}
