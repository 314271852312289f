package main

import (
	"context"
	"fmt"
	"os"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
)

// partitionFlags are the flags of the partition command.
type partitionFlags struct {
	options        fiedlernn.Options
	refine         bool
	initial, model string
}

func (s *session) partitionCommand() *cobra.Command {
	var p partitionFlags
	command := &cobra.Command{
		Use:   "partition GRAPH K",
		Short: "Divide a graph into K balanced parts with a small cut",
		Long: `Divide a graph into K parts with few edges between them. No part is empty or
heavier than (1 + imbalance) times its share of the vertex weight, rounded up.

The labels, from 0 to K-1, go to GRAPH.part.K unless -o names another file: one
per line in vertex order, after the vertex's name if GRAPH is an edge list. If
GRAPH is a pipe they go to standard output, or with --json into the report.`,
		Example: `  fiedlernn partition mesh.graph 8
  fiedlernn partition --effort strong --imbalance 0.01 --json mesh.graph 64
  fiedlernn partition --targets 2,1,1 friends.csv 3 -o groups.csv
  fiedlernn partition --initial mesh.graph.part.8 mesh.graph 8 -o better.part
  fiedlernn partition --method paper --model mlp.safetensors matrix.mtx 2`,
		Args: arguments("GRAPH", "K"),
		RunE: func(command *cobra.Command, args []string) error {
			k, err := strconv.Atoi(args[1])
			if err != nil || k < 1 {
				return usageErrorf("K is %q: the number of parts must be a whole number of at least 1", args[1])
			}
			return s.partition(command.Context(), args[0], k, p)
		},
	}
	flags := command.Flags()
	p.options.Imbalance = flags.Float64("imbalance", fiedlernn.DefaultImbalance, "let a part exceed its share by this `FRACTION`")
	targetsVar(flags, &p.options.Targets)
	flags.Uint64Var(&p.options.Seed, "seed", 0, "seed the random choices with `N`")
	choiceVar(flags, &p.options.Effort, "effort", "spend more time for a smaller cut", fiedlernn.Default, fiedlernn.Strong)
	choiceVar(flags, &p.options.Method, "method", "partition by this method", fiedlernn.Multilevel, fiedlernn.Neural, fiedlernn.Spectral, fiedlernn.Paper)
	flags.BoolVar(&p.refine, "refine", true, "improve the cut by FM refinement")
	flags.StringVar(&p.initial, "initial", "", "improve the partition in `FILE`")
	flags.StringVar(&p.model, "model", "", "take the trained MLP for --method paper from `FILE`")
	return command
}

func (s *session) partition(ctx context.Context, path string, k int, p partitionFlags) error {
	if s.output == "" {
		s.output = s.defaultPartFile(path, k)
	}
	if err := s.checkPaths(path, p.initial, p.model); err != nil {
		return err
	}
	options, err := p.resolve(s.threads)
	if err != nil {
		return err
	}
	file, err := s.readGraph(ctx, path)
	if err == nil && p.initial != "" {
		options.Initial, err = readLabels(ctx, p.initial, file)
	}
	if err != nil {
		return err
	}
	result, took, err := timed("partitioning", func(progress func(float64)) (fiedlernn.Result, error) {
		options.Progress = progress
		return fiedlernn.Partition(ctx, file.Graph, k, options)
	})
	if err != nil {
		return err
	}
	r := report{{"cut", result.Cut}, {"imbalance", result.Imbalance}, {"seconds", took},
		{"parts", k}, {"part_weights", result.PartWeights}, {"method", options.Method}}
	if result.Note != "" {
		r.add("note", result.Note)
	}
	r.addInput(file)
	if s.output == "" {
		r.add("labels", result.Labels)
		if file.Names != nil {
			r.add("names", file.Names)
		}
	}
	return deliver(ctx, s, r, result.Labels, file.Names, graphio.WriteLabels)
}

// defaultPartFile is gpmetis's choice, but a pipe has no name to extend. It is
// empty if the labels belong in the report.
func (s *session) defaultPartFile(path string, k int) string {
	info, err := os.Stat(path)
	switch {
	case path != standardStream && path != "/dev/stdin" && err == nil && info.Mode().IsRegular():
		return fmt.Sprintf("%s.part.%d", path, k)
	case s.json:
		return ""
	}
	return standardStream
}

func (p partitionFlags) resolve(threads int) (options fiedlernn.Options, err error) {
	options = p.options
	options.NoRefine, options.Threads = !p.refine, threads
	switch paper := options.Method == fiedlernn.Paper; {
	case paper && p.model == "":
		err = usageErrorf("--method paper needs --model FILE, an MLP that the training notebook saved")
	case !paper && p.model != "":
		err = usageErrorf("--model serves only --method paper")
	case paper:
		options.Model, err = neural.LoadMLP(p.model)
	}
	return options, err
}
