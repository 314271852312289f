package graphio_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

// TestRealFiles reads files as their authors saved them, by name and then from
// their contents alone, and compares the counts that SciPy and NetworkX found.
func TestRealFiles(t *testing.T) {
	folder := filepath.Join(os.Getenv("FIEDLERNN_DATA"), "formats")
	table, err := os.ReadFile(filepath.Join(folder, "expected.tsv"))
	if errors.Is(err, os.ErrNotExist) {
		t.Skip("FIEDLERNN_DATA names no folder with formats/expected.tsv")
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		text, err := os.ReadFile(filepath.Join(folder, fields[0]))
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{fields[0], "standard input"} {
			var vertices, edges int
			count := func(g *graph.Graph) { vertices, edges = vertices+g.NumVertices(), edges+g.NumEdges() }
			_, err := readCase{name: name, text: string(text), options: graphio.Options{Visit: count}}.read(t)
			got := fmt.Sprint(vertices, edges)
			if err != nil && strings.Contains(err.Error(), "rectangular") {
				got, err = "NA NA", nil
			}
			if want := fields[1] + " " + fields[2]; err != nil || got != want {
				t.Errorf("%s as %s: got %s and the error %v, want %s", fields[0], name, got, err, want)
			}
		}
	}
}
