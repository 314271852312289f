package mlp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/train"
	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
	"github.com/fiedlernn/fiedlernn/notebooks/lab"
)

// testFile holds a run's score on the test graphs. It is taken when training
// ends, because a custom model cannot be loaded again.
const testFile = "test.json"

func fit(ctx context.Context, config train.Config, split datasets.Split, job *lab.Job) error {
	device, err := train.Device()
	if err != nil {
		return err
	}
	job.Device(device)
	run, err := train.Fit(ctx, split, config, train.Options{
		Checkpoint: job.Checkpoint(),
		Step:       func(done, total int) { job.Progress(float64(done) / float64(total)) },
		Progress: func(e train.Epoch) {
			job.Record(e.Number, map[string]float64{TrainingLoss: e.Loss, ValidationLoss: e.ValidationLoss, CutRatio: e.CutRatio})
		},
	})
	if errors.Is(err, train.ErrDiverged) {
		return job.Diverged(err)
	} else if err != nil {
		return err
	}
	if run.Model != nil {
		if err := run.Save(job.Path(ModelFile)); err != nil {
			return err
		}
	}
	return score(ctx, run, split, job)
}

func score(ctx context.Context, run *train.Run, split datasets.Split, job *lab.Job) error {
	validation, err := run.Score(ctx, split.Validation)
	if err != nil {
		return err
	}
	for _, result := range results(CutRatio, validation) {
		job.Result(result.Name, result.Value)
	}
	test, err := run.Score(ctx, split.Test)
	if err != nil {
		return err
	}
	return atomicfile.Write(job.Path(testFile), func(w io.Writer) error { return json.NewEncoder(w).Encode(test) })
}

func results(name string, score train.Score) []lab.Metric {
	return []lab.Metric{{Name: name, Value: score.Model}, {Name: ByIndex, Value: score.Index}, {Name: ByNewIndex, Value: score.Reordered}}
}

// Test returns copies of finished runs whose results are those on the test graphs.
func Test(runs ...*lab.Run) ([]*lab.Run, error) {
	var tested []*lab.Run
	for _, run := range runs {
		var test train.Score
		content, err := os.ReadFile(run.Path(testFile))
		if err == nil {
			err = json.Unmarshal(content, &test)
		}
		if err != nil {
			return nil, fmt.Errorf("no test score. %v: %w", run, err)
		}
		copied := *run
		copied.Results = results(TestCutRatio, test)
		tested = append(tested, &copied)
	}
	return tested, nil
}
