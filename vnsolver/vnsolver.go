// Package vnsolver decides whether a graph has a Hamiltonian cycle, exactly
// with [Solve] or from a picture as in "VN-Solver: Vision-based Neural Solver
// for Combinatorial Optimization over Graphs" (CIKM 2023).
//
// The paper's method has three steps. A [Layout] places the vertices, [Draw]
// turns them into pixels, and a classifier from the package learn reads the
// pixels. This package also holds the labelled sets that the classifiers are
// trained and tested on. It ignores edge and vertex weights throughout.
package vnsolver

import (
	"errors"
	"fmt"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// MaxVertices is the size of the largest graph that the package accepts.
const MaxVertices = 1000

// Each use of a seed has its own random stream.
const (
	streamLayout = iota + 1
	streamColors
	streamSplit
	streamGenerate
	streamRotate
)

func checkGraph(g *graph.Graph) error {
	if g == nil {
		return errors.New("the graph is nil")
	}
	if g.NumVertices() > MaxVertices {
		return fmt.Errorf("%d vertices: the limit is %d", g.NumVertices(), MaxVertices)
	}
	return nil
}
