package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/fiedlernn/train"
	"github.com/fiedlernn/fiedlernn/internal/peer"
)

const (
	// Of timedEpochs the fastest counts, so compiling and warming up do not.
	timedEpochs = 4
	// On each of comparedBatches, both sides take comparedSteps from the same
	// weights. The tolerance is for the median batch: Adagrad's first step is the
	// gradient's sign, so where a dense graph saturates tanh, rounding decides it.
	comparedBatches, comparedSteps = 5, 4
	lossTolerance                  = 1e-3
)

func fitPaper(ctx context.Context, samples []datasets.Sample, epochs int, rate float64) (*train.Run, error) {
	c := train.Paper()
	c.Epochs, c.LearningRate = epochs, rate
	return train.Fit(ctx, datasets.Split{Train: samples}, c, train.Options{})
}

// compareTraining returns the model that it trained.
func (s *suite) compareTraining(ctx context.Context) (*neural.MLP, error) {
	paper, samples, threads := train.Paper(), s.split.Train, runtime.GOMAXPROCS(0)
	timed, err := fitPaper(ctx, samples, timedEpochs, paper.LearningRate)
	if err != nil {
		return nil, err
	}
	memory := peakMemory()
	// A step this small leaves the initial weights as they are.
	initial, err := fitPaper(ctx, samples[:1], 1, 1e-30)
	if err != nil {
		return nil, err
	}
	python, err := s.startPeers(ctx, threads, samples, initial.Model)
	if err != nil {
		return nil, err
	}
	defer python.Close()
	var epochs []train.Epoch
	if err := python.Call(&epochs, "train", 0, len(samples), timedEpochs, paper.BatchSize); err != nil {
		return nil, err
	}
	ours, theirs := fastest(timed.History), fastest(epochs)
	fmt.Printf("| Training epoch, %d threads | Seconds | Our speed | Target |\n|---|--:|--:|--:|\n", threads)
	fmt.Printf("| GoMLX, from sparse graphs | %.3f | | |\n", ours)
	fmt.Printf("| PyTorch with fused Adagrad, from dense tensors | %.3f | %.2fx | 1.5x, aim 2x |\n\n", theirs, theirs/ours)
	fmt.Printf("%s. Peak memory: %s (target under 2 GB).\n", timed.Device, memory)
	return timed.Model, s.compareUpdates(ctx, python)
}

// compareUpdates needs the initial weights in the suite's file.
func (s *suite) compareUpdates(ctx context.Context, python *peer.Python) error {
	paper := train.Paper()
	size := min(paper.BatchSize, len(s.split.Train)/comparedBatches)
	differences := make([]float64, comparedBatches)
	for batch := range differences {
		var steps []train.Epoch
		run, err := fitPaper(ctx, s.split.Train[batch*size:][:size], comparedSteps, paper.LearningRate)
		if err := errors.Join(err, python.Call(new(any), "load", s.path), python.Call(&steps, "train", batch*size, size, comparedSteps, size)); err != nil {
			return err
		}
		for i, step := range steps {
			differences[batch] = max(differences[batch], math.Abs(run.History[i].Loss/step.Loss-1))
		}
	}
	slices.Sort(differences)
	median := differences[comparedBatches/2]
	fmt.Printf("Over %d steps from the same weights, the losses differ from PyTorch's by %.1e of their value on the median of %d batches, and %.1e on the worst.\n\n",
		comparedSteps, median, comparedBatches, differences[comparedBatches-1])
	if !(median <= lossTolerance) {
		return errors.New("the updates are not PyTorch's")
	}
	return nil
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
