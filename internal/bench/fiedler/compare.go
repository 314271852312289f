package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
	"github.com/fiedlernn/fiedlernn/internal/peer"
)

//go:embed scipy_peers.py
var script string

func compare(ctx context.Context, paths []string, limit time.Duration) error {
	python, err := peer.Start(ctx, script)
	if err != nil {
		return err
	}
	defer python.Close()
	fmt.Println("| Graph | Vertices | λ₂ | Iterations | Ours, ms | One thread, ms | Without the network, ms | LOBPCG, ms | eigsh, ms | Speed |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|")
	var speeds, serialSpeeds []float64
	for _, path := range paths {
		g, err := graphio.ReadFile(path)
		if err != nil {
			return err
		}
		if g = g.Pattern(); !g.Connected() {
			continue
		}
		ours, err := solve(ctx, g, spectral.Options{})
		serial, serialErr := solve(ctx, g, spectral.Options{Threads: 1})
		random, randomErr := solve(ctx, g, spectral.Options{RandomStart: true})
		if err := errors.Join(err, serialErr, randomErr); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		cells, fastest, err := race(python, g, ours, limit.Seconds())
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		speeds, serialSpeeds = append(speeds, fastest/ours.Seconds), append(serialSpeeds, fastest/serial.Seconds)
		name, _, _ := strings.Cut(filepath.Base(path), ".graph")
		fmt.Printf("| %s | %d | %.4g | %d | %.1f | %.1f | %.1f | %s | %.1fx |\n",
			name, g.NumVertices(), ours.Value, ours.iterations, 1e3*ours.Seconds, 1e3*serial.Seconds, 1e3*random.Seconds, strings.Join(cells, " | "), fastest/ours.Seconds)
	}
	if len(speeds) == 0 {
		return errors.New("no connected graph to compare on: set FIEDLERNN_DATA or name files")
	}
	fmt.Printf("\nAgainst the faster peer on each graph: %.2fx in the geometric mean (target 3x) and %.2fx at worst (target 1x).\n", stat.GeometricMean(speeds, nil), slices.Min(speeds))
	fmt.Printf("On one thread: %.2fx and %.2fx. A peer marked > was stopped, and counts with the time shown.\n\n", stat.GeometricMean(serialSpeeds, nil), slices.Min(serialSpeeds))
	return nil
}

// race runs the peers in turn. Only the faster counts, so the second is stopped
// once it has clearly lost. A wrong answer counts with its time too, which can
// only favor the peers.
func race(python *peer.Python, g *graph.Graph, ours run, limit float64) (cells []string, fastest float64, err error) {
	fastest = math.Inf(1)
	for _, method := range []string{"lobpcg", "eigsh"} {
		var theirs *run
		if err := python.Call(&theirs, "fiedler", g, method, ours.Value, tolerance, limit); err != nil {
			return nil, 0, err
		}
		if theirs == nil {
			cells, fastest = append(cells, fmt.Sprintf(">%.0f", 1e3*limit)), min(fastest, limit)
			continue
		}
		cell := fmt.Sprintf("%.1f", 1e3*theirs.Seconds)
		switch {
		case theirs.Value < (1-tolerance)*ours.Value:
			return nil, 0, fmt.Errorf("%s found the eigenvalue %g below our %g", method, theirs.Value, ours.Value)
		case theirs.Value > (1+tolerance)*ours.Value || theirs.Residual > 2*tolerance*ours.Value:
			cell += " (not converged)"
		}
		cells, fastest = append(cells, cell), min(fastest, theirs.Seconds)
		limit = min(limit, 1.1*fastest+0.1)
	}
	return cells, fastest, nil
}
