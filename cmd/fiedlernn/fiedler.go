package main

import (
	"context"

	"github.com/urfave/cli/v3"

	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

func (s *session) fiedlerCommand() *cli.Command {
	var options fiedlernn.FiedlerOptions
	return &cli.Command{
		Name:      "fiedler",
		ArgsUsage: "GRAPH",
		Usage:     "Compute the Laplacian's second eigenvalue and its vector",
		Description: `Compute the second smallest eigenvalue of a graph's Laplacian, which is its
algebraic connectivity, and the Fiedler vector that goes with it.

-o saves the vector: one value per line in vertex order, after the vertex's name
if GRAPH is an edge list.

Examples:
  fiedlernn fiedler mesh.mtx
  fiedlernn fiedler --tol 1e-8 --normalized friends.csv -o vector.csv
  fiedlernn fiedler --method neural mesh.graph -o - | sort -g`,
		Flags: []cli.Flag{
			choiceFlag("method", "%s: iterate to the tolerance, or take the network's estimate", &options.Method, fiedlernn.FiedlerExact, fiedlernn.FiedlerNeural),
			&cli.FloatFlag{Name: "tol", Value: 1e-5, Destination: &options.Tolerance, Usage: "stop when the residual is this `FRACTION` of the eigenvalue"},
			&cli.BoolFlag{Name: "normalized", Destination: &options.Normalized, Usage: "solve Lx = λDx in place of Lx = λx"},
		},
		Action: func(ctx context.Context, command *cli.Command) error {
			return s.fiedler(ctx, command.Args().First(), options)
		},
	}
}

func (s *session) fiedler(ctx context.Context, path string, options fiedlernn.FiedlerOptions) error {
	if !(options.Tolerance > 0) {
		return s.usageErrorf("--tol is %g: it must be positive", options.Tolerance)
	}
	if err := s.checkPaths(path); err != nil {
		return err
	}
	file, err := s.readGraph(ctx, path)
	if err != nil {
		return err
	}
	result, took, err := timed("solving", func(progress func(float64)) (fiedlernn.FiedlerResult, error) {
		options.Threads, options.Progress = s.threads, progress
		return fiedlernn.Fiedler(ctx, file.Graph, options)
	})
	if err != nil {
		return err
	}
	r := report{{"value", result.Value}, {"residual", result.Residual}, {"seconds", took},
		{"iterations", result.Iterations}, {"method", options.Method}}
	r.addInput(file)
	return deliver(ctx, s, r, result.Vector, file.Names, graphio.WriteVector)
}
