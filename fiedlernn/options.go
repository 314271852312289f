package fiedlernn

import (
	"errors"
	"fmt"

	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
)

// Method names a way to partition.
type Method string

// The methods of [Partition].
const (
	// Multilevel coarsens by clustering, starts from the embedded network and
	// refines on every level. It is the fastest method and cuts least.
	Multilevel Method = "multilevel"
	// Neural bisects recursively by the embedded network's score.
	Neural Method = "neural"
	// Spectral bisects recursively at the median of the exact Fiedler vector.
	Spectral Method = "spectral"
	// Paper bisects recursively by the workflow of the paper's Figure 3: filter
	// to the size of Options.Model, predict, refine and interpolate.
	Paper Method = "paper"
)

// Effort trades time for a smaller cut.
type Effort string

// The effort levels of [Partition].
const (
	Default Effort = "default"
	Strong  Effort = "strong"
)

// DefaultImbalance is the ε that [Partition] allows unless told otherwise.
const DefaultImbalance = 0.03

// Options tunes [Partition]. The zero value is the default.
type Options struct {
	// Method is [Multilevel] if empty.
	Method Method
	// Effort is [Default] if empty.
	Effort Effort
	// Imbalance is ε: no part weighs more than (1+ε)·⌈tᵢW⌉, where tᵢ is its
	// target fraction and W the total vertex weight. Nil means
	// [DefaultImbalance], and new(0.0) asks for exact balance.
	Imbalance *float64
	// Targets holds the parts' relative sizes, in any unit. Nil means equal.
	Targets []float64
	// Initial is a partition to improve, with labels from 0 to k−1. If it is
	// balanced, the result cuts no more. It needs the method [Multilevel].
	Initial []int
	// NoRefine skips FM, and moves vertices only where the balance demands it.
	NoRefine bool
	// Model is the trained MLP that the method [Paper] needs.
	Model *neural.MLP
	// Seed picks among equally likely results.
	Seed uint64
	// Threads is the most cores to use. Zero means all. The result does not
	// depend on it.
	Threads int
	// Progress, if set, hears the share of the work that is done, from 0 to 1.
	Progress func(done float64)
}

func (o *Options) check() error {
	switch o.Method {
	case "":
		o.Method = Multilevel
	case Multilevel, Neural, Spectral, Paper:
	default:
		return fmt.Errorf("unknown method %q: use %s, %s, %s or %s", o.Method, Multilevel, Neural, Spectral, Paper)
	}
	switch {
	case o.Effort != "" && o.Effort != Default && o.Effort != Strong:
		return fmt.Errorf("unknown effort %q: use %s or %s", o.Effort, Default, Strong)
	case o.Threads < 0:
		return fmt.Errorf("%d threads: the number must not be negative", o.Threads)
	case o.Initial != nil && o.Method != Multilevel:
		return errors.New("an initial partition needs the multilevel method")
	case o.Initial != nil && o.NoRefine:
		return errors.New("an initial partition cannot be improved without refinement")
	case o.Method == Paper && o.Model == nil:
		return errors.New("the paper method needs a trained model")
	case o.Method != Paper && o.Model != nil:
		return fmt.Errorf("a model serves the paper method, and the method is %s", o.Method)
	}
	return nil
}

func (o *Options) imbalance() float64 {
	if o.Imbalance == nil {
		return DefaultImbalance
	}
	return *o.Imbalance
}
