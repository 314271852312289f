package neural

import (
	"cmp"
	"fmt"

	"github.com/fiedlernn/fiedlernn/internal/weights"
)

// The kind of an MLP's file, and the names of its tensors.
const (
	mlpKind      = "mlp"
	inputTensor  = "hidden.weight"
	biasTensor   = "hidden.bias"
	outputTensor = "output.weight"
)

// LoadMLP reads a file that [MLP.Save] wrote. A file that is damaged, or of
// another kind or version, gives an error that names it.
func LoadMLP(path string) (*MLP, error) {
	var spec MLPSpec
	tensors, err := weights.Load(path, mlpKind, &spec)
	if err != nil {
		return nil, err
	}
	m, err := assembleMLP(spec, tensors)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

func assembleMLP(spec MLPSpec, tensors weights.Set) (*MLP, error) {
	input, inputErr := tensors.Get(inputTensor, spec.Inputs(), spec.Hidden)
	bias, biasErr := tensors.Get(biasTensor, spec.Hidden)
	output, outputErr := tensors.Get(outputTensor, spec.Hidden, spec.Size)
	if err := cmp.Or(spec.Validate(), inputErr, biasErr, outputErr); err != nil {
		return nil, err
	}
	return NewMLP(spec, MLPWeights{input, bias, output})
}

// Save writes m and its [MLPSpec] as a safetensors file. The file appears
// whole or not at all.
func (m *MLP) Save(path string) error {
	if m.input == nil {
		return errNoWeights
	}
	s, w := m.spec, m.weights
	return weights.Save(path, mlpKind, s, weights.Set{
		inputTensor:  {Shape: []int{s.Inputs(), s.Hidden}, Values: w.Input},
		biasTensor:   {Shape: []int{s.Hidden}, Values: w.Bias},
		outputTensor: {Shape: []int{s.Hidden, s.Size}, Values: w.Output},
	})
}
