package datasets

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/internal/suitesparse"
)

// listFolder tells a data folder from a user's by its SuiteSparse subfolder.
func listFolder(ctx context.Context, folder string) (Collection, error) {
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return Collection{}, err
	}
	if isFolder(filepath.Join(folder, suitesparse.CorpusFolder)) {
		return listSuiteSparse(ctx, folder)
	}
	c, err := listGraphs(ctx, folder)
	c.Name = "folder " + filepath.Base(absolute)
	return c, err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func listSuiteSparse(ctx context.Context, folder string) (Collection, error) {
	index, err := readIndex(filepath.Join(folder, suitesparse.IndexFile))
	if err != nil {
		return Collection{}, err
	}
	c, err := listGraphs(ctx, filepath.Join(folder, suitesparse.CorpusFolder))
	if err != nil {
		return Collection{}, err
	}
	c.Name, c.papersSizes = "SuiteSparse", true
	for i, m := range c.Matrices {
		if entry, ok := index[m.Name]; ok {
			c.Matrices[i].Family, c.Matrices[i].Kind = entry.Group, entry.Kind
		}
	}
	table, err := listTable2(ctx, folder)
	c.reserved = table.Matrices
	return c, err
}

// readIndex returns the collection's entries by their stems, and by their names
// where those are no other's stem.
func readIndex(path string) (map[string]suitesparse.Entry, error) {
	entries, err := suitesparse.ReadIndex(path)
	if err != nil {
		return nil, fmt.Errorf("the index that gives each matrix its family: %w", err)
	}
	index := make(map[string]suitesparse.Entry, len(entries))
	for _, entry := range entries {
		if _, taken := index[entry.Name]; !taken {
			index[entry.Name] = entry
		}
		index[entry.Stem] = entry
	}
	return index, nil
}

// listGraphs lists the graph files in and below a folder, hidden ones aside.
func listGraphs(ctx context.Context, folder string) (Collection, error) {
	if !isFolder(folder) {
		return Collection{}, fmt.Errorf("there is no folder %s", folder)
	}
	var c Collection
	named := map[string]bool{}
	err := fs.WalkDir(os.DirFS(folder), ".", func(file string, entry fs.DirEntry, err error) error {
		hidden := file != "." && strings.HasPrefix(path.Base(file), ".")
		switch {
		case err != nil || ctx.Err() != nil:
			return errors.Join(err, ctx.Err())
		case hidden && entry.IsDir():
			return fs.SkipDir
		case hidden || entry.IsDir():
			return nil
		}
		name, ok := graphName(file)
		if !ok {
			c.Ignored = append(c.Ignored, file)
			return nil
		}
		if named[name] {
			name = file
		}
		named[name] = true
		family, _, _ := strings.Cut(name, "/")
		c.Matrices = append(c.Matrices, Matrix{Name: name, Family: family, path: filepath.Join(folder, filepath.FromSlash(file))})
		return nil
	})
	if err != nil {
		return Collection{}, fmt.Errorf("listing %s: %w", folder, err)
	}
	return c, nil
}

// graphName returns a file's path without its extensions, and whether the name
// is that of a graph file.
func graphName(file string) (string, bool) {
	file = strings.TrimSuffix(file, ".gz")
	base, extension := strings.ToLower(path.Base(file)), path.Ext(file)
	switch {
	case strings.HasPrefix(base, "readme"), strings.HasPrefix(base, "license"), base == suitesparse.IndexFile:
		return "", false
	case graphio.FormatOf(file) != "" || strings.EqualFold(extension, ".txt"):
		return strings.TrimSuffix(file, extension), true
	}
	return file, strings.HasPrefix(base, "out.") // as KONECT names its files
}
