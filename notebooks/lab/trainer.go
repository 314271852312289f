package lab

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"github.com/fiedlernn/fiedlernn/internal/cache"
)

// Trainer gives a training function cached, resumable runs, live curves, sweeps
// and controls. C is its configuration, a struct, and D is its data. If D has a
// String method or a Name field, that labels the runs' tables and figures.
type Trainer[C, D any] struct {
	// Name is the folder of the cache that holds the runs.
	Name string
	// Train trains one model and reports to job. It is a function declared at the
	// top level, and takes all that it depends on from config and data. If it
	// returns early because ctx is done, it is later called again to continue.
	Train func(ctx context.Context, config C, data D, job *Job) error
	// Charts are the panels that the curves are drawn in.
	Charts []Chart
}

// ErrDiverged is the error of a run whose state is [Diverged].
var ErrDiverged = errors.New("the run diverged")

// Run returns the finished run for config and data, training it if the cache
// lacks it. While it trains, its curves draw live; then they vanish.
//
// If another notebook is training the same run, Run follows that one. With an
// error, it also returns the run so far, if training began.
func (t Trainer[C, D]) Run(ctx context.Context, config C, data D) (*Run, error) {
	view := newView(t.Charts)
	defer view.clear()
	return t.run(ctx, config, data, view.watch)
}

// Watch is [Trainer.Run], but leaves the curves and a summary as the cell's output.
func (t Trainer[C, D]) Watch(ctx context.Context, config C, data D) (*Run, error) {
	view := newView(t.Charts)
	run, err := t.run(ctx, config, data, view.watch)
	return run, errors.Join(err, view.settle(run))
}

func (t Trainer[C, D]) run(ctx context.Context, config C, data D, watch watcher) (*Run, error) {
	fresh, err := t.identify(config, data)
	if err != nil {
		return nil, err
	}
	// A run that has ended never changes, so reading it needs no lock.
	if run, ok := readRun(fresh.dir); ok && run.State != Unfinished {
		return run, run.outcome()
	}
	lock, err := acquire(ctx, fresh, watch)
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	run, ok := readRun(fresh.dir)
	if !ok {
		run = fresh
		if err := os.RemoveAll(run.dir); err != nil {
			return nil, err
		}
	}
	if run.State != Unfinished {
		return run, run.outcome()
	}
	return t.train(ctx, config, data, run, watch)
}

// identify returns the run for config and data as it is before any training.
func (t Trainer[C, D]) identify(config C, data D) (*Run, error) {
	dir, code, err := t.place()
	if err != nil {
		return nil, err
	}
	key, err := cache.Key(code, config, data)
	if errors.Is(err, cache.ErrOpaque) {
		Printf("Training anew. %v.", err)
		key, err = cache.Key(rand.Text())
	}
	if err != nil {
		return nil, err
	}
	id := key[:24]
	return &Run{
		Format: manifestFormat, ID: id, Code: code, Data: nameOf(data), Settings: settingsOf(config),
		State: Unfinished, Started: time.Now(), dir: filepath.Join(dir, id),
	}, nil
}

// place returns the trainer's folder and the digest of its code.
func (t Trainer[C, D]) place() (dir, code string, err error) {
	if t.Train == nil || !filepath.IsLocal(t.Name) {
		return "", "", errors.New("a Trainer needs a Name that can name a folder, and a Train function")
	}
	if code, err = cache.Key(t.Train); err != nil {
		return "", "", fmt.Errorf("trainer %s: Train: %w", t.Name, err)
	}
	dir, err = cache.Dir(filepath.Join("runs", t.Name))
	return dir, code, err
}

// acquire locks a run, showing the progress of whoever holds it meanwhile.
func acquire(ctx context.Context, run *Run, watch watcher) (*flock.Flock, error) {
	lock := run.lock()
	for {
		if locked, err := lock.TryLock(); locked || err != nil {
			return lock, err
		}
		if theirs, ok := readRun(run.dir); ok {
			theirs.Device = "Another notebook is training this run."
			watch(*theirs, 0)
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(redrawInterval):
		}
	}
}

// train starts or continues a run whose lock is held.
func (t Trainer[C, D]) train(ctx context.Context, config C, data D, run *Run, watch watcher) (*Run, error) {
	if err := os.MkdirAll(run.Path(scratchName), 0o755); err != nil {
		return nil, err
	}
	if err := run.save(); err != nil {
		return nil, err
	}
	job := &Job{run: *run, resumed: time.Now(), before: run.Seconds, watch: watch}
	job.run.Results = nil
	job.Progress(0)
	err := t.Train(ctx, config, data, job)
	job.Progress(1)
	run = &job.run
	switch {
	case run.State == Diverged:
	case ctx.Err() != nil:
		// Even without an error, the function may have been cut short.
		return run, errors.Join(ctx.Err(), run.save())
	case err != nil && len(run.History) == 0:
		return nil, errors.Join(err, os.RemoveAll(run.dir)) // A refused configuration leaves nothing.
	case err != nil || job.saveErr != nil:
		return run, errors.Join(err, job.saveErr)
	default:
		run.State = Finished
	}
	return run, errors.Join(run.save(), os.RemoveAll(run.Path(scratchName)), run.outcome())
}

func (r *Run) outcome() error {
	if r.State == Diverged {
		return fmt.Errorf("%w: %s", ErrDiverged, r.Problem)
	}
	return nil
}

// Runs returns the cached runs that today's code made, oldest first.
func (t Trainer[C, D]) Runs() ([]*Run, error) {
	current, _, err := t.stored()
	return current, err
}

// Prune deletes the runs that other versions of the code made, and returns how
// many there were.
func (t Trainer[C, D]) Prune() (int, error) {
	_, outdated, err := t.stored()
	return len(outdated), errors.Join(err, Delete(outdated...))
}

func (t Trainer[C, D]) stored() (current, outdated []*Run, err error) {
	dir, code, err := t.place()
	if err != nil {
		return nil, nil, err
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		switch run, ok := readRun(filepath.Join(dir, entry.Name())); {
		case ok && run.Code == code:
			current = append(current, run)
		case entry.IsDir():
			outdated = append(outdated, run)
		}
	}
	slices.SortStableFunc(current, func(a, b *Run) int { return a.Started.Compare(b.Started) })
	return current, outdated, err
}
