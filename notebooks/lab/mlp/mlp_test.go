package mlp

import (
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/train"
	"github.com/fiedlernn/fiedlernn/internal/cache"
	"github.com/fiedlernn/fiedlernn/notebooks/lab"
)

// TestMain keeps the tests and the example small, and out of the user's cache.
func TestMain(m *testing.M) {
	dir := lab.Must(os.MkdirTemp("", "cache"))
	defer os.RemoveAll(dir)
	os.Setenv(cache.Env, dir)
	os.Setenv(datasets.FolderEnv, "")
	os.Setenv("FIEDLERNN_SIZE", "small")
	m.Run()
}

func tiny(t *testing.T) (train.Config, datasets.Split) {
	t.Helper()
	config := Paper()
	config.Size = 16
	return config, lab.Must(SplitFor(t.Context(), config))
}

func TestARunsScoresAreThoseOfItsSavedModel(t *testing.T) {
	config, split := tiny(t)
	run := lab.Must(Trainer.Run(t.Context(), config, split))
	predictor := lab.Must(train.NewPredictor(lab.Must(Load(run))))
	defer predictor.Close()
	tested := lab.Must(Test(run))[0]
	validation, test := lab.Must(predictor.Score(t.Context(), split.Validation)), lab.Must(predictor.Score(t.Context(), split.Test))
	for name, pair := range map[string][2]float64{
		"validation":       {run.Result(CutRatio), validation.Model},
		"validation index": {run.Result(ByIndex), validation.Index},
		"test":             {tested.Result(TestCutRatio), test.Model},
		"test index":       {tested.Result(ByIndex), test.Index},
	} {
		if !(math.Abs(pair[0]-pair[1]) < 0.02*pair[1]) {
			t.Errorf("%s: the run says %v, and its model scores %v", name, pair[0], pair[1])
		}
	}
}

func TestADivergedRunSaysSoAndHasNoModel(t *testing.T) {
	config, split := tiny(t)
	config.Optimizer, config.Loss, config.LearningRate = train.SGD, train.L2, 1e12
	run, err := Trainer.Run(t.Context(), config, split)
	if !errors.Is(err, lab.ErrDiverged) {
		t.Fatalf("got %v, want %v", err, lab.ErrDiverged)
	}
	if _, err := Load(run); err == nil {
		t.Error("a diverged run has a model")
	}
}

func TestABadHyperparameterIsNamed(t *testing.T) {
	config, split := tiny(t)
	config.Hidden = -1
	if _, err := Model(t.Context(), config, split); err == nil || !strings.Contains(err.Error(), "Hidden") {
		t.Errorf("got %v, want an error naming Hidden", err)
	}
}
