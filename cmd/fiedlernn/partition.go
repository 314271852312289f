package main

import (
	"context"
	"fmt"
	"os"
	"strconv"

	"github.com/urfave/cli/v3"

	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
)

func (s *session) partitionCommand() *cli.Command {
	var options fiedlernn.Options
	return &cli.Command{
		Name:      "partition",
		ArgsUsage: "GRAPH K",
		Usage:     "Divide a graph into K balanced parts with a small cut",
		Description: `Divide a graph into K parts with few edges between them. No part is empty or
heavier than (1 + imbalance) times its share of the vertex weight, rounded up.

The labels, from 0 to K-1, go to GRAPH.part.K unless -o names another file: one
per line in vertex order, after the vertex's name if GRAPH is an edge list. If
GRAPH is a pipe they go to standard output, or with --json into the report.

Examples:
  fiedlernn partition mesh.graph 8
  fiedlernn partition --effort strong --imbalance 0.01 --json mesh.graph 64
  fiedlernn partition --targets 2,1,1 friends.csv 3 -o groups.csv
  fiedlernn partition --initial mesh.graph.part.8 mesh.graph 8 -o better.part
  fiedlernn partition --method paper --model mlp.safetensors matrix.mtx 2`,
		Flags: []cli.Flag{
			&cli.FloatFlag{Name: "imbalance", Value: fiedlernn.DefaultImbalance, Usage: "let a part exceed its share by this `FRACTION`"},
			targetsFlag(),
			&cli.Uint64Flag{Name: "seed", Config: decimal, Destination: &options.Seed, Usage: "seed the random choices with `N`"},
			choiceFlag("effort", "%s: strong spends more time for a smaller cut", &options.Effort, fiedlernn.Default, fiedlernn.Strong),
			choiceFlag("method", "how to partition: %s", &options.Method, fiedlernn.Multilevel, fiedlernn.Neural, fiedlernn.Spectral, fiedlernn.Paper),
			&cli.BoolFlag{Name: "refine", Value: true, Usage: "improve the cut by FM, unless --refine=false"},
			&cli.StringFlag{Name: "initial", Usage: "improve the partition in `FILE`"},
			&cli.StringFlag{Name: "model", Usage: "take the trained MLP for --method paper from `FILE`"},
		},
		Action: func(ctx context.Context, command *cli.Command) error {
			k, err := strconv.Atoi(command.Args().Get(1))
			if err != nil || k < 1 {
				return s.usageErrorf("K is %q: the number of parts must be a whole number of at least 1", command.Args().Get(1))
			}
			options.Imbalance, options.Targets = new(command.Float("imbalance")), targets(command)
			options.NoRefine, options.Threads = !command.Bool("refine"), s.threads
			return s.partition(ctx, command.Args().First(), k, options)
		},
	}
}

func (s *session) partition(ctx context.Context, path string, k int, options fiedlernn.Options) (err error) {
	initial, model := s.command.String("initial"), s.command.String("model")
	if s.output == "" {
		s.output = s.defaultPartFile(path, k)
	}
	if err := s.checkPaths(path, initial, model); err != nil {
		return err
	}
	if options.Model, err = s.loadModel(options.Method, model); err != nil {
		return err
	}
	file, err := s.readGraph(ctx, path)
	if err == nil && initial != "" {
		options.Initial, err = readLabels(ctx, initial, file)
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

func (s *session) loadModel(method fiedlernn.Method, path string) (*neural.MLP, error) {
	switch paper := method == fiedlernn.Paper; {
	case paper && path == "":
		return nil, s.usageErrorf("--method paper needs --model FILE, an MLP that the training notebook saved")
	case !paper && path != "":
		return nil, s.usageErrorf("--model serves only --method paper")
	case paper:
		return neural.LoadMLP(path)
	}
	return nil, nil
}
