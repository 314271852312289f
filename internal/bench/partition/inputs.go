package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

// input is a benchmark graph. Its weights, if it had any, are dropped.
type input struct {
	name    string
	graph   *graph.Graph
	social  bool
	heldOut bool
}

var socialNames = regexp.MustCompile(`^(ca-|loc-|soc-|cond-mat|email|facebook|hep-th|netscience|PGP)`)

// loadInputs returns the graphs of the data folder's bench/, of which every
// third took no part in tuning, or else generated ones.
func loadInputs() (source string, inputs []input, err error) {
	var paths []string
	if data := os.Getenv("FIEDLERNN_DATA"); data != "" {
		if paths, err = filepath.Glob(filepath.Join(data, "bench", "*")); err != nil {
			return "", nil, err
		}
	}
	for i, path := range paths {
		g, err := graphio.ReadFile(path)
		if err != nil {
			return "", nil, err
		}
		name := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(path), ".gz"), ".graph")
		inputs = append(inputs, input{name, g.Pattern(), socialNames.MatchString(name), i%3 == 2})
	}
	if len(inputs) > 0 {
		return "graphs of the data folder", inputs, nil
	}
	for _, family := range generate.Families() {
		social := family == generate.PowerLaw || family == generate.Community
		inputs = append(inputs, input{family.String(), family.Graph(50_000, 1).Pattern(), social, true})
	}
	return "generated graphs", inputs, nil
}
