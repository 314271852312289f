// Package learn trains classifiers that decide whether a graph is Hamiltonian:
// VN-Solver's ResNet over drawings, its baselines Graphormer and the prior, and
// logistic regression on graph statistics as a control.
//
// [Train] fits one [Classifier]. A [Preset] lists the trials of the paper's
// protocol at some scale, and [Summarize] averages their outcomes.
//
// Every network trains from scratch. The paper's authors fine-tuned a ResNet
// that was pretrained on ImageNet, and those weights are not used here.
package learn

import (
	"fmt"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/fit"
	"github.com/fiedlernn/fiedlernn/vnsolver"
)

// Method names a kind of classifier.
type Method string

const (
	// MethodResNet is VN-Solver: a [ResNet] that reads a drawing.
	MethodResNet Method = "resnet"
	// MethodGraphormer is a [Graphormer].
	MethodGraphormer Method = "graphormer"
	// MethodPrior is the paper's Naive Bayes. It ignores the graph, and says
	// "Hamiltonian" at random as often as that was true in training.
	MethodPrior Method = "prior"
	// MethodLogistic is logistic regression on [vnsolver.Statistics].
	MethodLogistic Method = "logistic"
)

// Config says how to train a classifier. Take one from a [Preset] and change
// what you like. The prior and logistic regression need only the Method.
type Config struct {
	Method Method

	// Layout and Style make the drawings that the ResNet reads.
	Layout     vnsolver.Layout `json:",omitzero"`
	Style      vnsolver.Style  `json:",omitzero"`
	ResNet     ResNet          `json:",omitzero"`
	Graphormer Graphormer      `json:",omitzero"`

	// Training stops after Epochs, or once F1 on the validation set has not
	// risen for Patience epochs, and keeps the weights of the best epoch. Zero
	// Patience never stops early.
	Epochs    int `json:",omitzero"`
	Patience  int `json:",omitzero"`
	BatchSize int `json:",omitzero"`
	// LearningRate is Adam's. It is multiplied by Decay, from above 0 to 1,
	// after every epoch. WeightDecay is decoupled, as in AdamW.
	LearningRate float64 `json:",omitzero"`
	Decay        float64 `json:",omitzero"`
	WeightDecay  float64 `json:",omitzero"`

	// Seed decides the initial weights, the batches and every random drawing.
	Seed uint64
}

// Model names the network, or else the method.
func (c Config) Model() string {
	switch c.Method {
	case MethodResNet:
		return c.ResNet.String()
	case MethodGraphormer:
		return c.Graphormer.String()
	}
	return string(c.Method)
}

func (c Config) isNetwork() bool { return c.Method == MethodResNet || c.Method == MethodGraphormer }

// checkModel covers what prediction needs. The training loop checks the rest.
func (c Config) checkModel() error {
	switch c.Method {
	case MethodPrior, MethodLogistic:
		return nil
	case MethodGraphormer:
		return c.Graphormer.check()
	case MethodResNet:
		const largest = 512
		if c.Style.Size > largest {
			return fmt.Errorf("drawings of %d pixels: a ResNet reads at most %d", c.Style.Size, largest)
		}
		return c.ResNet.check()
	}
	return fmt.Errorf("unknown method %q: it must be resnet, graphormer, prior or logistic", c.Method)
}

func (c Config) fitOptions() (fit.Options, error) {
	if !(c.Decay > 0 && c.Decay <= 1) {
		return fit.Options{}, fmt.Errorf("bad Decay %g: it must be above 0 and at most 1", c.Decay)
	}
	options := fit.Options{
		Epochs: c.Epochs, BatchSize: c.BatchSize, Seed: c.Seed,
		Optimizer: fit.AdamW, LearningRate: c.LearningRate, Schedule: fit.Exponential(c.Decay), WeightDecay: c.WeightDecay,
		Monitor: measureF1, Maximize: true, Patience: c.Patience,
	}
	return options, options.Validate()
}

func (c Config) checkGraphs(graphs []*graph.Graph) error {
	limit := vnsolver.MaxVertices
	if c.Method == MethodGraphormer {
		limit = 200 // attention takes memory for every pair of vertices
	}
	for i, g := range graphs {
		if g == nil {
			return fmt.Errorf("graph %d is nil", i)
		}
		if g.NumVertices() > limit {
			return fmt.Errorf("graph %d has %d vertices: the limit for the method %s is %d", i, g.NumVertices(), c.Method, limit)
		}
	}
	return nil
}
