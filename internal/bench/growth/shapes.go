package main

import (
	"math"
	"slices"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// shape makes a graph of about so many edges.
type shape struct {
	name string
	make func(edges int) *graph.Graph
}

// seed is used by no other suite and by no tuning.
const seed = 2027

// probe is the size at which a family shows its density.
const probe = 20_000

func shapes() []shape {
	all := []shape{
		{"star", generate.Star},
		{"path", generate.Path},
		{"components", func(edges int) *graph.Graph {
			return generate.Union(slices.Repeat([]*graph.Graph{generate.Cycle(10)}, edges/10)...)
		}},
		{"dense", func(edges int) *graph.Graph { return generate.Complete(int(math.Sqrt(float64(2 * edges)))) }},
	}
	for _, family := range []generate.Family{generate.Mesh2D, generate.Mesh3D, generate.Road, generate.PowerLaw, generate.Community} {
		all = append(all, shape{family.String(), func(edges int) *graph.Graph {
			return family.Graph(edges*probe/family.Graph(probe, seed).NumEdges(), seed)
		}})
	}
	return all
}
