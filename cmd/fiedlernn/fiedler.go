package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

func (s *session) fiedlerCommand() *cobra.Command {
	var options fiedlernn.FiedlerOptions
	command := &cobra.Command{
		Use:   "fiedler GRAPH",
		Short: "Compute the Laplacian's second eigenvalue and its vector",
		Long: `Compute the second smallest eigenvalue of a graph's Laplacian, which is its
algebraic connectivity, and the Fiedler vector that goes with it.

-o saves the vector: one value per line in vertex order, after the vertex's name
if GRAPH is an edge list.`,
		Example: `  fiedlernn fiedler mesh.mtx
  fiedlernn fiedler --tol 1e-8 --normalized friends.csv -o vector.csv
  fiedlernn fiedler --method neural mesh.graph -o - | sort -g`,
		Args: arguments("GRAPH"),
		RunE: func(command *cobra.Command, args []string) error {
			if !(options.Tolerance > 0) {
				return usageErrorf("--tol is %g: it must be positive", options.Tolerance)
			}
			return s.fiedler(command.Context(), args[0], options)
		},
	}
	flags := command.Flags()
	choiceVar(flags, &options.Method, "method", "iterate to the tolerance, or take the network's estimate", fiedlernn.FiedlerExact, fiedlernn.FiedlerNeural)
	flags.Float64Var(&options.Tolerance, "tol", 1e-5, "stop when the residual is this `FRACTION` of the eigenvalue")
	flags.BoolVar(&options.Normalized, "normalized", false, "solve Lx = λDx in place of Lx = λx")
	return command
}

func (s *session) fiedler(ctx context.Context, path string, options fiedlernn.FiedlerOptions) error {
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
