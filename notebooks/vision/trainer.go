package vision

import (
	"context"
	"errors"
	"fmt"

	"github.com/fiedlernn/fiedlernn/notebooks/lab"
	"github.com/fiedlernn/fiedlernn/vnsolver"
	"github.com/fiedlernn/fiedlernn/vnsolver/learn"
)

const classifierFile = "classifier.safetensors"

// Trainer runs one trial through the cache, with live curves and controls.
var Trainer = lab.Trainer[learn.Trial, *vnsolver.Dataset]{
	Name:  "vnsolver",
	Train: train,
	Charts: []lab.Chart{
		{Y: "Training loss", Metrics: []string{"cross-entropy"}},
		{Y: "Validation score", Metrics: []string{"AUC", "accuracy", "F1"}},
	},
}

func train(ctx context.Context, trial learn.Trial, d *vnsolver.Dataset, job *lab.Job) error {
	classifier, outcome, err := trial.Run(ctx, d, learn.Options{
		Checkpoint: job.Checkpoint(),
		Progress: func(e learn.Epoch) {
			v := e.Validation
			job.Record(e.Number, map[string]float64{"cross-entropy": e.Loss, "AUC": v.AUC, "accuracy": v.Accuracy, "F1": v.F1})
			job.Progress(float64(e.Number) / float64(trial.Config.Epochs))
		},
	})
	if errors.Is(err, learn.ErrDiverged) {
		return job.Diverged(err)
	} else if err != nil {
		return err
	}
	job.Device(classifier.Device)
	job.Result("test AUC", outcome.Test.AUC)
	job.Result("test accuracy", outcome.Test.Accuracy)
	job.Result("test F1", outcome.Test.F1)
	return classifier.Save(job.Path(classifierFile))
}

// Data returns the trial's set, in the form that [lab.Trainer.Panel] takes.
func (s Sets) Data(_ context.Context, trial learn.Trial) (*vnsolver.Dataset, error) {
	if s[trial.Set] == nil {
		return nil, fmt.Errorf("there is no set %q", trial.Set)
	}
	return s[trial.Set], nil
}

// Run returns the summaries of trials, training those that the cache lacks.
func (s Sets) Run(ctx context.Context, trials []learn.Trial) ([]learn.Summary, error) {
	var outcomes []learn.Outcome
	progress := lab.Progress(fmt.Sprintf("%d trials", len(trials)))
	for i, trial := range trials {
		run, err := s.run(ctx, trial)
		if err != nil {
			return nil, err
		}
		scores := learn.Scores{AUC: run.Result("test AUC"), Accuracy: run.Result("test accuracy"), F1: run.Result("test F1")}
		outcomes = append(outcomes, learn.Outcome{Trial: trial, Source: s[trial.Set].Source, Test: scores})
		progress(float64(i+1) / float64(len(trials)))
	}
	return learn.Summarize(outcomes), nil
}

// Classifier returns the classifier of a trial, training it if the cache lacks it.
func (s Sets) Classifier(ctx context.Context, trial learn.Trial) (*learn.Classifier, error) {
	run, err := s.run(ctx, trial)
	if err != nil {
		return nil, err
	}
	return learn.Load(run.Path(classifierFile))
}

func (s Sets) run(ctx context.Context, trial learn.Trial) (*lab.Run, error) {
	d, err := s.Data(ctx, trial)
	if err != nil {
		return nil, err
	}
	run, err := Trainer.Run(ctx, trial, d)
	if err != nil {
		return nil, fmt.Errorf("%v: %w", trial, err)
	}
	return run, nil
}
