package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/internal/peer"
)

//go:embed peers.py
var script string

// Each method passes over all graphs in turn, so that none meets a graph that
// the branch predictor has just seen. A graph counts with its best time.
const passes = 3

type outcome struct {
	Cut, Seconds float64
	// Heavier is the size of the larger side.
	Heavier int
}

// timings holds one outcome per graph and method.
type timings struct{ ours, recursive, kway, eigh []outcome }

func race(ctx context.Context, network *neural.Network, graphs []*graph.Graph) (*timings, error) {
	python, err := peer.Start(ctx, script, "OPENBLAS_NUM_THREADS=1")
	if err != nil {
		return nil, err
	}
	defer python.Close()
	for _, g := range graphs {
		if err := python.Call(new(any), "keep", g); err != nil {
			return nil, err
		}
	}
	var best timings
	for range passes {
		t := timings{ours: make([]outcome, len(graphs))}
		for i, g := range graphs {
			start := time.Now()
			if _, err := network.Bisect(ctx, g); err != nil {
				return nil, err
			}
			t.ours[i].Seconds = time.Since(start).Seconds()
		}
		err := errors.Join(python.Call(&t.recursive, "bisect_all", true), python.Call(&t.kway, "bisect_all", false), python.Call(&t.eigh, "eigh_all"))
		if err != nil {
			return nil, err
		}
		best = timings{faster(best.ours, t.ours), faster(best.recursive, t.recursive), faster(best.kway, t.kway), faster(best.eigh, t.eigh)}
	}
	return &best, nil
}

func faster(earlier, latest []outcome) []outcome {
	for i := range earlier {
		latest[i].Seconds = min(latest[i].Seconds, earlier[i].Seconds)
	}
	return latest
}

func microseconds(outcomes []outcome) float64 {
	var times []float64
	for _, o := range outcomes {
		times = append(times, 1e6*o.Seconds)
	}
	return stat.GeometricMean(times, nil)
}

func (t *timings) report() {
	ours := microseconds(t.ours)
	fmt.Println("| From graph to labels, one thread | µs | Our speed | Target |")
	fmt.Println("|---|--:|--:|--:|")
	fmt.Printf("| Graph network, without FM | %.1f | | |\n", ours)
	row := func(name string, outcomes []outcome, target string) {
		fmt.Printf("| %s | %.1f | %.2fx | %s |\n", name, microseconds(outcomes), microseconds(outcomes)/ours, target)
	}
	row("METIS recursive", t.recursive, "2x")
	row("METIS k-way", t.kway, "2x")
	row("NumPy eigh", t.eigh, "20x")
	fmt.Println()
}
