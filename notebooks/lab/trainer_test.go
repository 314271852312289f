package lab

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/fiedlernn/fiedlernn/internal/cache"
)

type toyConfig struct {
	LearningRate float64
	Epochs       int
	Seed         uint64
	Loss         func(float64) float64
}

var toy = Trainer[toyConfig, []float64]{Name: "toy", Train: trainToy, Charts: []Chart{{Y: "Loss", Metrics: []string{"loss"}}}}

// What the tests observe of trainToy, and do to it.
var (
	epochsTrained atomic.Int32
	afterEpoch    func(epoch int)
)

// trainToy checkpoints every other epoch, and diverges at a rate above 1.
func trainToy(ctx context.Context, config toyConfig, data []float64, job *Job) error {
	if config.Epochs < 1 {
		return errors.New("bad Epochs")
	}
	checkpoint, _ := os.ReadFile(job.Checkpoint())
	for epoch := len(checkpoint) + 1; epoch <= config.Epochs && ctx.Err() == nil; epoch++ {
		epochsTrained.Add(1)
		if config.LearningRate > 1 && epoch == 2 {
			return job.Diverged(errors.New("the loss is NaN"))
		}
		job.Record(epoch, map[string]float64{"loss": data[0] / float64(epoch), "broken": math.NaN()})
		if epoch%2 == 0 {
			Check(os.WriteFile(job.Checkpoint(), make([]byte, epoch), 0o644))
		}
		afterEpoch(epoch)
	}
	job.Result("score", config.LearningRate+float64(config.Seed))
	return os.WriteFile(job.Path("weights"), []byte("trained"), 0o644)
}

func emptyCache(t *testing.T) {
	t.Helper()
	t.Setenv(cache.Env, t.TempDir())
	epochsTrained.Store(0)
	afterEpoch = func(int) {}
}

