package main

import (
	"errors"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"fiedlernn": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"grid": writeGrid, "model": writeModel, "status": expectStatus},
	})
}

// writeGrid is the script command "grid FILE SIDE".
func writeGrid(script *testscript.TestScript, _ bool, args []string) {
	side, err := strconv.Atoi(args[1])
	script.Check(err)
	script.Check(graphio.WriteFile(script.MkAbs(args[0]), generate.Grid2D(side, side)))
}

// writeModel is the script command "model FILE". Its MLP scores the 16 vertices
// of any graph by their number.
func writeModel(script *testscript.TestScript, _ bool, args []string) {
	spec := neural.MLPSpec{Size: 16, Hidden: 1, Activation: neural.Tanh, Scaling: neural.Unscaled}
	weights := neural.MLPWeights{Input: make([]float32, spec.Inputs()), Bias: []float32{1}}
	for v := range spec.Size {
		weights.Output = append(weights.Output, float32(v))
	}
	model, err := neural.NewMLP(spec, weights)
	script.Check(err)
	script.Check(model.Save(script.MkAbs(args[0])))
}

// expectStatus is the script command "status N ARGUMENT...", which runs
// fiedlernn and wants it to fail with the exit status N.
func expectStatus(script *testscript.TestScript, _ bool, args []string) {
	err := script.Exec("fiedlernn", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || strconv.Itoa(exit.ExitCode()) != args[0] {
		script.Fatalf("got %v, want the exit status %s", err, args[0])
	}
}
