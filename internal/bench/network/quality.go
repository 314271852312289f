package main

import (
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/stat"

	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/fiedlernn/refine"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
)

var measures = [...]struct{ name, target string }{
	{"Cut without FM ÷ exact spectral's", "0.95"},
	{"Cut with FM ÷ METIS recursive's, equal halves", "1"},
	{"Cut with FM ÷ METIS k-way's, ε = 0.03", "1"},
	{"Rayleigh quotient ÷ λ₂", "1.03"},
}

// reference holds what the network is measured against on one graph.
type reference struct {
	cut, value      float64
	recursive, kway outcome
}

func reportQuality(ctx context.Context, network *neural.Network, ordered, shuffled []*graph.Graph, peers *timings) error {
	var ratios [len(measures)][2][]float64
	for i := range shuffled {
		exact, err := spectral.Eigh(shuffled[i])
		if err != nil {
			return err
		}
		labels, splitErr := fiedlernn.MedianSplit(shuffled[i], exact.Vector)
		cut, err := shuffled[i].Cut(labels)
		if err := errors.Join(splitErr, err); err != nil {
			return err
		}
		for numbering, g := range []*graph.Graph{shuffled[i], ordered[i]} {
			row, err := measure(ctx, network, g, reference{cut, exact.Value, peers.recursive[i], peers.kway[i]})
			if err != nil {
				return err
			}
			for m, ratio := range row {
				ratios[m][numbering] = append(ratios[m][numbering], ratio)
			}
		}
	}
	fmt.Println("| Graph network | Shuffled | Target | In order | Change (target: under 2%) |")
	fmt.Println("|---|--:|--:|--:|--:|")
	for m, about := range measures {
		mixed, plain := stat.GeometricMean(ratios[m][0], nil), stat.GeometricMean(ratios[m][1], nil)
		fmt.Printf("| %s | %.3f | %s | %.3f | %+.2f%% |\n", about.name, mixed, about.target, plain, 100*(mixed/plain-1))
	}
	fmt.Println()
	return nil
}

// measure returns one ratio for each of the measures.
func measure(ctx context.Context, network *neural.Network, g *graph.Graph, against reference) ([len(measures)]float64, error) {
	labels, err := network.Bisect(ctx, g)
	cut, cutErr := g.Cut(labels)
	even, evenErr := refine.FM(ctx, g, labels, refine.Options{Imbalance: against.recursive.imbalance(g, 0)})
	loose, looseErr := refine.FM(ctx, g, labels, refine.Options{Imbalance: against.kway.imbalance(g, 0.03)})
	x, estimateErr := network.Estimate(ctx, g)
	if err := errors.Join(err, cutErr, evenErr, looseErr, estimateErr); err != nil {
		return [len(measures)]float64{}, err
	}
	quotient := g.Laplacian().Rayleigh(x)
	return [...]float64{cut / against.cut, even.Cut / against.recursive.Cut, loose.Cut / against.kway.Cut, quotient / against.value}, nil
}

// imbalance is what METIS was allowed, or what it took if that was more.
func (o outcome) imbalance(g *graph.Graph, allowed float64) float64 {
	return max(allowed, float64(2*o.Heavier)/float64(g.NumVertices())-1)
}
