package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

// shape makes a graph of about so many edges.
type shape func(edges int) *graph.Graph

func mesh(edges int) *graph.Graph { return generate.Mesh2D.Graph(edges/3, 1) }

func shuffled(edges int) *graph.Graph {
	g, _ := generate.PowerLaw.Graph(edges/4, 1).Shuffle(1)
	return g
}

func star(edges int) *graph.Graph  { return generate.Star(edges + 1) }
func path(edges int) *graph.Graph  { return generate.Path(edges + 1) }
func dense(edges int) *graph.Graph { return generate.Complete(int(math.Sqrt(float64(2 * edges)))) }

func triangles(edges int) *graph.Graph {
	return generate.Union(slices.Repeat([]*graph.Graph{generate.Cycle(3)}, edges/3)...)
}

// writer spells a graph out. It need not check errors: see atomicfile.Write.
type writer func(w io.Writer, g *graph.Graph) error

func as(format graphio.Format) writer {
	return func(w io.Writer, g *graph.Graph) error { return graphio.Write(w, g, format) }
}

// realMatrix writes both triangles with values of 17 digits, by columns or, if
// scrambled, in no order.
func realMatrix(scrambled bool) writer {
	return func(w io.Writer, g *graph.Graph) error {
		random, n := rand.New(rand.NewPCG(1, 1)), g.NumVertices()
		var entries [][2]int32
		for v := range n {
			for _, u := range g.Neighbors(v) {
				entries = append(entries, [2]int32{u + 1, int32(v + 1)})
			}
		}
		if scrambled {
			random.Shuffle(len(entries), func(i, j int) { entries[i], entries[j] = entries[j], entries[i] })
		}
		fmt.Fprintf(w, "%%%%MatrixMarket matrix coordinate real general\n%d %d %d\n", n, n, len(entries))
		for _, entry := range entries {
			fmt.Fprintf(w, "%d %d %.16e\n", entry[0], entry[1], random.NormFloat64())
		}
		return nil
	}
}

func arrayMatrix(w io.Writer, g *graph.Graph) error {
	n := g.NumVertices()
	fmt.Fprintf(w, "%%%%MatrixMarket matrix array real symmetric\n%d %d\n", n, n)
	for i := range n * (n + 1) / 2 {
		fmt.Fprintf(w, "%.6f\n", 1.5+math.Sin(float64(i)))
	}
	return nil
}

func weightedMETIS(w io.Writer, g *graph.Graph) error {
	edges := slices.Collect(g.Edges())
	for i := range edges {
		edges[i].Weight = float64(1 + i%97)
	}
	weighted, err := graph.FromWeightedEdges(g.NumVertices(), edges)
	if err != nil {
		return err
	}
	return graphio.Write(w, weighted, graphio.METIS)
}

// table writes a header and a row per edge. The row's format gets the two ends,
// counted from 1 and multiplied by spread.
func table(header, row string, spread int) writer {
	return func(w io.Writer, g *graph.Graph) error {
		fmt.Fprint(w, header)
		for edge := range g.Edges() {
			fmt.Fprintf(w, row, (edge.U+1)*spread, (edge.V+1)*spread)
		}
		return nil
	}
}

func dimacs(w io.Writer, g *graph.Graph) error {
	return table(fmt.Sprintf("p edge %d %d\n", g.NumVertices(), g.NumEdges()), "e %d %d\n", 1)(w, g)
}

// manyGraphs writes small graphs with as many edges in all as g.
func manyGraphs(w io.Writer, g *graph.Graph) error {
	const vertices, edges = 20, 50
	for seed := range g.NumEdges() / edges {
		if err := graphio.Write(w, generate.Random(vertices, edges, uint64(seed)), graphio.Graph6); err != nil {
			return err
		}
	}
	return nil
}
