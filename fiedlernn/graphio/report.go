package graphio

import (
	"fmt"
	"strings"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// Report says what became of a file's entries on their way into a graph.
type Report struct {
	// Weights says in words where the edge weights came from.
	Weights string `json:"weights"`
	// Merged counts the entries that repeated an edge, in either direction.
	Merged int `json:"merged"`
	// Loops counts the entries dropped for joining a vertex to itself, which
	// in a matrix are those on the diagonal.
	Loops int `json:"dropped_loops"`
	// Zeros counts the entries dropped for having the value 0.
	Zeros int `json:"dropped_zeros"`
	// Skipped lists the lines taken for a title or a row of column names.
	Skipped []int `json:"skipped_lines,omitempty"`
	// Warning points at vertex names that may be mistakes, if there are any.
	Warning string `json:"warning,omitempty"`
}

const (
	weightsNone    = "none in the file"
	weightsIgnored = "ignored"
	weightsUsed    = "from the file"
)

// weightsNote describes weights that the file has or lacks.
func weightsNote(present bool, options Options) string {
	switch {
	case !present:
		return weightsNone
	case options.Unweighted:
		return weightsIgnored
	}
	return weightsUsed
}

func newReport(weights string, cleanup graph.Cleanup) Report {
	return Report{Weights: weights, Merged: cleanup.Merged, Loops: cleanup.Loops, Zeros: cleanup.Zeros}
}

// String gives the report in one line.
func (r Report) String() string {
	parts := []string{"edge weights: " + r.Weights}
	for _, item := range []struct {
		what  string
		count int
	}{{"repeats merged", r.Merged}, {"loops dropped", r.Loops}, {"zeros dropped", r.Zeros}} {
		if item.count > 0 {
			parts = append(parts, fmt.Sprintf("%s: %d", item.what, item.count))
		}
	}
	if len(r.Skipped) > 0 {
		parts = append(parts, "title or header lines skipped: "+strings.Trim(fmt.Sprint(r.Skipped), "[]"))
	}
	if r.Warning != "" {
		parts = append(parts, "warning: "+r.Warning)
	}
	return strings.Join(parts, "; ")
}
