package paper

import (
	"context"
	"errors"
	"fmt"
	"os/exec"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/peer"
)

// Metis is METIS: gpmetis with its defaults, which allow 3% imbalance. Without
// gpmetis it gives [ErrNotMeasured].
func Metis() Method {
	return Method{nameMetis, func(ctx context.Context, s datasets.Sample) ([]int, error) {
		bisection, err := gpmetis(ctx, s.Graph, 1)
		return bisection.Labels, err
	}}
}

// MetisTimer reads the partitioning time that gpmetis reports, which leaves out
// its start and its files. That clock counts milliseconds, so gpmetis is asked
// for many bisections of the graph, and the time is their mean.
func MetisTimer() Timer {
	const tries = 50
	return Timer{nameMetis, func(ctx context.Context, g *graph.Graph) (float64, error) {
		bisection, err := gpmetis(ctx, g, tries)
		return bisection.Seconds / tries, err
	}}
}

func gpmetis(ctx context.Context, g *graph.Graph, tries int) (peer.Partition, error) {
	bisection, err := peer.RunGpmetis(ctx, g, 2, 1, fmt.Sprint("-ncuts=", tries))
	if errors.Is(err, exec.ErrNotFound) {
		err = fmt.Errorf("%w: put gpmetis on the PATH (the package metis of Debian or conda-forge)", ErrNotMeasured)
	}
	return bisection, err
}
