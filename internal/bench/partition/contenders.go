package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"strconv"

	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/internal/peer"
)

// trial is one graph, which is also on disk at path, with a k and a seed.
type trial struct {
	graph   *graph.Graph
	path    string
	k, seed int
}

type result struct{ Cut, Seconds float64 }

type runner func(ctx context.Context, t trial) (result, error)

// A contender is compared with METIS k-way on the same trials.
type contender struct {
	name     string
	run      runner
	shuffled bool // whether both get the graph with shuffled ids
	seeds    int
	// targets holds the most cut and the least speed that we aim for, by k.
	targets map[int][2]float64
}

const metisScript = `
def run(graph, k, seed, recursive):
    cut, seconds, _ = metis(graph, k, seed, recursive, None if recursive else 30)
    return {"Cut": cut, "Seconds": seconds}
`

func metis(python *peer.Python, recursive bool) runner {
	return func(_ context.Context, t trial) (r result, err error) {
		return r, python.Call(&r, "run", t.graph, t.k, t.seed, recursive)
	}
}

// command runs our command, so that every call is a process's first, and
// recounts the partition that it writes.
func command(binary string, flags ...string) runner {
	return func(ctx context.Context, t trial) (r result, err error) {
		args := append([]string{"partition", t.path, strconv.Itoa(t.k), "--json", "--seed", strconv.Itoa(t.seed), "-o", t.path + ".labels"}, flags...)
		output, err := exec.CommandContext(ctx, binary, args...).Output()
		if err != nil {
			return r, err
		}
		if err := json.Unmarshal(output, &r); err != nil {
			return r, err
		}
		labels, err := graphio.ReadLabels(t.path+".labels", t.graph.NumVertices(), nil)
		if err != nil {
			return r, err
		}
		quality, err := t.graph.Evaluate(labels, t.k, nil)
		if err == nil && (quality.Cut != r.Cut || quality.Imbalance > fiedlernn.DefaultImbalance) {
			err = fmt.Errorf("reported the cut %v, but the labels give %+v", r.Cut, quality)
		}
		return r, err
	}
}

func kahip(preset string) runner {
	return func(ctx context.Context, t trial) (result, error) {
		p, err := peer.RunKaffpa(ctx, t.graph, t.k, t.seed, preset)
		if err != nil {
			return result{}, err
		}
		cut, err := t.graph.Cut(p.Labels)
		return result{cut, p.Seconds}, err
	}
}

func contenders(python *peer.Python, ours, oursWithoutSIMD string) []contender {
	return []contender{
		{name: "Default", run: command(ours), seeds: 3, targets: map[int][2]float64{2: {0.95, 2}, 8: {0.96, 2}, 64: {0.98, 2}}},
		{name: "Strong", run: command(ours, "--effort", "strong"), seeds: 3, targets: map[int][2]float64{2: {0.88, 0.45}, 8: {0.91, 0.4}, 64: {0.95, 0.35}}},
		{name: "Default, one thread", run: command(ours, "--threads", "1"), seeds: 1},
		{name: "Default, shuffled ids", run: command(ours), shuffled: true, seeds: 1},
		{name: "Default, no SIMD", run: command(oursWithoutSIMD), seeds: 1},
		{name: "METIS recursive", run: metis(python, true), seeds: 1},
		{name: "KaHIP fast", run: kahip("fast"), seeds: 1},
	}
}
