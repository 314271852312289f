// Package datasets builds the training corpus of the neural acceleration paper:
// sparse matrices, reordered, filtered to one size and given their Fiedler
// vectors.
package datasets

import (
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
)

// Sample is a matrix in one order, filtered to the corpus's size.
type Sample struct {
	// Name and Family are those of the [Matrix] that it was made from.
	Name, Family string
	Order        order.Method
	// Graph is connected and unweighted.
	Graph *graph.Graph
	// Fiedler has length 1, and its first entry that is not negligible is
	// positive.
	Fiedler []float64
}

// Corpus is a set of distinct samples of one size.
type Corpus struct {
	// Name says what made the corpus. Show it beside every result.
	Name string
	// Hash identifies the samples.
	Hash    string
	Samples []Sample
}

// Split divides a corpus in three.
type Split struct {
	// Name says which corpus was split, and how.
	Name string
	// Hash identifies the samples of each part.
	Hash                    string
	Train, Validation, Test []Sample
}
