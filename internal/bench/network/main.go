// Command network measures the graph network on the 128-vertex corpus with its
// vertex numbers shuffled, beside exact spectral bisection, METIS and NumPy.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"slices"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
)

func main() {
	log.SetFlags(0)
	model := flag.String("model", "", "a network file to measure in place of the built-in one")
	validation := flag.Bool("validation", false, "measure the validation graphs, which the default leaves out, to choose a design on")
	flag.Parse()
	if err := run(context.Background(), *model, *validation); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, model string, validation bool) (err error) {
	network := neural.DefaultNetwork()
	if model != "" {
		if network, err = neural.LoadNetwork(model); err != nil {
			return err
		}
	}
	corpus, err := datasets.Load(ctx, datasets.Options{})
	if err != nil {
		return err
	}
	split, err := corpus.FamilySplit(0)
	if err != nil {
		return err
	}
	samples := slices.Concat(split.Train, split.Test)
	if validation {
		samples = split.Validation
	}
	var ordered, shuffled []*graph.Graph
	for i, sample := range samples {
		g, _ := sample.Graph.Shuffle(uint64(i))
		ordered, shuffled = append(ordered, sample.Graph), append(shuffled, g)
	}
	timings, err := race(ctx, network, shuffled)
	if err != nil {
		return err
	}
	fmt.Printf("%d graphs of %s, geometric means.\n\n", len(samples), corpus.Name)
	if err := reportQuality(ctx, network, ordered, shuffled, timings); err != nil {
		return err
	}
	timings.report()
	return reportFullGraphs(ctx)
}
