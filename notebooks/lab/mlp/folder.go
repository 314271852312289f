package mlp

import (
	"context"
	"errors"
	"os"
	"path"
	"path/filepath"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/internal/cache"
	"github.com/fiedlernn/fiedlernn/notebooks/lab"
)

// ExampleFolder returns a folder of Matrix Market files that stands in for a
// user's: matrices from the largest family of the corpus. It lies in the cache.
func ExampleFolder(ctx context.Context) (string, error) {
	all, err := datasets.Open(ctx, datasets.Options{})
	if err != nil {
		return "", err
	}
	family := largestFamily(all.Matrices)
	if len(family) == 0 {
		return "", errors.New("the data folder holds no matrix")
	}
	family = family[:min(len(family), lab.Pick(8, 100))]
	var names []string
	for _, m := range family {
		names = append(names, m.Name)
	}
	key, err := cache.Key(names, os.Getenv(datasets.FolderEnv), cache.Version("datasets"))
	if err != nil {
		return "", err
	}
	parent, err := cache.Dir(filepath.Join("examples", key[:24]))
	if err != nil {
		return "", err
	}
	// The folder's name becomes that of the corpus.
	folder := filepath.Join(parent, all.Name+" "+family[0].Family)
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return "", err
	}
	for _, m := range family {
		if err := writeOnce(ctx, filepath.Join(folder, path.Base(m.Name)+".mtx"), m); err != nil {
			return "", err
		}
	}
	return folder, nil
}

func largestFamily(matrices []datasets.Matrix) (largest []datasets.Matrix) {
	families := map[string][]datasets.Matrix{}
	for _, m := range matrices {
		if families[m.Family] = append(families[m.Family], m); len(families[m.Family]) > len(largest) {
			largest = families[m.Family]
		}
	}
	return largest
}

func writeOnce(ctx context.Context, file string, m datasets.Matrix) error {
	if _, err := os.Stat(file); err == nil {
		return nil
	}
	g, err := m.Read(ctx)
	if err != nil {
		return err
	}
	return graphio.WriteFile(file, g)
}
