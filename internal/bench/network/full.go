package main

import (
	"context"
	"fmt"

	"gonum.org/v1/gonum/stat"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/internal/peer"
)

// reportFullGraphs bisects the graphs of the paper's Table II at their own size.
func reportFullGraphs(ctx context.Context) error {
	const seeds = 5
	collection, err := datasets.Table2(ctx, datasets.Options{})
	if err != nil {
		return err
	}
	python, err := peer.Start(ctx, "def cut(graph, seed): return metis(graph, 2, seed, False, 30)[0]")
	if err != nil {
		return err
	}
	defer python.Close()
	var ratios []float64
	for _, matrix := range collection.Matrices {
		for seed := uint64(1); seed <= seeds; seed++ {
			ours, err := fiedlernn.Partition(ctx, matrix.Graph, 2, fiedlernn.Options{Method: fiedlernn.Neural, Seed: seed})
			if err != nil {
				return err
			}
			var theirs float64
			if err := python.Call(&theirs, "cut", matrix.Graph, seed); err != nil {
				return err
			}
			ratios = append(ratios, ours.Cut/theirs)
		}
	}
	fmt.Printf("\nThe neural method with FM on %s, k = 2, ε = 0.03, %d seeds: cut ÷ METIS k-way %.3f (target at most 1).\n",
		collection.Name, seeds, stat.GeometricMean(ratios, nil))
	return nil
}
