package main

import (
	"context"
	"errors"
	"path/filepath"
	"testing"

	"github.com/fiedlernn/fiedlernn/internal/cache"
	"github.com/fiedlernn/fiedlernn/notebooks/vision"
	"github.com/fiedlernn/fiedlernn/vnsolver"
)

func TestJournalResumes(t *testing.T) {
	t.Setenv("FIEDLERNN_SIZE", "small")
	t.Setenv(cache.Env, t.TempDir())
	sets, err := vision.Generate(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	p, path := vision.Preset(), filepath.Join(t.TempDir(), "new", "outcomes.jsonl")
	trials := p.Trials(p.ResNet, false, p.Samples...)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	// With a cancelled context, only trials that the file holds can succeed.
	for i, step := range []struct {
		ctx              context.Context
		trials, outcomes int
		err              error
	}{{t.Context(), 1, 1, nil}, {cancelled, 1, 1, nil}, {cancelled, 2, 1, context.Canceled}, {t.Context(), 2, 2, nil}} {
		j, err := openJournal(path, sets)
		if err != nil {
			t.Fatal(err)
		}
		if err := j.complete(step.ctx, trials[:step.trials]); !errors.Is(err, step.err) || len(j.outcomes) != step.outcomes {
			t.Fatalf("step %d: %d outcomes and the error %v", i, len(j.outcomes), err)
		}
	}
	sets[vnsolver.Small] = sets[vnsolver.Small].ShuffleIDs(1)
	if _, err := openJournal(path, sets); err == nil {
		t.Error("outcomes on other graphs were accepted")
	}
}
