package learn

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/vnsolver"
)

func labelled(labels ...bool) (examples []vnsolver.Example) {
	for _, label := range labels {
		examples = append(examples, vnsolver.Example{Graph: generate.Cycle(3), Hamiltonian: label})
	}
	return examples
}

func near(a, b Scores) bool {
	return math.Abs(a.AUC-b.AUC)+math.Abs(a.Accuracy-b.Accuracy)+math.Abs(a.F1-b.F1) < 1e-12
}

func TestScores(t *testing.T) {
	examples := labelled(true, true, true, false, false)
	for _, c := range []struct {
		probabilities []float64
		want          Scores
	}{
		{[]float64{0.9, 0.8, 0.7, 0.2, 0.1}, Scores{1, 1, 1}},
		// One non-Hamiltonian graph is found and one missed. It ties with one
		// Hamiltonian graph and outranks another.
		{[]float64{0.9, 0.8, 0.7, 0.8, 0.1}, Scores{4.5 / 6, 0.8, 2.0 / 3}},
		{[]float64{0.6, 0.6, 0.6, 0.6, 0.6}, Scores{0.5, 0.6, 0}},
	} {
		if got := score(examples, c.probabilities, likelier); !near(got, c.want) {
			t.Errorf("%v: got %+v, want %+v", c.probabilities, got, c.want)
		}
	}
}

func TestPriorGuessesAtTheTrainingRate(t *testing.T) {
	c := must(Train(t.Context(), Config{Method: MethodPrior}, vnsolver.Split{Train: labelled(true, true, true, false)}, Options{}))
	if got := must(c.Evaluate(t.Context(), slices.Repeat(labelled(true), 4000))); math.Abs(got.Accuracy-0.75) > 0.03 || got.AUC != 0.5 {
		t.Errorf("got %+v", got)
	}
}

func TestLogisticRegressionGeneralizes(t *testing.T) {
	c := must(Train(t.Context(), Config{Method: MethodLogistic}, cyclesAndStars(), Options{}))
	if p := must(c.Probabilities(t.Context(), generate.Cycle(9), generate.Star(9))); p[0] < 0.8 || p[1] > 0.2 {
		t.Errorf("got %v", p)
	}
}

func TestSavedClassifiersPredictAlike(t *testing.T) {
	split, path := cyclesAndStars(), filepath.Join(t.TempDir(), "classifier")
	for _, config := range []Config{tinyResNet(), tinyGraphormer(), {Method: MethodPrior}, {Method: MethodLogistic}} {
		config.Epochs = 2
		c := must(Train(t.Context(), config, split, Options{}))
		if err := c.Save(path); err != nil {
			t.Fatal(err)
		}
		loaded, graphs := must(Load(path)), graphsOf(split.Test)
		if !slices.Equal(must(c.Probabilities(t.Context(), graphs...)), must(loaded.Probabilities(t.Context(), graphs...))) {
			t.Errorf("%s predicts otherwise after loading", config.Model())
		}
		loaded.weights = nil
		if _, err := loaded.Probabilities(t.Context(), graphs...); err == nil {
			t.Errorf("%s predicts without its weights", config.Model())
		}
	}
}

func TestStoredVersion1ClassifierAnswersAQuestion(t *testing.T) {
	c := must(Load("testdata/cycles-and-stars-v1.safetensors"))
	cycle, star := must(c.Ask(t.Context(), generate.Cycle(7), time.Minute)), must(c.Ask(t.Context(), generate.Star(7), time.Minute))
	if cycle.Probability < 0.9 || cycle.Exact.Verdict != vnsolver.Hamiltonian || cycle.Unfamiliar || cycle.Drawing.Rect.Dx() != 16 {
		t.Errorf("cycle: %v", cycle)
	}
	if star.Probability > 0.1 || star.Exact.Verdict != vnsolver.None {
		t.Errorf("star: %v", star)
	}
	blue := []byte{0x00, 0x72, 0xb2, 0xff}
	if !bytes.Contains(cycle.Enlarged.Pix, blue) || bytes.Contains(star.Enlarged.Pix, blue) {
		t.Error("the cycle is not drawn where there is one, and only there")
	}
	if !must(c.Ask(t.Context(), generate.Cycle(30), time.Minute)).Unfamiliar {
		t.Error("a large graph is not flagged")
	}
}

func TestStoredVersion1Outcomes(t *testing.T) {
	stored := must(os.ReadFile("testdata/outcomes-v1.jsonl"))
	outcomes := must(ReadOutcomes(bytes.NewReader(stored)))
	if len(outcomes) != 1 || !reflect.DeepEqual(outcomes[0].Trial.Config.ResNet, NarrowResNet()) || outcomes[0].Test != (Scores{0.75, 0.5, 0.25}) {
		t.Fatalf("got %+v", outcomes)
	}
	var written bytes.Buffer
	if err := WriteOutcomes(&written, outcomes); err != nil || !reflect.DeepEqual(must(ReadOutcomes(&written)), outcomes) {
		t.Errorf("the outcomes changed on the way: %v", err)
	}
	for _, text := range []string{`{"Version":2}`, `{"Version":1`} {
		if _, err := ReadOutcomes(strings.NewReader(text)); err == nil {
			t.Errorf("no error for %s", text)
		}
	}
}

func TestTrainRefusesBadInput(t *testing.T) {
	for want, change := range map[string]func(*Config, *vnsolver.Split){
		"unknown method": func(c *Config, _ *vnsolver.Split) { c.Method = "" },
		"stages":         func(c *Config, _ *vnsolver.Split) { c.ResNet.Blocks = nil },
		"heads":          func(c *Config, _ *vnsolver.Split) { c.Method = MethodGraphormer },
		"Decay":          func(c *Config, _ *vnsolver.Split) { c.Decay = 0 },
		"Epochs":         func(c *Config, _ *vnsolver.Split) { c.Epochs = 0 },
		"unknown layout": func(c *Config, _ *vnsolver.Split) { c.Layout.Shape = "star" },
		"pixels":         func(c *Config, _ *vnsolver.Split) { c.Style.Size = 1000 },
		"color":          func(c *Config, _ *vnsolver.Split) { c.Style.Colors = "pink" },
		"too few":        func(_ *Config, s *vnsolver.Split) { s.Validation = nil },
		"nil":            func(_ *Config, s *vnsolver.Split) { s.Train[0].Graph = nil },
	} {
		config, split := tinyResNet(), cyclesAndStars()
		change(&config, &split)
		if _, err := Train(t.Context(), config, split, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}

func TestSummarizeAveragesRepeatsAlone(t *testing.T) {
	var outcomes []Outcome
	for _, trial := range slices.Concat(Paper().Protocol(), Paper().Controls(), Paper().Studies()[2*2*5:]) {
		outcomes = append(outcomes, Outcome{Trial: trial, Test: Scores{Accuracy: float64(trial.Repeat)}})
	}
	summaries := Summarize(outcomes)
	if want := 2 * (5*3 + 5 + 10); len(summaries) != want {
		t.Fatalf("got %d summaries, want %d", len(summaries), want)
	}
	for _, s := range summaries {
		if s.Repeats != 5 || !near(s.Mean, Scores{Accuracy: 2}) || !near(s.Deviation, Scores{Accuracy: math.Sqrt(2.5)}) {
			t.Errorf("%v: got %+v", s.Trial, s)
		}
	}
}
