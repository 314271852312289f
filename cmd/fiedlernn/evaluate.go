package main

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"
)

func (s *session) evaluateCommand() *cobra.Command {
	var k int
	var targets []float64
	command := &cobra.Command{
		Use:   "evaluate GRAPH PARTFILE",
		Short: "Measure a partition's cut, imbalance and communication volume",
		Long: `Measure a partition's cut, imbalance and communication volume.

PARTFILE holds a label per line in vertex order, as gpmetis writes it, or a
vertex and its label per line in any order. Labels count from 0.`,
		Example: `  fiedlernn evaluate mesh.graph mesh.graph.part.8
  fiedlernn evaluate --json --targets 2,1,1 friends.csv groups.csv`,
		Args: arguments("GRAPH", "PARTFILE"),
		RunE: func(command *cobra.Command, args []string) error {
			return s.evaluate(command.Context(), args[0], args[1], k, targets)
		},
	}
	flags := command.Flags()
	flags.IntVar(&k, "parts", 0, "measure the balance among `K` parts (default the highest label + 1)")
	targetsVar(flags, &targets)
	return command
}

func (s *session) evaluate(ctx context.Context, path, partFile string, k int, targets []float64) error {
	if err := s.checkPaths(path, partFile); err != nil {
		return err
	}
	file, err := s.readGraph(ctx, path)
	if err != nil {
		return err
	}
	if file.Graph.NumVertices() == 0 {
		return errors.New("a graph without vertices has no partition")
	}
	labels, err := readLabels(ctx, partFile, file)
	if err != nil {
		return err
	}
	if k == 0 {
		k = max(slices.Max(labels)+1, len(targets))
	}
	quality, err := file.Graph.Evaluate(labels, k, targets)
	if err != nil {
		return err
	}
	r := report{{"cut", quality.Cut}, {"imbalance", quality.Imbalance}, {"volume", quality.Volume},
		{"parts", k}, {"empty_parts", emptyParts(labels, k)}, {"part_weights", quality.PartWeights}}
	switch {
	case slices.Min(labels) == 1:
		r.add("note", "no vertex has the label 0, so part 0 is empty; labels count from 0")
	case file.Graph.Constraints() > 1:
		r.add("note", "the imbalance is that of each vertex's first weight")
	}
	r.addInput(file)
	return s.deliverReport(r)
}

func emptyParts(labels []int, k int) (empty int) {
	used := make([]bool, k)
	empty = k
	for _, label := range labels {
		if !used[label] {
			used[label] = true
			empty--
		}
	}
	return empty
}
