package fit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fiedlernn/fiedlernn/internal/weights"
)

const (
	checkpointKind = "checkpoint"
	// checkpointInterval bounds what a killed process loses. Saving after every
	// epoch would take longer than the epochs of a small model.
	checkpointInterval = 10 * time.Second
	// bestScope holds the weights of the best epoch in a checkpoint.
	bestScope = "#best/"
)

type checkpointHeader struct {
	Identity string
	Position position
}

// identity leaves out the number of epochs, so that a run can be extended.
func (r *run) identity() string {
	o := r.options
	return fmt.Sprintf("%s examples=%d batch=%d optimizer=%s rate=%g decay=%g clip=%g seed=%d monitor=%s maximize=%t patience=%d",
		r.task.Identity, r.task.Examples, o.BatchSize, o.Optimizer, o.LearningRate, o.WeightDecay, o.ClipNorm, o.Seed, o.Monitor, o.Maximize, o.Patience)
}

func (r *run) saveIfDue() error {
	if time.Since(r.savedAt) < checkpointInterval {
		return nil
	}
	return r.save()
}

func (r *run) save() error {
	if r.options.Checkpoint == "" || r.Steps == r.savedSteps {
		return nil
	}
	state, err := r.model.export(func(string) bool { return true })
	if err != nil {
		return err
	}
	for name, tensor := range r.best {
		state[bestScope+name] = tensor
	}
	err = weights.Save(r.options.Checkpoint, checkpointKind, checkpointHeader{r.identity(), r.position}, state)
	r.savedAt, r.savedSteps = time.Now(), r.Steps
	return err
}

func (r *run) resume(ctx context.Context) error {
	path := r.options.Checkpoint
	if path == "" {
		return nil
	}
	var header checkpointHeader
	state, err := weights.Load(path, checkpointKind, &header)
	if errors.Is(err, fs.ErrNotExist) {
		// A missing folder must not wait to be noticed until there is work to lose.
		if _, err := os.Stat(filepath.Dir(path)); err != nil {
			return fmt.Errorf("bad Checkpoint %q: %w", path, err)
		}
		return nil
	}
	if err != nil {
		return err
	}
	if err := r.checkResumable(ctx, header); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return fmt.Errorf("%s: %w; delete it or name another file", path, err)
	}
	r.position, r.savedSteps, r.best = header.Position, header.Position.Steps, weights.Set{}
	for name, tensor := range state {
		if plain, isBest := strings.CutPrefix(name, bestScope); isBest {
			r.best[plain] = tensor
			delete(state, name)
		}
	}
	return r.model.SetWeights(state)
}

func (r *run) checkResumable(ctx context.Context, header checkpointHeader) error {
	p := header.Position
	inEpoch := p.Steps - len(p.History)*r.stepsPerEpoch()
	switch {
	case header.Identity != r.identity():
		return errors.New("the checkpoint is of a run with other settings or data")
	case inEpoch < 0 || inEpoch > r.stepsPerEpoch() || p.Best < 0 || p.Best > len(p.History):
		return errors.New("the checkpoint contradicts itself")
	case len(p.History)+min(inEpoch, 1) > r.options.Epochs:
		return fmt.Errorf("the checkpoint is past epoch %d", r.options.Epochs)
	}
	for i, epoch := range p.History {
		// The last bit of a schedule may differ between processors.
		if math.Abs(epoch.LearningRate-r.options.rate(i)) > 1e-9*epoch.LearningRate {
			return errors.New("the checkpoint is of a run with another learning-rate schedule")
		}
	}
	if r.task.Opaque {
		return r.checkFirstLoss(ctx, p.FirstLoss)
	}
	return nil
}

func (r *run) checkFirstLoss(ctx context.Context, want float64) error {
	if err := r.trainBatch(ctx, r.shuffle(0)[:r.options.BatchSize], r.options.rate(0)); err != nil {
		return err
	}
	if math.Abs(r.FirstLoss-want) > 1e-5*max(math.Abs(want), lossFloor) {
		return errors.New("the checkpoint is of a run with another model or loss")
	}
	return nil
}
