// Package vision is what the VN-Solver notebooks share: the data, trials through
// the run cache, and their tables and figures.
package vision

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fiedlernn/fiedlernn/notebooks/lab"
	"github.com/fiedlernn/fiedlernn/vnsolver"
	"github.com/fiedlernn/fiedlernn/vnsolver/learn"
)

// Sets holds the Small and the Large set by name.
type Sets map[string]*vnsolver.Dataset

// setNames lists the sets in the order of the tables.
var setNames = []string{vnsolver.Small, vnsolver.Large}

// Open returns the real sets if the data folder, FIEDLERNN_DATA, has a folder
// named hamiltonian, and otherwise generated ones.
func Open(ctx context.Context) (Sets, error) {
	data := os.Getenv("FIEDLERNN_DATA")
	folder := filepath.Join(data, "hamiltonian")
	if _, err := os.Stat(folder); data == "" || errors.Is(err, fs.ErrNotExist) {
		return Generate(ctx)
	}
	return eachSet(func(name string) (*vnsolver.Dataset, error) { return vnsolver.Load(folder, name) })
}

// Generate returns generated sets, whatever the data folder holds.
func Generate(ctx context.Context) (Sets, error) {
	count := lab.Pick(vnsolver.TestSize+100, 3000)
	return eachSet(func(name string) (*vnsolver.Dataset, error) { return vnsolver.Generate(ctx, name, count, 1) })
}

func eachSet(open func(name string) (*vnsolver.Dataset, error)) (Sets, error) {
	sets := Sets{}
	for _, name := range setNames {
		d, err := open(name)
		if err != nil {
			return nil, err
		}
		sets[name] = d
	}
	return sets, nil
}

// Preset returns the preset for the notebooks' size: [learn.Quick] as a rule,
// [learn.Long] for the long studies, and one that only runs every line when the
// notebooks are being checked.
func Preset() learn.Preset {
	check := learn.Quick()
	check.Name, check.Samples, check.Repeats = "check", []int{40}, 1
	check.ResNet.Epochs, check.ResNet.Style.Size, check.ResNet.ResNet = 2, 16, learn.ResNet{Blocks: []int{1}, Width: 8}
	check.Graphormer.Epochs, check.Graphormer.Graphormer = 2, learn.Graphormer{Layers: 1, Heads: 1, Width: 8}
	return lab.PickLong(check, learn.Quick(), learn.Long())
}
