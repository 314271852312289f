// Package coarsen shrinks a graph to a given number of vertices, by the two
// methods that "Neural Acceleration for Graph Partitioning" compares: its
// local-neighborhood filter and heavy-edge matching.
package coarsen

import (
	"errors"
	"fmt"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/hierarchy"
)

// Coarse is a small graph whose vertices stand for groups of vertices of a
// larger one.
type Coarse struct {
	Graph *graph.Graph
	// Map holds the coarse vertex of each vertex of the larger graph.
	Map []int
}

// Interpolate gives each vertex of the larger graph its group's label. There
// must be one label per coarse vertex.
func (c *Coarse) Interpolate(labels []int) ([]int, error) {
	if len(labels) != c.Graph.NumVertices() {
		return nil, fmt.Errorf("%d labels for a coarse graph of %d vertices", len(labels), c.Graph.NumVertices())
	}
	fine := make([]int, len(c.Map))
	for v, group := range c.Map {
		fine[v] = labels[group]
	}
	return fine, nil
}

func checkSize(g *graph.Graph, size int) error {
	if g == nil {
		return errors.New("the graph is nil")
	}
	if size < 1 || size > g.NumVertices() {
		return fmt.Errorf("cannot coarsen a graph of %d vertices to %d", g.NumVertices(), size)
	}
	return nil
}

func contract(g *csr.Graph[float64], groups []int32, count int) *csr.Graph[float64] {
	var contractor hierarchy.Contractor[float64]
	coarse := new(csr.Graph[float64])
	contractor.Contract(g, groups, count, coarse, 1)
	return coarse
}

func export(g *csr.Graph[float64], groups []int32) (*Coarse, error) {
	exported, err := g.Export()
	if err != nil {
		return nil, err
	}
	return &Coarse{Graph: exported, Map: csr.Convert[int](groups)}, nil
}
