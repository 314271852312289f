package fit

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/model"

	"github.com/fiedlernn/fiedlernn/internal/device"
	"github.com/fiedlernn/fiedlernn/internal/weights"
)

// Graph builds a computation of a model from a batch of inputs. It creates the
// variables that it needs in scope, and runs once for each set of input shapes.
// scope.IsTraining tells a training step from an evaluation.
type Graph = func(scope *model.Scope, inputs []*graph.Node) *graph.Node

// Model is a set of float32 variables on a device. It is not safe for
// concurrent use.
type Model struct {
	Device device.Device
	store  *model.Store
	execs  []*model.Exec
	// abandoned, if set, is closed by a computation that outlived its context.
	// Until then that computation owns the variables.
	abandoned chan struct{}
}

// grace is how long a computation may go on after its context ends. Most steps
// finish within it, and can then be saved.
const grace = 300 * time.Millisecond

// errAbandoned says that a model is unusable, but for [Model.Close].
var errAbandoned = errors.New("the model's last computation was abandoned")

// NewModel returns a model without variables on the default device.
func NewModel() (*Model, error) {
	d, err := device.Default()
	if err != nil {
		return nil, err
	}
	return NewModelOn(d), nil
}

// NewModelOn is [NewModel] on a given device.
func NewModelOn(d device.Device) *Model {
	store := model.NewStore()
	store.SetParam(model.ParamInitialSeed, int64(0))
	return &Model{Device: d, store: store}
}

// Close frees the model's memory on the device.
func (m *Model) Close() {
	if m.abandoned == nil {
		m.finalize()
		return
	}
	go func() {
		<-m.abandoned
		m.finalize()
	}()
}

func (m *Model) finalize() {
	for _, exec := range m.execs {
		exec.Finalize()
	}
	m.store.Finalize()
}

// Weights copies the variables, batch-norm statistics included. A name is the
// variable's path without the leading slash.
func (m *Model) Weights() (weights.Set, error) {
	return m.export(func(name string) bool { return !strings.HasPrefix(name, optimizerScope) })
}

func (m *Model) export(wanted func(name string) bool) (weights.Set, error) {
	if m.abandoned != nil {
		return nil, errAbandoned
	}
	set := weights.Set{}
	for v := range m.store.IterVariables() {
		name := nameOf(v)
		if strings.HasPrefix(name, model.RNGStateVariablePrefix) || !wanted(name) {
			continue
		}
		value, err := v.Value()
		if err == nil {
			set[name], err = toHost(value)
		}
		if err != nil {
			return nil, fmt.Errorf("variable %q: %w", name, err)
		}
	}
	return set, nil
}

// SetWeights copies tensors into the variables of the same names, which it
// creates if need be. The other variables are left as they are.
func (m *Model) SetWeights(set weights.Set) error {
	for _, name := range slices.Sorted(maps.Keys(set)) {
		value := tensors.FromFlatDataAndDimensions(set[name].Values, set[name].Shape...)
		existed := m.store.GetVariable("/"+name) != nil
		v, err := m.store.CreateVariable(name, value)
		if err == nil && existed {
			err = v.SetValue(value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Function runs a compiled computation and frees its inputs.
type Function func(ctx context.Context, inputs ...*tensors.Tensor) (weights.Tensor, error)

// Compile returns f in evaluation mode, on the model's variables as they are at
// each call. The output must be float32.
func (m *Model) Compile(f Graph) Function {
	call := m.compile(func(scope *model.Scope, inputs []*graph.Node) []*graph.Node {
		scope.SetTraining(inputs[0].Graph(), false)
		return []*graph.Node{f(scope, inputs)}
	})
	return func(ctx context.Context, inputs ...*tensors.Tensor) (weights.Tensor, error) {
		outputs, err := call(ctx, inputs)
		if err != nil {
			return weights.Tensor{}, err
		}
		return outputs[0], nil
	}
}

// CompileGradients returns a function that gives the gradients of a scalar loss
// in training mode, by variable name. It frees its inputs.
func (m *Model) CompileGradients(loss Graph) func(ctx context.Context, inputs ...*tensors.Tensor) (weights.Set, error) {
	var variables []*model.Variable
	call := m.compile(func(scope *model.Scope, inputs []*graph.Node) (gradients []*graph.Node) {
		_, variables, gradients = differentiate(scope, loss, inputs)
		return gradients
	})
	return func(ctx context.Context, inputs ...*tensors.Tensor) (weights.Set, error) {
		outputs, err := call(ctx, inputs)
		set := weights.Set{}
		for i, output := range outputs {
			set[nameOf(variables[i])] = output
		}
		return set, err
	}
}

// computation is a compiled graph.
type computation func(ctx context.Context, inputs []*tensors.Tensor) ([]weights.Tensor, error)

// compile returns a computation that its context can end. GoMLX cannot be
// interrupted, and one step of a large network takes seconds on a CPU, so such
// a step is left to finish in the background.
func (m *Model) compile(f func(*model.Scope, []*graph.Node) []*graph.Node) computation {
	exec := model.MustNewExec(m.Device.Backend, m.store, f).SetMaxCache(-1)
	m.execs = append(m.execs, exec)
	return func(ctx context.Context, inputs []*tensors.Tensor) ([]weights.Tensor, error) {
		if m.abandoned != nil {
			return nil, errAbandoned
		}
		var results []weights.Tensor
		var err error
		done := make(chan struct{})
		go func() {
			defer close(done)
			results, err = execute(exec, inputs)
		}()
		select {
		case <-done:
			return results, err
		case <-ctx.Done():
		}
		select {
		case <-done:
			return results, err
		case <-time.After(grace):
			m.abandoned = done
			return nil, ctx.Err()
		}
	}
}

// execute turns the panics with which GoMLX reports a faulty graph, a user's
// own among them, into errors.
func execute(exec *model.Exec, inputs []*tensors.Tensor) (results []weights.Tensor, err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			results, err = nil, fmt.Errorf("building the model: %v", thrown)
		}
	}()
	defer free(inputs)
	arguments := make([]any, len(inputs))
	for i, input := range inputs {
		arguments[i] = input
	}
	outputs, err := exec.Call(arguments...)
	if err != nil {
		return nil, err
	}
	defer free(outputs)
	results = make([]weights.Tensor, len(outputs))
	for i, output := range outputs {
		if results[i], err = toHost(output); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// free releases device memory now; the garbage collector cannot see its size.
func free(list []*tensors.Tensor) {
	for _, tensor := range list {
		_ = tensor.FinalizeAll() // Nothing can be done about a buffer that will not go.
	}
}

func toHost(t *tensors.Tensor) (weights.Tensor, error) {
	values, err := tensors.CopyFlatData[float32](t)
	return weights.Tensor{Shape: slices.Clone(t.Shape().Dimensions), Values: values}, err
}

func nameOf(v *model.Variable) string { return strings.TrimPrefix(v.Path(), "/") }
