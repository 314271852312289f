package lab

import (
	"maps"
	"math"
	"path/filepath"
	"slices"
	"sync"
	"time"
)

// scratchName is the folder of a run that holds what only resuming needs.
const scratchName = "scratch"

// Job is a training function's link to the cache and to the live display. Its
// methods are safe for concurrent use.
type Job struct {
	mu      sync.Mutex
	run     Run
	resumed time.Time
	before  float64 // the seconds spent in earlier starts
	done    float64
	watch   watcher
	saveErr error
}

// watcher follows a run as it trains. done goes from 0 to 1.
type watcher func(run Run, done float64)

// Path returns where to write a file that the finished run keeps, such as its
// weights.
func (j *Job) Path(name string) string { return j.run.Path(name) }

// Checkpoint returns where to keep the state that resumes the run. The file is
// there if an earlier start left it, and is removed when the run ends.
func (j *Job) Checkpoint() string { return j.Path(filepath.Join(scratchName, "checkpoint")) }

// Record adds an epoch's metrics to the curves, leaving out those that are not
// finite. After resuming, an epoch that comes out differently replaces what was
// recorded from there on.
func (j *Job) Record(epoch int, metrics map[string]float64) {
	metrics = maps.Clone(metrics)
	maps.DeleteFunc(metrics, func(_ string, value float64) bool { return !finite(value) })
	j.update(func(run *Run) {
		if slices.ContainsFunc(run.History, func(e Epoch) bool { return e.Number == epoch && maps.Equal(e.Metrics, metrics) }) {
			return
		}
		earlier := slices.DeleteFunc(slices.Clone(run.History), func(e Epoch) bool { return e.Number >= epoch })
		run.History = slices.Concat(earlier, []Epoch{{epoch, metrics}})
		if err := run.save(); err != nil {
			j.saveErr = err
		}
	})
}

// Progress reports how much of the whole run is done, from 0 to 1.
func (j *Job) Progress(done float64) { j.update(func(*Run) { j.done = done }) }

// Device names what the run trains on.
func (j *Job) Device(name string) { j.update(func(run *Run) { run.Device = name }) }

// Result adds a final score, which becomes a column where runs are compared.
func (j *Job) Result(name string, value float64) {
	if finite(value) {
		j.update(func(run *Run) { run.Results = append(run.Results, Metric{name, value}) })
	}
}

// Diverged marks the run as diverged, and returns cause for the training
// function to return. Unlike other failures it is an outcome: it is cached, and
// a sweep goes on past it.
func (j *Job) Diverged(cause error) error {
	j.update(func(run *Run) { run.State, run.Problem = Diverged, cause.Error() })
	return cause
}

func (j *Job) update(change func(*Run)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.run.Seconds = j.before + time.Since(j.resumed).Seconds()
	change(&j.run)
	j.watch(j.run, j.done)
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
