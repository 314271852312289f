package lab

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
)

const (
	manifestName   = "run.json"
	manifestFormat = 1
)

// State is how a run ended.
type State string

// The states of a run.
const (
	Unfinished State = "unfinished" // running or stopped; the same call continues it
	Finished   State = "finished"
	Diverged   State = "diverged"
)

// Run is one training run in the cache.
type Run struct {
	Format   int       // the version of the stored form
	ID       string    // a digest of the settings, the data and the code
	Code     string    // a digest of the trainer's code
	Data     string    // the name of the data
	Settings []Setting // the fields of the configuration
	State    State
	Problem  string // why it diverged
	Device   string // what it ran on
	Started  time.Time
	Seconds  float64  // spent training, over all its starts
	History  []Epoch  // the learning curves
	Results  []Metric // the final scores

	dir string
}

// Epoch holds what was measured after one epoch. Epochs count from 1.
type Epoch struct {
	Number  int
	Metrics map[string]float64
}

// Metric is a named score.
type Metric struct {
	Name  string
	Value float64
}

// Path returns the path of a file that the run's training function wrote.
func (r *Run) Path(name string) string { return filepath.Join(r.dir, name) }

// Export copies one of the run's files out of the cache.
func (r *Run) Export(name, to string) error {
	if r.State != Finished {
		return fmt.Errorf("run %s has nothing to export: it is %s", r.shortID(), r.State)
	}
	content, err := os.ReadFile(r.Path(name))
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(to, content)
}

// Result returns a final score, or NaN if the run has none of that name.
func (r *Run) Result(name string) float64 {
	if i := slices.IndexFunc(r.Results, func(m Metric) bool { return m.Name == name }); i >= 0 {
		return r.Results[i].Value
	}
	return math.NaN()
}

// Curve returns the epochs after which a metric was measured, and its values.
func (r *Run) Curve(metric string) (epochs, values []float64) {
	for _, epoch := range r.History {
		if value, ok := epoch.Metrics[metric]; ok {
			epochs, values = append(epochs, float64(epoch.Number)), append(values, value)
		}
	}
	return epochs, values
}

// String says how the run ended, and on what device.
func (r *Run) String() string {
	text := fmt.Sprintf("Run %s %s after epoch %d, in %.0f s", r.shortID(), r.State, r.epochs(), r.Seconds)
	if r.Problem != "" {
		text += ": " + r.Problem
	}
	return strings.TrimSpace(text + "\n" + r.Device)
}

// Delete removes runs from the cache. It refuses one that is training now.
func Delete(runs ...*Run) error {
	var problems []error
	for _, run := range runs {
		problems = append(problems, run.delete())
	}
	return errors.Join(problems...)
}

func (r *Run) delete() error {
	lock := r.lock()
	if locked, err := lock.TryLock(); !locked {
		return errors.Join(fmt.Errorf("run %s is training and was not deleted", r.shortID()), err)
	}
	defer lock.Close()
	// The manifest goes first, so that no run is ever listed without its files.
	if err := os.Remove(r.Path(manifestName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.RemoveAll(r.dir)
}

// lock returns the lock that whoever changes the run holds. The system releases
// it when a process dies. It lies outside the folder, to outlive a deletion.
func (r *Run) lock() *flock.Flock { return flock.New(r.dir + ".lock") }

func (r *Run) shortID() string { return r.ID[:min(len(r.ID), 8)] }

func (r *Run) epochs() int {
	if len(r.History) == 0 {
		return 0
	}
	return r.History[len(r.History)-1].Number
}

// size returns the bytes that the run takes on disk.
func (r *Run) size() (total int64) {
	// Files may come and go under a run that is training: count what is there.
	_ = filepath.WalkDir(r.dir, func(path string, _ fs.DirEntry, _ error) error {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			total += info.Size()
		}
		return nil
	})
	return total
}

func (r *Run) save() error {
	content, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(r.Path(manifestName), content)
}

// readRun reads the run in dir. One that is missing, damaged or of another
// format counts as not trained yet.
func readRun(dir string) (*Run, bool) {
	run := &Run{dir: dir}
	content, err := os.ReadFile(run.Path(manifestName))
	return run, err == nil && json.Unmarshal(content, run) == nil && run.Format == manifestFormat
}
