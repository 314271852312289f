package main

import (
	"context"
	"errors"
	"slices"

	"github.com/urfave/cli/v3"
)

func (s *session) evaluateCommand() *cli.Command {
	return &cli.Command{
		Name:      "evaluate",
		ArgsUsage: "GRAPH PARTFILE",
		Usage:     "Measure a partition's cut, imbalance and communication volume",
		Description: `Measure a partition's cut, imbalance and communication volume.

PARTFILE holds a label per line in vertex order, as gpmetis writes it, or a
vertex and its label per line in any order. Labels count from 0.

Examples:
  fiedlernn evaluate mesh.graph mesh.graph.part.8
  fiedlernn evaluate --json --targets 2,1,1 friends.csv groups.csv`,
		Flags: []cli.Flag{
			&cli.IntFlag{Name: "parts", Config: decimal, DefaultText: "the highest label + 1", Usage: "measure the balance among `K` parts"},
			targetsFlag(),
		},
		Action: s.evaluate,
	}
}

func (s *session) evaluate(ctx context.Context, command *cli.Command) error {
	path, partFile := command.Args().Get(0), command.Args().Get(1)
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
	k := command.Int("parts")
	if !command.IsSet("parts") {
		k = max(slices.Max(labels)+1, len(targets(command)))
	}
	quality, err := file.Graph.Evaluate(labels, k, targets(command))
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
