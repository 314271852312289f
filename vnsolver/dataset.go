package vnsolver

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"path/filepath"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

// The names of the paper's two sets.
const (
	// Small has graphs of up to 20 vertices.
	Small = "small"
	// Large has graphs of 21 to 50 vertices.
	Large = "large"
)

// The sources of a [Dataset].
const (
	Real      = "real"
	Generated = "generated"
)

// Example is a graph with its label.
type Example struct {
	Graph       *graph.Graph
	Hamiltonian bool
	// Origin is the graph's file and place in it, or its generator.
	Origin string
}

// Dataset is a set of labelled graphs.
type Dataset struct {
	// Name is [Small] or [Large], and Source is [Real] or [Generated].
	Name, Source string
	// Shuffled tells whether the vertex ids were permuted at random.
	Shuffled bool
	Examples []Example
}

// Load reads the set NAME from the graph6 files NAME_hamiltonian.g6 and
// NAME_non_hamiltonian.g6 in a folder. The error for a bad line has its number.
func Load(folder, name string) (*Dataset, error) {
	d := &Dataset{Name: name, Source: Real}
	for i, file := range []string{name + "_hamiltonian.g6", name + "_non_hamiltonian.g6"} {
		graphs, err := graphio.ReadAll(filepath.Join(folder, file))
		if err != nil {
			return nil, err
		}
		for index, g := range graphs {
			origin := fmt.Sprintf("%s, graph %d", file, index+1)
			if err := checkGraph(g); err != nil {
				return nil, fmt.Errorf("%s: %w", origin, err)
			}
			d.Examples = append(d.Examples, Example{g, i == 0, origin})
		}
	}
	return d, nil
}

// ShuffleIDs returns the same examples in the same order, with the vertices of
// each graph renumbered at random. It removes whatever the numbering gives away.
func (d *Dataset) ShuffleIDs(seed uint64) *Dataset {
	shuffled := &Dataset{d.Name, d.Source, true, make([]Example, len(d.Examples))}
	for i, example := range d.Examples {
		example.Graph, _ = example.Graph.Shuffle(seed<<32 + uint64(i))
		shuffled.Examples[i] = example
	}
	return shuffled
}

// Hash identifies the graphs, their order and their labels.
func (d *Dataset) Hash() string {
	hash := sha256.New()
	var buffer []byte
	for _, example := range d.Examples {
		buffer = fmt.Appendf(buffer[:0], "%t %d %d\n", example.Hamiltonian, example.Graph.NumVertices(), example.Graph.NumEdges())
		for edge := range example.Graph.Edges() {
			buffer = binary.LittleEndian.AppendUint32(buffer, uint32(edge.U<<16|edge.V))
		}
		hash.Write(buffer)
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
