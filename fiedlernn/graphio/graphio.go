// Package graphio reads and writes graph files.
package graphio

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
)

func readLines(path string) ([]string, error) {
	data, err := os.ReadFile(path)
	if err == nil && bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		var z io.Reader
		if z, err = gzip.NewReader(bytes.NewReader(data)); err == nil {
			data, err = io.ReadAll(z)
		}
	}
	return strings.Split(string(data), "\n"), err
}

// ReadFile reads a Matrix Market or METIS file, plain or gzipped.
func ReadFile(path string) (*graph.Graph, error) {
	lines, err := readLines(path)
	if err != nil {
		return nil, err
	}
	matrix := strings.Contains(lines[0], "MatrixMarket")
	var header []float64
	var arcs graph.Arcs
	var vertex int32
	for i, line := range lines {
		if strings.HasPrefix(line, "%") {
			continue
		}
		var row []float64
		for field := range strings.FieldsSeq(line) {
			x, err := strconv.ParseFloat(field, 64)
			if err != nil {
				return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
			}
			row = append(row, x)
		}
		switch {
		case header == nil:
			header = row
			if !matrix && len(row) > 2 && row[2] != 0 {
				return nil, fmt.Errorf("%s: weights are not supported", path)
			}
		case !matrix:
			for _, v := range row {
				arcs.From, arcs.To = append(arcs.From, vertex), append(arcs.To, int32(v)-1)
			}
			vertex++
		case len(row) == 2 || len(row) > 2 && row[2] != 0:
			arcs.From, arcs.To = append(arcs.From, int32(row[0])-1), append(arcs.To, int32(row[1])-1)
		}
	}
	if header == nil {
		return nil, fmt.Errorf("%s: the file is empty", path)
	}
	g, _, err := graph.FromArcs(int(header[0]), arcs)
	return g, err
}

// WriteFile writes the pattern of g as Matrix Market if path ends in .mtx, and
// else as METIS.
func WriteFile(path string, g *graph.Graph) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		n := g.NumVertices()
		if strings.HasSuffix(path, ".mtx") {
			fmt.Fprintf(w, "%%%%MatrixMarket matrix coordinate pattern symmetric\n%d %d %d\n", n, n, g.NumEdges())
			for edge := range g.Edges() {
				fmt.Fprintln(w, edge.V+1, edge.U+1)
			}
			return nil
		}
		fmt.Fprintln(w, n, g.NumEdges())
		for v := range n {
			for _, u := range g.Neighbors(v) {
				fmt.Fprint(w, u+1, " ")
			}
			fmt.Fprintln(w)
		}
		return nil
	})
}

// ReadAll reads every graph of a graph6 file.
func ReadAll(path string) ([]*graph.Graph, error) {
	lines, err := readLines(path)
	if err != nil {
		return nil, err
	}
	var graphs []*graph.Graph
	for i, line := range lines {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		n := int(line[0]) - 63
		if n < 0 || n > 62 || len(line) != 1+(n*(n-1)/2+5)/6 {
			return nil, fmt.Errorf("%s:%d: not a graph6 line", path, i+1)
		}
		var edges [][2]int
		for v, bit := 1, 0; v < n; v++ {
			for u := 0; u < v; u, bit = u+1, bit+1 {
				if (line[1+bit/6]-63)>>(5-bit%6)&1 != 0 {
					edges = append(edges, [2]int{u, v})
				}
			}
		}
		g, err := graph.FromEdges(n, edges)
		if err != nil {
			return nil, err
		}
		graphs = append(graphs, g)
	}
	return graphs, nil
}
