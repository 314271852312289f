package datasets

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

// Matrix is a graph at its own size.
type Matrix struct {
	Name string
	// Family groups related matrices: a SuiteSparse group, a generator, or a
	// subfolder of the user's. A matrix without one is a family of its own.
	Family string
	// Kind describes the problem that it comes from, if that is known.
	Kind string
	// Graph is nil while the matrix is only listed. See [Matrix.Read].
	Graph *graph.Graph

	path string
	draw func(context.Context) (*graph.Graph, error)
}

// Read returns the matrix's Graph if it is set, and else reads or generates it.
func (m Matrix) Read(ctx context.Context) (*graph.Graph, error) {
	switch {
	case m.Graph != nil:
		return m.Graph, nil
	case m.draw != nil:
		return m.draw(ctx)
	case m.path == "":
		return nil, fmt.Errorf("matrix %q has no graph", m.Name)
	}
	file, err := graphio.Load(ctx, m.path, graphio.Options{})
	if err != nil {
		return nil, err
	}
	return file.Graph, nil
}

// Collection is a list of matrices to build a corpus from.
type Collection struct {
	// Name says where the matrices come from.
	Name     string
	Matrices []Matrix
	// Missing names the matrices of Table II that [Table2] did not find.
	Missing []string
	// Ignored names the files that [Open] did not take for graphs.
	Ignored []string

	// papersSizes limits the matrices to the sizes that the paper selects.
	papersSizes bool
	// reserved holds Table II's matrices, whose filtered graphs no sample may equal.
	reserved []Matrix
	counts   Counts
}

// Open lists the matrices that the options name, without reading them.
func Open(ctx context.Context, options Options) (Collection, error) {
	options, err := options.resolve()
	if err != nil {
		return Collection{}, err
	}
	c := generated(options.Seed)
	if options.Folder != "" {
		if c, err = listFolder(ctx, options.Folder); err != nil {
			return Collection{}, err
		}
	}
	if options.Limit > 0 {
		c.Matrices = spread(c.Matrices, options.Limit)
	}
	return c, nil
}

// spread takes a matrix of each family in turn until it has enough.
func spread(matrices []Matrix, limit int) []Matrix {
	matrices = slices.Clone(matrices)
	shuffle(matrices, 0, func(m Matrix) string { return m.Name })
	turn, taken := map[string]int{}, map[string]int{}
	for _, m := range matrices {
		turn[m.Name] = taken[m.Family]
		taken[m.Family]++
	}
	slices.SortStableFunc(matrices, func(a, b Matrix) int { return cmp.Compare(turn[a.Name], turn[b.Name]) })
	return matrices[:min(limit, len(matrices))]
}
