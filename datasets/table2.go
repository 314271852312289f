package datasets

import (
	"context"
	"path"
	"path/filepath"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/suitesparse"
)

// Table2 reads the matrices of the paper's Table II, in its sequence. Where the
// options name no folder that holds any of them, it generates stand-ins of the
// same sizes, and the collection's name and each matrix's kind say so.
func Table2(ctx context.Context, options Options) (Collection, error) {
	options, err := options.resolve()
	if err != nil {
		return Collection{}, err
	}
	var c Collection
	if options.Folder != "" {
		if c, err = listTable2(ctx, options.Folder); err != nil {
			return Collection{}, err
		}
	}
	if len(c.Matrices) == 0 {
		c = standIns(options.Seed)
	}
	err = forEach(ctx, options, len(c.Matrices), func(ctx context.Context, i int) (err error) {
		c.Matrices[i].Graph, err = c.Matrices[i].Read(ctx)
		return err
	})
	return c, err
}

func listTable2(ctx context.Context, folder string) (Collection, error) {
	table := Collection{Name: "SuiteSparse"}
	if isFolder(folder) && !isFolder(filepath.Join(folder, suitesparse.Table2Folder)) {
		return table, nil
	}
	files, err := listGraphs(ctx, filepath.Join(folder, suitesparse.Table2Folder))
	for _, row := range suitesparse.Table2 {
		at := slices.IndexFunc(files.Matrices, func(m Matrix) bool { return m.Name == row.Name })
		if at < 0 {
			table.Missing = append(table.Missing, row.Name)
			continue
		}
		table.Matrices = append(table.Matrices, Matrix{Name: row.Name, Family: row.Group, Kind: row.Kind, path: files.Matrices[at].path})
	}
	return table, err
}

// inTable2 recognizes a matrix of Table II by its name or by its published
// figures, and so also a renamed or renumbered copy with no original at hand.
func inTable2(name string, g *graph.Graph) bool {
	profile := suitesparse.ProfileOf(g)
	return slices.ContainsFunc(suitesparse.Table2, func(row suitesparse.Published) bool {
		return row.Name == path.Base(name) || row.Profile == profile
	})
}
