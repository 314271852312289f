package train

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
)

// networkYardstick is a connected validation graph with its exact results.
type networkYardstick struct {
	graph      *graph.Graph
	cut, value float64
}

// networkYardsticks draws from a stream that no training seed shares.
func networkYardsticks(ctx context.Context, count int) ([]networkYardstick, error) {
	var yardsticks []networkYardstick
	for random := rand.New(rand.NewPCG(0, math.MaxUint64)); len(yardsticks) < count; {
		g, err := networkTrainingGraph(ctx, random)
		if err != nil {
			return nil, err
		}
		if !g.Connected() {
			continue
		}
		pairs, err := spectral.Solve(ctx, g, spectral.Options{RandomStart: true, Threads: 1})
		if err != nil {
			return nil, err
		}
		labels, err := fiedlernn.MedianSplit(g, pairs[0].Vector)
		if err != nil {
			return nil, err
		}
		cut, err := g.Cut(labels)
		if err != nil {
			return nil, err
		}
		yardsticks = append(yardsticks, networkYardstick{g, cut, pairs[0].Value})
	}
	return yardsticks, nil
}

// measureNetwork returns the geometric means of the cut over spectral
// bisection's, and of the Rayleigh quotient over λ₂.
func measureNetwork(ctx context.Context, network *neural.Network, yardsticks []networkYardstick) (cutRatio, rayleighRatio float64, err error) {
	for _, y := range yardsticks {
		labels, err := network.Bisect(ctx, y.graph)
		if err != nil {
			return 0, 0, err
		}
		cut, err := y.graph.Cut(labels)
		if err != nil {
			return 0, 0, err
		}
		x, err := network.Estimate(ctx, y.graph)
		if err != nil {
			return 0, 0, err
		}
		cutRatio += math.Log(cut / y.cut)
		rayleighRatio += math.Log(y.graph.Laplacian().Rayleigh(x) / y.value)
	}
	count := float64(len(yardsticks))
	return math.Exp(cutRatio / count), math.Exp(rayleighRatio / count), nil
}
