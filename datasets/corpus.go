// Package datasets builds the training corpus of "Neural Acceleration for Graph
// Partitioning": sparse matrices, reordered, filtered to one size and given
// their Fiedler vectors.
//
// [Load] does it all and caches the result. Its steps are [Open], [Select],
// [Shrink], [DropDisconnected], [DropDuplicates] and [AddTargets]; none changes
// its input. The matrices come from SuiteSparse, from a folder of the user's, or
// from seeded generators. Nothing here opens a connection.
package datasets

import (
	"fmt"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
)

// Sample is a matrix in one order, filtered to the corpus's size.
type Sample struct {
	// Name and Family are those of the [Matrix] that it was made from.
	Name, Family string
	Order        order.Method
	// Graph is unweighted, and connected in a finished corpus.
	Graph *graph.Graph
	// Fiedler has length 1, and its first entry that is not negligible is
	// positive. It is nil before [AddTargets].
	Fiedler []float64
}

// Corpus is a set of samples of one size.
type Corpus struct {
	// Name says what made the corpus. Show it beside every result.
	Name string
	// Hash is a SHA-256 digest of the samples, in hexadecimal.
	Hash    string
	Samples []Sample
	Counts  Counts

	source   string
	reserved []Sample
}

// with returns a corpus of c's origin with other samples.
func (c *Corpus) with(samples []Sample) *Corpus {
	other := *c
	other.Samples, other.Hash = samples, digest(samples)
	other.Name = fmt.Sprintf("%s corpus of %d graphs", c.source, len(samples))
	return &other
}

// String gives the corpus's name and the start of its hash.
func (c *Corpus) String() string { return fmt.Sprintf("%s (%.8s)", c.Name, c.Hash) }

// Counts tells what each step took in and dropped.
type Counts struct {
	Ignored   int // files that Open did not take for graphs
	Matrices  int // listed by Open
	WrongSize int // matrices dropped by Select as too small or too large
	InTable2  int // matrices dropped by Select as those of Table II
	Selected  int // matrices left

	Filtered     int // graphs made by Shrink, one per matrix and order
	Disconnected int // graphs dropped by DropDisconnected
	Duplicates   int // graphs dropped by DropDuplicates
}

// String tells the counts in a sentence.
func (c Counts) String() string {
	text := fmt.Sprintf("%d matrices, less %d too small or too large and %d of Table II, give %d filtered graphs; less %d disconnected and %d duplicates, %d remain",
		c.Matrices, c.WrongSize, c.InTable2, c.Filtered, c.Disconnected, c.Duplicates, c.Filtered-c.Disconnected-c.Duplicates)
	if c.Ignored > 0 {
		text += fmt.Sprintf("; %d other files were not taken for graphs", c.Ignored)
	}
	return text
}
