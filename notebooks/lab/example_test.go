package lab_test

import (
	"context"
	"os"

	"github.com/fiedlernn/fiedlernn/notebooks/lab"
)

type Config struct {
	LearningRate float64
	Epochs       int
}

// descend minimizes x² by gradient descent.
func descend(_ context.Context, config Config, x float64, job *lab.Job) error {
	for epoch := 1; epoch <= config.Epochs; epoch++ {
		x -= config.LearningRate * 2 * x
		job.Record(epoch, map[string]float64{"loss": x * x})
	}
	job.Result("loss", x*x)
	return nil
}

func ExampleTrainer() {
	dir := lab.Must(os.MkdirTemp("", "cache"))
	defer os.RemoveAll(dir)
	os.Setenv("FIEDLERNN_CACHE", dir)

	trainer := lab.Trainer[Config, float64]{Name: "descent", Train: descend, Charts: []lab.Chart{{Y: "Loss", Metrics: []string{"loss"}}}}
	runs := lab.Must(trainer.Sweep(context.Background(), Config{Epochs: 2}, 4, lab.Vary("LearningRate", 0.1, 0.25)))
	lab.Show(trainer.Compare(runs...))
	// Output:
	// (a figure)
	// Runs compared
	// learning rate   loss  epochs run  state
	// 0.1            6.554           2  finished
	// 0.25           1.000           2  finished
}