func wantTrained(t *testing.T, want int32) {
	t.Helper()
	if got := epochsTrained.Swap(0); got != want {
		t.Errorf("trained %d epochs, want %d", got, want)
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

func TestARunIsTrainedOnceForEachInput(t *testing.T) {
	emptyCache(t)
	base := toyConfig{Epochs: 2}
	for _, call := range []struct {
		config toyConfig
		data   float64
		epochs int32
	}{
		{base, 1, 2}, {base, 1, 0}, {base, 2, 2},
		{toyConfig{Epochs: 2, Seed: 1}, 1, 2},
		{toyConfig{Epochs: 2, Loss: math.Abs}, 1, 2}, {toyConfig{Epochs: 2, Loss: math.Abs}, 1, 0},
		{toyConfig{Epochs: 2, Loss: math.Erf}, 1, 2},
		{base, 1, 0},
	} {
		run, err := toy.Run(t.Context(), call.config, []float64{call.data})
		if err != nil {
			t.Fatal(err)
		}
		wantTrained(t, call.epochs)
		if _, losses := run.Curve("loss"); !slices.Equal(losses, []float64{call.data, call.data / 2}) {
			t.Errorf("losses are %v for data %v", losses, call.data)
		}
	}
}

func TestClosuresAreNeverTakenForEachOther(t *testing.T) {
	emptyCache(t)
	for _, scale := range []float64{1, 2} {
		config := toyConfig{Epochs: 1, Loss: func(x float64) float64 { return scale * x }}
		if _, err := toy.Run(t.Context(), config, []float64{1}); err != nil {
			t.Fatal(err)
		}
		wantTrained(t, 1)
	}
}

func TestAnInterruptedRunResumes(t *testing.T) {
	emptyCache(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	afterEpoch = func(epoch int) {
		if epoch == 3 {
			cancel()
		}
	}
	config, data := toyConfig{Epochs: 5}, []float64{1}
	run, err := toy.Run(ctx, config, data)
	if !errors.Is(err, context.Canceled) || run.State != Unfinished {
		t.Fatalf("got %v with error %v, want an unfinished run", run, err)
	}
	wantError(t, run.Export("weights", run.Path("copy")), "unfinished")
	wantTrained(t, 3)

	run = Must(toy.Run(t.Context(), config, data))
	wantTrained(t, 3) // from the checkpoint of epoch 2
	if epochs, _ := run.Curve("loss"); !slices.Equal(epochs, []float64{1, 2, 3, 4, 5}) || len(run.Results) != 1 {
		t.Errorf("the resumed run has epochs %v and results %v", epochs, run.Results)
	}
	if _, err := os.Stat(run.Path(scratchName)); err == nil {
		t.Error("the finished run kept its checkpoint")
	}
}

func TestTwoNotebooksShareOneRun(t *testing.T) {
	emptyCache(t)
	started, proceed := make(chan struct{}), make(chan struct{})
	afterEpoch = func(epoch int) {
		if epoch == 1 {
			close(started)
			<-proceed
		}
	}
	config, data := toyConfig{Epochs: 3}, []float64{1}
	var first sync.WaitGroup
	first.Go(func() { Must(toy.Run(t.Context(), config, data)) })
	<-started
	wantError(t, Delete(Must(toy.Runs())...), "is training")
	release := sync.OnceFunc(func() { close(proceed) })
	run, err := toy.run(t.Context(), config, data, func(Run, float64) { release() })
	first.Wait()
	if err != nil || run.State != Finished {
		t.Fatalf("the second notebook got %v with error %v", run, err)
	}
	wantTrained(t, 3)
}

func TestADamagedRunIsTrainedAgain(t *testing.T) {
	emptyCache(t)
	config, data := toyConfig{Epochs: 2}, []float64{1}
	Check(os.WriteFile(Must(toy.Run(t.Context(), config, data)).Path(manifestName), []byte(`{"Format": 1, "Sta`), 0o644))
	Must(toy.Run(t.Context(), config, data))
	wantTrained(t, 4)
}

func TestARefusedConfigurationLeavesNoRun(t *testing.T) {
	emptyCache(t)
	_, err := toy.Run(t.Context(), toyConfig{}, nil)
	wantError(t, err, "bad Epochs")
	if runs := Must(toy.Runs()); len(runs) != 0 {
		t.Errorf("the cache holds %v", runs)
	}
}

func TestDivergenceIsCachedAndASweepGoesOn(t *testing.T) {
	emptyCache(t)
	data := []float64{1}
	runs, err := toy.Sweep(t.Context(), toyConfig{Epochs: 3}, data, Vary("LearningRate", 2, 1))
	if err != nil || len(runs) != 2 || runs[0].State != Diverged || runs[1].State != Finished {
		t.Fatalf("got %v with error %v", runs, err)
	}
	wantTrained(t, 5)
	_, err = toy.Run(t.Context(), toyConfig{Epochs: 3, LearningRate: 2}, data)
	wantError(t, err, "diverged: the loss is NaN")
	wantTrained(t, 0)
	if figure, _ := toy.Compare(runs...); len(Must(figure.PNG(50))) == 0 {
		t.Error("the comparison is empty")
	}
}

func TestASweepNamesABadKnob(t *testing.T) {
	emptyCache(t)
	for want, knob := range map[string]Knob{
		"no field Rate":        Vary("Rate", 1),
		"no field Seed.Low":    Vary("Seed.Low", 1),
		"Epochs is 2.5":        Vary("Epochs", 1, 2.5),
		"Seed is -1":           Vary("Seed", -1),
		"LearningRate is fast": Vary("LearningRate", "fast"),
		"Epochs has no values": Vary[int]("Epochs"),
	} {
		_, err := toy.Sweep(t.Context(), toyConfig{Epochs: 1}, []float64{1}, knob)
		wantError(t, err, want)
	}
	wantTrained(t, 0)
}

func trainNothing(context.Context, toyConfig, []float64, *Job) error { return nil }

func TestRunsOfOtherCodeAreHiddenAndPruned(t *testing.T) {
	emptyCache(t)
	older := Trainer[toyConfig, []float64]{Name: toy.Name, Train: trainNothing}
	config, data := toyConfig{Epochs: 1}, []float64{1}
	Must(older.Run(t.Context(), config, data))
	run := Must(toy.Run(t.Context(), config, data))
	wantTrained(t, 1)
	if pruned := Must(toy.Prune()); pruned != 1 || len(Must(older.Runs())) != 0 {
		t.Errorf("pruned %d runs, want the older one", pruned)
	}
	if runs := Must(toy.Runs()); len(runs) != 1 || runs[0].ID != run.ID {
		t.Errorf("got %v, want only %v", runs, run)
	}
	Check(Delete(run))
	Must(toy.Run(t.Context(), config, data))
	wantTrained(t, 1)
}

func TestAverageGroupsRunsThatDifferOnlyInOneSetting(t *testing.T) {
	emptyCache(t)
	runs := Must(toy.Sweep(t.Context(), toyConfig{Epochs: 2}, []float64{1}, Vary("Seed", 1, 2, 3), Vary("LearningRate", 0.5, 1)))
	table := Average("Seed", runs...)
	const want = "[learning rate runs score s.d.] [[0.5 3 2.500 1.000] [1 3 3.000 1.000]]"
	if got := fmt.Sprint(table.Header, table.Rows); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestAVersion1RunOpens(t *testing.T) {
	run, ok := readRun("testdata/v1")
	if _, losses := run.Curve("loss"); !ok || run.Setting("Epochs") != "2" || run.Result("score") != 0.5 || !slices.Equal(losses, []float64{1, 0.5}) {
		t.Errorf("got %+v", *run)
	}
}
