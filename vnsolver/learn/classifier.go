package learn

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/fit"
	"github.com/fiedlernn/fiedlernn/internal/weights"
	"github.com/fiedlernn/fiedlernn/vnsolver"
)

const fileKind = "hamiltonicity-classifier"

// ErrDiverged is wrapped by the error of a training run whose loss blew up.
var ErrDiverged = fit.ErrDiverged

// Classifier estimates whether graphs are Hamiltonian.
type Classifier struct {
	Config Config
	// MinVertices and MaxVertices bound the graphs that it was trained on.
	MinVertices, MaxVertices int
	// History has a network's epochs, and Best is the number of the one whose
	// weights were kept. Device is where it was trained.
	History []Epoch `json:",omitempty"`
	Best    int     `json:",omitempty"`
	Device  string  `json:",omitempty"`

	weights weights.Set
}

// Epoch is the record of one pass over the training set.
type Epoch struct {
	// Number counts from 1.
	Number int
	// Loss is the mean cross-entropy on the training set.
	Loss       float64
	Validation Scores
}

// Options holds what does not change the result of training.
type Options struct {
	// Checkpoint, if set, names a file that a network's training resumes from
	// if it exists, and saves to every ten seconds and on cancellation.
	Checkpoint string
	// Progress, if set, is called after each epoch.
	Progress func(Epoch)
}

// Train fits a classifier to the split's training examples. A network stops on
// the validation examples. The test examples are not read.
func Train(ctx context.Context, config Config, split vnsolver.Split, options Options) (*Classifier, error) {
	if len(split.Train) == 0 || config.isNetwork() && len(split.Validation) == 0 {
		return nil, fmt.Errorf("%d training and %d validation examples are too few", len(split.Train), len(split.Validation))
	}
	err := errors.Join(config.checkModel(), config.checkGraphs(graphsOf(slices.Concat(split.Train, split.Validation))))
	if err != nil {
		return nil, err
	}
	c := &Classifier{Config: config, MinVertices: vnsolver.MaxVertices}
	for _, example := range split.Train {
		n := example.Graph.NumVertices()
		c.MinVertices, c.MaxVertices = min(c.MinVertices, n), max(c.MaxVertices, n)
	}
	switch config.Method {
	case MethodPrior:
		c.weights = fitPrior(split.Train)
	case MethodLogistic:
		c.weights, err = fitLogistic(ctx, split.Train)
	default:
		err = c.trainNetwork(ctx, split, options)
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

// Probabilities returns the probability that each graph is Hamiltonian.
func (c *Classifier) Probabilities(ctx context.Context, graphs ...*graph.Graph) ([]float64, error) {
	if err := errors.Join(c.Config.checkModel(), c.Config.checkGraphs(graphs)); err != nil {
		return nil, err
	}
	switch c.Config.Method {
	case MethodPrior:
		return priorProbabilities(c.weights, len(graphs))
	case MethodLogistic:
		return logisticProbabilities(ctx, c.weights, graphs)
	}
	return c.networkProbabilities(ctx, graphs)
}

// Evaluate scores the classifier on labelled examples.
func (c *Classifier) Evaluate(ctx context.Context, examples []vnsolver.Example) (Scores, error) {
	if len(examples) == 0 {
		return Scores{}, errors.New("there are no examples to score")
	}
	probabilities, err := c.Probabilities(ctx, graphsOf(examples)...)
	if err != nil {
		return Scores{}, err
	}
	if c.Config.Method == MethodPrior {
		random := rand.New(rand.NewPCG(c.Config.Seed, 0))
		return score(examples, probabilities, func(p float64) bool { return random.Float64() < p }), nil
	}
	return score(examples, probabilities, likelier), nil
}

// Save writes the classifier as a versioned safetensors file, atomically.
func (c *Classifier) Save(path string) error { return weights.Save(path, fileKind, c, c.weights) }

// Load reads a file written by [Classifier.Save].
func Load(path string) (*Classifier, error) {
	c := &Classifier{}
	set, err := weights.Load(path, fileKind, c)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(c.Config.checkModel(), set.CheckFinite()); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	c.weights = set
	return c, nil
}
