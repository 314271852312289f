package lab

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"
)

func toyForm() form {
	knobs := []Knob{Vary("LearningRate", 1, 0.01), Vary("Epochs", 1, 5), Vary("Loss", math.Abs, math.Erf)}
	return form{Controls: Must(newControls(toyConfig{LearningRate: 0.1, Epochs: 5}, knobs))}
}

func TestControlsStartAtTheBaseConfiguration(t *testing.T) {
	controls := toyForm().Controls
	if rate := controls[0]; !rate.Slider || rate.Label != "learning rate" || rate.Selected != 1 || !slices.Equal(rate.Choices, []string{"0.01", "0.1", "1"}) {
		t.Errorf("got %+v", rate)
	}
	if loss := controls[2]; loss.Slider || loss.Selected != 0 || !slices.Equal(loss.Choices, []string{"none", "Abs", "Erf"}) {
		t.Errorf("got %+v", loss)
	}
}

func TestControlsAreReadOrNamedInAnError(t *testing.T) {
	var config toyConfig
	Check(toyForm().read(&config, map[string]string{"LearningRate": " 3e-4 ", "Epochs": "7", "Loss": "Abs"}))
	if config.LearningRate != 3e-4 || config.Epochs != 7 || config.Loss(-2) != 2 {
		t.Errorf("got %+v", config)
	}
	wantError(t, toyForm().read(&config, map[string]string{"LearningRate": "fast"}), `LearningRate is "fast"`)
	wantError(t, toyForm().read(&config, map[string]string{"LearningRate": "1", "Epochs": "1.5"}), "Epochs is 1.5")
}

func TestAChoiceStaysText(t *testing.T) {
	type config struct{ Name string }
	f := form{Controls: Must(newControls(config{"<b>"}, []Knob{Vary("Name", "a")}))}
	if page := f.render("controls"); strings.Contains(page, "<b>") || !strings.Contains(page, "&lt;b&gt;") {
		t.Errorf("got %s", page)
	}
}

func TestAPanelWithNoBrowserRunsItsBase(t *testing.T) {
	emptyCache(t)
	data := func(context.Context, toyConfig) ([]float64, error) { return []float64{1}, nil }
	runs, err := toy.Panel(t.Context(), toyConfig{Epochs: 2}, data, Vary("Epochs", 1, 9))
	if err != nil || len(runs) != 1 || runs[0].State != Finished {
		t.Fatalf("got %v with error %v", runs, err)
	}
	wantTrained(t, 2)
}
