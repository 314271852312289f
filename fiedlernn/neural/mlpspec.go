package neural

import (
	"fmt"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
)

// The limits of an [MLP]. MaxWeights bounds the folded first layer.
const (
	MaxSize    = 512
	MaxHidden  = 8192
	MaxWeights = 1 << 27
)

// Activation is the function that the hidden layer of an [MLP] applies.
type Activation string

// The activations. The paper uses Tanh.
const (
	Tanh    Activation = "tanh"
	ReLU    Activation = "relu"
	Sigmoid Activation = "sigmoid"
)

// Scaling is what is done to the Laplacian L = D − A before an [MLP] reads it.
type Scaling string

const (
	// Unscaled leaves L as it is, like the paper.
	Unscaled Scaling = "none"
	// MaxDegree divides L by its largest degree, which keeps its eigenvectors.
	MaxDegree Scaling = "max-degree"
	// Normalized takes D^(−1/2) L D^(−1/2).
	Normalized Scaling = "normalized"
)

// MLPSpec is all that must be known of an [MLP] apart from its weights.
type MLPSpec struct {
	// Size is the number of vertices of the graphs that the network reads.
	Size int `json:"size"`
	// Hidden is the width of the hidden layer.
	Hidden     int        `json:"hidden"`
	Activation Activation `json:"activation"`
	Scaling    Scaling    `json:"scaling"`
	// Reordering renumbers a graph before the network reads it.
	Reordering order.Method `json:"reordering"`
}

// Validate names the first field that is out of range.
func (s MLPSpec) Validate() error {
	switch {
	case s.Size < 2 || s.Size > MaxSize:
		return fmt.Errorf("bad Size %d: it must be from 2 to %d", s.Size, MaxSize)
	case s.Hidden < 1 || s.Hidden > min(MaxHidden, MaxWeights/s.Inputs()):
		return fmt.Errorf("bad Hidden %d: it must be from 1 to %d at this size", s.Hidden, min(MaxHidden, MaxWeights/s.Inputs()))
	case !slices.Contains([]Activation{Tanh, ReLU, Sigmoid}, s.Activation):
		return fmt.Errorf("bad Activation %q: it must be tanh, relu or sigmoid", s.Activation)
	case !slices.Contains([]Scaling{Unscaled, MaxDegree, Normalized}, s.Scaling):
		return fmt.Errorf("bad Scaling %q: it must be none, max-degree or normalized", s.Scaling)
	case !slices.Contains(order.Methods(), s.Reordering):
		return fmt.Errorf("bad Reordering %q: it must be natural, rcm, nd or amd", s.Reordering)
	}
	return nil
}

// Parameters counts the parameters of the network as published, with a row of
// weights for each of the Size² entries of the Laplacian.
func (s MLPSpec) Parameters() int { return (s.Size*s.Size + 1 + s.Size) * s.Hidden }

// Inputs returns the length of the folded input.
func (s MLPSpec) Inputs() int { return s.Size * (s.Size + 1) / 2 }

// Index returns the place of the Laplacian's entry (i, j) in the folded input,
// which lists the diagonal and then the upper triangle row by row.
func (s MLPSpec) Index(i, j int) int {
	if i == j {
		return i
	}
	return pairIndex(s.Size, min(i, j), max(i, j))
}

func pairIndex(n, low, high int) int { return n - 1 + (low*(2*n-3-low))>>1 + high }
