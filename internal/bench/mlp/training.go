package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"runtime"
	"strconv"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/fiedlernn/train"
)

const (
	// Of timedEpochs the fastest counts, so compiling and warming up do not.
	timedEpochs = 4
	// Both sides take comparedSteps from the same weights on one batch, and the
	// losses may then differ by lossTolerance, relatively.
	comparedSteps = 4
	lossTolerance = 1e-3
)

// compareTraining returns the model that it trained.
func (s *suite) compareTraining(ctx context.Context) (*neural.MLP, error) {
	fit := func(examples, epochs int, rate float64) (*train.Run, error) {
		c := train.Paper()
		c.Epochs, c.LearningRate = epochs, rate
		return train.Fit(ctx, datasets.Split{Train: s.split.Train[:examples]}, c, train.Options{})
	}
	paper, count, threads := train.Paper(), len(s.split.Train), runtime.GOMAXPROCS(0)
	timed, err := fit(count, timedEpochs, paper.LearningRate)
	if err != nil {
		return nil, err
	}
	memory := peakMemory()
	// A step this small leaves the initial weights as they are.
	initial, initialErr := fit(paper.BatchSize, 1, 1e-30)
	compared, comparedErr := fit(paper.BatchSize, comparedSteps, paper.LearningRate)
	if err := errors.Join(initialErr, comparedErr); err != nil {
		return nil, err
	}
	python, err := s.startPeers(ctx, threads, s.split.Train, initial.Model)
	if err != nil {
		return nil, err
	}
	defer python.Close()
	var steps, epochs []train.Epoch
	if err := errors.Join(
		python.Call(&steps, "train", paper.BatchSize, comparedSteps, paper.BatchSize),
		python.Call(&epochs, "train", count, timedEpochs, paper.BatchSize),
	); err != nil {
		return nil, err
	}
	var difference float64
	for i, step := range steps {
		difference = max(difference, math.Abs(compared.History[i].Loss/step.Loss-1))
	}

	ours, theirs := fastest(timed.History), fastest(epochs)
	fmt.Printf("| Training epoch, %d threads | Seconds | Our speed | Target |\n|---|--:|--:|--:|\n", threads)
	fmt.Printf("| GoMLX, from sparse graphs | %.3f | | |\n", ours)
	fmt.Printf("| PyTorch with fused Adagrad, from dense tensors | %.3f | %.2fx | 1.5x, aim 2x |\n\n", theirs, theirs/ours)
	fmt.Printf("%s. Peak memory: %s (target under 2 GB). From the same weights, the losses of %d steps differ by at most %.1e, relatively.\n\n",
		timed.Device, memory, comparedSteps, difference)
	if !(difference <= lossTolerance) {
		return nil, errors.New("the updates are not PyTorch's")
	}
	return timed.Model, nil
}

func fastest(history []train.Epoch) float64 {
	seconds := math.Inf(1)
	for _, epoch := range history {
		seconds = min(seconds, epoch.Seconds)
	}
	return seconds
}

// peakMemory gives the process's resident high-water mark, which Linux reports.
// Go's own statistics would miss the backend's arenas.
func peakMemory() string {
	status, _ := os.ReadFile("/proc/self/status")
	match := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(status)
	if match == nil {
		return "not measured"
	}
	kibibytes, _ := strconv.ParseFloat(string(match[1]), 64)
	return fmt.Sprintf("%.2f GB", kibibytes*1024/1e9)
}
