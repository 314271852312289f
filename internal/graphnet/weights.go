package graphnet

import (
	"fmt"
	"io"

	"github.com/fiedlernn/fiedlernn/internal/vec"
	"github.com/fiedlernn/fiedlernn/internal/weights"
)

// MaxLayers bounds the depth of the cut head, and MaxSmoothing the averagings.
const (
	MaxLayers    = 64
	MaxSmoothing = 1000
)

const fileKind = "graph-network"

type header struct {
	Layers    int `json:"layers"`
	Smoothing int `json:"smoothing,omitempty"`
}

// CheckShape refuses a depth or a smoothing that no model may have.
func CheckShape(layers, smoothing int) error {
	if layers < 0 || layers > MaxLayers {
		return fmt.Errorf("%d layers: there must be 0 to %d", layers, MaxLayers)
	}
	if smoothing < 0 || smoothing > MaxSmoothing {
		return fmt.Errorf("%d averagings: there must be 0 to %d", smoothing, MaxSmoothing)
	}
	return nil
}

// Decode reads a model file.
func Decode(data []byte) (*Model, error) {
	var h header
	set, err := weights.Decode(data, fileKind, &h)
	if err != nil {
		return nil, err
	}
	if err := CheckShape(h.Layers, h.Smoothing); err != nil {
		return nil, err
	}
	m := &Model{Cut: make([]vec.Matrix, h.Layers), Smoothing: h.Smoothing}
	return m, m.SetTensors(set)
}

// Encode writes a model file.
func (m *Model) Encode(w io.Writer) error {
	return weights.Encode(w, fileKind, header{len(m.Cut), m.Smoothing}, m.Tensors())
}

// The names of the tensors, in files and in GoMLX.
const (
	StartName   = "start"
	FiedlerName = "fiedler"
)

// CutName is the name of a layer of the cut head.
func CutName(layer int) string { return fmt.Sprintf("cut%02d", layer) }

func (m *Model) named() map[string]*vec.Matrix {
	named := map[string]*vec.Matrix{StartName: &m.Start, FiedlerName: &m.Fiedler}
	for layer := range m.Cut {
		named[CutName(layer)] = &m.Cut[layer]
	}
	return named
}

// Tensors returns a copy of the weights.
func (m *Model) Tensors() weights.Set {
	set := weights.Set{}
	for name, matrix := range m.named() {
		tensor := weights.Tensor{Shape: []int{vec.Lanes, vec.Lanes}}
		for _, row := range matrix {
			tensor.Values = append(tensor.Values, row[:]...)
		}
		set[name] = tensor
	}
	return set
}

// SetTensors replaces the weights.
func (m *Model) SetTensors(set weights.Set) error {
	for name, matrix := range m.named() {
		values, err := set.Get(name, vec.Lanes, vec.Lanes)
		if err != nil {
			return err
		}
		for i := range matrix {
			matrix[i] = vec.Row(values[i*vec.Lanes:])
		}
	}
	return set.CheckFinite()
}
