package peer

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

// Partition is a peer's answer, with the time that it reports for partitioning
// alone, without reading and writing.
type Partition struct {
	Labels  []int
	Seconds float64
}

// RunGpmetis partitions g with METIS's command, which counts whole
// milliseconds. If that is not installed, the error wraps [exec.ErrNotFound].
func RunGpmetis(ctx context.Context, g *graph.Graph, k, seed int, flags ...string) (Partition, error) {
	return runPartitioner(ctx, g, "gpmetis", "Partitioning:", func(path string) ([]string, string) {
		return append(flags, "-seed="+strconv.Itoa(seed), path, strconv.Itoa(k)), path + ".part." + strconv.Itoa(k)
	})
}

// RunKaffpa is [RunGpmetis] for KaHIP's command with one of its presets.
func RunKaffpa(ctx context.Context, g *graph.Graph, k, seed int, preset string) (Partition, error) {
	return runPartitioner(ctx, g, "kaffpa", "time spent for partitioning", func(path string) ([]string, string) {
		labels := path + ".labels"
		return []string{path, "--k=" + strconv.Itoa(k), "--seed=" + strconv.Itoa(seed), "--preconfiguration=" + preset, "--output_filename=" + labels}, labels
	})
}

func runPartitioner(ctx context.Context, g *graph.Graph, name, timeLabel string, arguments func(path string) (args []string, labels string)) (p Partition, err error) {
	program, err := Find(name)
	if err != nil {
		return p, err
	}
	folder, err := os.MkdirTemp("", "fiedlernn-"+name)
	if err != nil {
		return p, err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "input.graph")
	if err := graphio.WriteFile(path, g); err != nil {
		return p, err
	}
	args, labels := arguments(path)
	output, err := exec.CommandContext(ctx, program, args...).CombinedOutput()
	if err != nil {
		return p, fmt.Errorf("%s: %w: %s", name, err, output)
	}
	if p.Seconds, err = Figure(string(output), timeLabel); err != nil {
		return p, err
	}
	p.Labels, err = graphio.ReadLabels(labels, g.NumVertices(), nil)
	return p, err
}

// Find returns the path of a peer's command: the system's, or else the one in
// the environment that FIEDLERNN_PEERS names.
func Find(name string) (string, error) {
	path, err := exec.LookPath(name)
	if prefix := os.Getenv("FIEDLERNN_PEERS"); err != nil && prefix != "" {
		if path, peersErr := exec.LookPath(filepath.Join(prefix, "bin", name)); peersErr == nil {
			return path, nil
		}
	}
	return path, err
}
