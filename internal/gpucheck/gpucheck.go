// Package gpucheck runs models on two devices, compares their outputs and
// gradients, and times both.
package gpucheck

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/gomlx/gomlx/core/tensors"

	"github.com/fiedlernn/fiedlernn/internal/device"
	"github.com/fiedlernn/fiedlernn/internal/fit"
	"github.com/fiedlernn/fiedlernn/internal/weights"
)

// Case is a model with one batch of input.
type Case struct {
	Name string
	// Weights are the variables. The model's seeded initializers draw the rest.
	Weights weights.Set
	// Inputs returns new tensors of the same values at each call.
	Inputs func() []*tensors.Tensor
	// Output is the model in evaluation mode, and Loss its training loss. Neither
	// may draw random numbers, which differ between devices.
	Output, Loss fit.Graph
}

var registered []func() (Case, error)

// Register adds a model to [Cases]. The package that defines the model calls it
// from init, and so need not export its graphs.
func Register(build func() (Case, error)) { registered = append(registered, build) }

// Cases builds the models of the packages that the program imports.
func Cases() ([]Case, error) {
	cases := make([]Case, len(registered))
	for i, build := range registered {
		var err error
		if cases[i], err = build(); err != nil {
			return nil, err
		}
	}
	return cases, nil
}

// Tolerance bounds the relative errors of a model that passes. Float32 sums in
// another order differ by far less, and a wrong kernel by far more.
const Tolerance = 1e-3

// Report is the outcome for one model.
type Report struct {
	// OutputError and GradientError are Euclidean distances from the reference,
	// relative to its norm. GradientError is that of WorstVariable.
	OutputError, GradientError float64
	WorstVariable              string
	Reference, Device          Times
}

// Times are the least of several calls, with the transfers to and from the host.
type Times struct{ Output, Gradients time.Duration }

// Passed reports whether the device agrees with the reference.
func (r Report) Passed() bool { return r.OutputError <= Tolerance && r.GradientError <= Tolerance }

// Compare runs c on both devices with the same weights. Each computation runs
// once to compile, and then the given number of times against the clock.
func Compare(ctx context.Context, c Case, reference, candidate device.Device, repeats int) (Report, error) {
	variables, err := c.variables(ctx, reference)
	if err != nil {
		return Report{}, fmt.Errorf("%s: %w", c.Name, err)
	}
	var results [2]result
	for i, d := range []device.Device{reference, candidate} {
		if results[i], err = c.measure(ctx, d, variables, repeats); err != nil {
			return Report{}, fmt.Errorf("%s on %s: %w", c.Name, d, err)
		}
	}
	return compare(results[0], results[1]), nil
}

// variables draws the initial values once, because generators differ by device.
func (c Case) variables(ctx context.Context, d device.Device) (weights.Set, error) {
	m := fit.NewModelOn(d)
	defer m.Close()
	if err := m.SetWeights(c.Weights); err != nil {
		return nil, err
	}
	if _, err := m.Compile(c.Loss)(ctx, c.Inputs()...); err != nil {
		return nil, err
	}
	return m.Weights()
}

type result struct {
	output    weights.Tensor
	gradients weights.Set
	times     Times
}

func (c Case) measure(ctx context.Context, d device.Device, variables weights.Set, repeats int) (r result, err error) {
	m := fit.NewModelOn(d)
	defer m.Close()
	if err := m.SetWeights(variables); err != nil {
		return r, err
	}
	if r.output, r.times.Output, err = clock(ctx, m.Compile(c.Output), c.Inputs, repeats); err != nil {
		return r, err
	}
	r.gradients, r.times.Gradients, err = clock(ctx, m.CompileGradients(c.Loss), c.Inputs, repeats)
	return r, err
}

// clock returns the result of the last call, which may take another path on a
// GPU than the first, and the least time of those after the first.
func clock[T any](ctx context.Context, call func(context.Context, ...*tensors.Tensor) (T, error), inputs func() []*tensors.Tensor, repeats int) (last T, least time.Duration, err error) {
	for i := range repeats + 1 {
		if err := ctx.Err(); err != nil {
			return last, 0, err
		}
		arguments := inputs()
		start := time.Now()
		if last, err = call(ctx, arguments...); err != nil {
			return last, 0, err
		}
		if elapsed := time.Since(start); i <= 1 || elapsed < least {
			least = elapsed
		}
	}
	return last, least, nil
}

func compare(want, got result) Report {
	report := Report{Reference: want.times, Device: got.times}
	report.OutputError = distance(want.output.Values, got.output.Values) / norm(want.output.Values)
	// Some gradients are zero but for rounding, such as that of a bias before a
	// batch norm. They are measured against a share of the largest one.
	var floor float64
	for _, gradient := range want.gradients {
		floor = max(floor, norm(gradient.Values)*Tolerance)
	}
	for _, name := range slices.Sorted(maps.Keys(want.gradients)) {
		values := want.gradients[name].Values
		relative := distance(values, got.gradients[name].Values) / max(norm(values), floor)
		if math.IsNaN(relative) {
			relative = math.Inf(1)
		}
		if relative > report.GradientError {
			report.GradientError, report.WorstVariable = relative, name
		}
	}
	return report
}

func norm(x []float32) float64 { return distance(x, make([]float32, len(x))) }

func distance(x, y []float32) float64 {
	if len(x) != len(y) {
		return math.Inf(1)
	}
	var sum float64
	for i := range x {
		difference := float64(x[i]) - float64(y[i])
		sum += difference * difference
	}
	return math.Sqrt(sum)
}
