package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/coarsen"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
	"github.com/fiedlernn/fiedlernn/fiedlernn/refine"
	"github.com/fiedlernn/fiedlernn/figures"
)

// input is one graph, which is also a file in the folder.
type input struct {
	graph *graph.Graph
	path  string
	// halves is a bisection by vertex number.
	halves []int
}

type feature struct {
	name string
	run  func(ctx context.Context, in input) error
}

// job is one call to time.
type job func(ctx context.Context) error

func (f feature) on(in input) job { return func(ctx context.Context) error { return f.run(ctx, in) } }

const parts = 8

func libraryFeatures(model *neural.MLP) []feature {
	partition := func(name string, options fiedlernn.Options) feature {
		return feature{name, func(ctx context.Context, in input) error {
			return failure(fiedlernn.Partition(ctx, in.graph, parts, options))
		}}
	}
	fiedler := func(method fiedlernn.FiedlerMethod) feature {
		return feature{"Fiedler, " + string(method), func(ctx context.Context, in input) error {
			return failure(fiedlernn.Fiedler(ctx, in.graph, fiedlernn.FiedlerOptions{Method: method}))
		}}
	}
	ordering := func(method order.Method) feature {
		return feature{strings.ToUpper(method.String()), func(ctx context.Context, in input) error {
			return failure(order.Compute(ctx, in.graph, method, order.Options{}))
		}}
	}
	return []feature{
		partition("Multilevel", fiedlernn.Options{}),
		partition("… strong", fiedlernn.Options{Effort: fiedlernn.Strong}),
		partition("… ε = 0", fiedlernn.Options{Imbalance: new(0.0)}),
		partition("Neural", fiedlernn.Options{Method: fiedlernn.Neural}),
		partition("Spectral", fiedlernn.Options{Method: fiedlernn.Spectral}),
		partition("Paper", fiedlernn.Options{Method: fiedlernn.Paper, Model: model}),
		fiedler(fiedlernn.FiedlerExact), fiedler(fiedlernn.FiedlerNeural),
		ordering(order.RCM), ordering(order.AMD), ordering(order.ND),
		{"Filter", func(_ context.Context, in input) error { return failure(coarsen.Filter(in.graph, model.Size())) }},
		{"Heavy edges", func(_ context.Context, in input) error {
			return failure(coarsen.HeavyEdge(in.graph, model.Size(), seed))
		}},
		{"One FM pass", func(ctx context.Context, in input) error {
			return failure(refine.FM(ctx, in.graph, in.halves, refine.Options{Passes: 1}))
		}},
		{"Drawing", func(_ context.Context, in input) error {
			return figures.Graph(in.graph, figures.Drawing{Labels: in.halves}).Save(in.path)
		}},
		{"Spy plot", func(_ context.Context, in input) error { return figures.Spy("", in.graph).Save(in.path) }},
	}
}

// commandFeatures are whole processes, which read and write their files.
func commandFeatures(binary, model string) []feature {
	command := func(name string, args func(path string) []string) feature {
		return feature{"`" + name + "`", func(ctx context.Context, in input) error {
			if output, err := exec.CommandContext(ctx, binary, args(in.path)...).CombinedOutput(); err != nil {
				return fmt.Errorf("%w: %s", err, output)
			}
			return nil
		}}
	}
	partition := func(name string, flags ...string) feature {
		return command(name, func(path string) []string { return append([]string{"partition", path, strconv.Itoa(parts)}, flags...) })
	}
	return []feature{
		command("info", func(path string) []string { return []string{"info", path} }),
		partition("partition"),
		partition("--method neural", "--method", "neural"),
		partition("--method spectral", "--method", "spectral"),
		partition("--method paper", "--method", "paper", "--model", model),
		command("evaluate", func(path string) []string { return []string{"evaluate", path, path + ".halves"} }),
		command("fiedler", func(path string) []string { return []string{"fiedler", path, "-o", path + ".vector"} }),
	}
}

// corpusBuilding generates so many matrices and turns them into samples, uncached.
func corpusBuilding(matrices int) job {
	return func(ctx context.Context) error {
		options := datasets.Options{Generated: true, Limit: matrices}
		collection, err := datasets.Open(ctx, options)
		if err != nil {
			return err
		}
		return failure(datasets.Build(ctx, collection, options))
	}
}

func failure[T any](_ T, err error) error { return err }

// randomModel has the paper's size. Its time does not depend on its weights.
func randomModel() (*neural.MLP, error) {
	spec, random := neural.MLPSpec{Size: 128, Hidden: 512, Activation: neural.Tanh, Scaling: neural.Unscaled}, rand.New(rand.NewPCG(seed, 0))
	draw := func(count int) []float32 {
		values := make([]float32, count)
		for i := range values {
			values[i] = float32(random.NormFloat64()) / float32(spec.Size)
		}
		return values
	}
	return neural.NewMLP(spec, neural.MLPWeights{Input: draw(spec.Inputs() * spec.Hidden), Bias: draw(spec.Hidden), Output: draw(spec.Hidden * spec.Size)})
}
