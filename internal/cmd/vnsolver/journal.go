package main

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"path/filepath"

	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
	"github.com/fiedlernn/fiedlernn/internal/cache"
	"github.com/fiedlernn/fiedlernn/notebooks/vision"
	"github.com/fiedlernn/fiedlernn/vnsolver/learn"
)

// journal is a file of outcomes on one pair of sets. Unlike the notebooks' run
// cache it ignores the version of the code, so that hours of results outlast an
// unrelated edit. Delete the file to start over.
type journal struct {
	path     string
	sets     vision.Sets
	hashes   map[string]string
	outcomes []learn.Outcome
}

func openJournal(path string, sets vision.Sets) (*journal, error) {
	j := &journal{path: path, sets: sets, hashes: map[string]string{}}
	for name, d := range sets {
		j.hashes[name] = d.Hash()
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return j, os.MkdirAll(filepath.Dir(path), 0o755)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	if j.outcomes, err = learn.ReadOutcomes(file); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, outcome := range j.outcomes {
		if outcome.Hash != j.hashes[outcome.Trial.Set] {
			return nil, fmt.Errorf("%s holds outcomes on other graphs: name another file with -o", path)
		}
	}
	return j, nil
}

// complete runs the trials that the file lacks, and adds each as it ends.
func (j *journal) complete(ctx context.Context, trials []learn.Trial) error {
	checkpoints, err := cache.Dir("vnsolver-checkpoints")
	if err != nil {
		return err
	}
	done := map[string]bool{}
	for _, outcome := range j.outcomes {
		done[j.identify(outcome.Trial)] = true
	}
	for i, trial := range trials {
		if id := j.identify(trial); !done[id] {
			log.Printf("trial %d of %d: %v", i+1, len(trials), trial)
			if err := j.add(ctx, trial, filepath.Join(checkpoints, id+".safetensors")); err != nil {
				return err
			}
			done[id] = true
		}
	}
	return nil
}

func (j *journal) add(ctx context.Context, trial learn.Trial, checkpoint string) error {
	_, outcome, err := trial.Run(ctx, j.sets[trial.Set], learn.Options{Checkpoint: checkpoint, Progress: func(e learn.Epoch) {
		log.Printf("  epoch %d: loss %.3f, validation F1 %.3f", e.Number, e.Loss, e.Validation.F1)
	}})
	if err != nil {
		return err
	}
	j.outcomes = append(j.outcomes, outcome)
	if err := atomicfile.Write(j.path, func(w io.Writer) error { return learn.WriteOutcomes(w, j.outcomes) }); err != nil {
		return err
	}
	return os.RemoveAll(checkpoint)
}

func (j *journal) identify(trial learn.Trial) string {
	settings, _ := json.Marshal(trial) // presets hold nothing that JSON refuses
	return fmt.Sprintf("%.12x", sha256.Sum256(append(settings, j.hashes[trial.Set]...)))
}
