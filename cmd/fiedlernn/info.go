package main

import (
	"context"

	"github.com/urfave/cli/v3"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

func (s *session) infoCommand() *cli.Command {
	return &cli.Command{
		Name:      "info",
		ArgsUsage: "GRAPH",
		Usage:     "Count a graph's vertices, edges and components",
		Description: `Count a graph's vertices, edges and components, and say what was merged or
dropped in reading it. For a file of many graphs the counts are totals.

Examples:
  fiedlernn info mesh.mtx
  fiedlernn info --json --index 3 cubic.g6
  cut -f 1,2 links.tsv | fiedlernn info -`,
		Action: s.info,
	}
}

func (s *session) info(ctx context.Context, command *cli.Command) error {
	path := command.Args().First()
	if err := s.checkPaths(path); err != nil {
		return err
	}
	var total census
	if s.read.Index == nil {
		s.read.Visit = total.add
	}
	file, err := s.readGraph(ctx, path)
	if err != nil {
		return err
	}
	if s.read.Index != nil {
		total.add(file.Graph)
	}
	var r report
	if file.Count > 1 {
		r.add("graphs", file.Count)
	}
	r.add("vertices", total.vertices)
	r.add("edges", total.edges)
	r.add("components", total.components)
	r.add("isolated_vertices", total.isolated)
	r.add("max_degree", total.maxDegree)
	r.addWeights(file.Graph)
	r.addSource(file)
	return s.deliverReport(r)
}

// census adds up the counts of graphs.
type census struct{ vertices, edges, components, isolated, maxDegree int }

func (c *census) add(g *graph.Graph) {
	_, components := g.Components()
	c.vertices += g.NumVertices()
	c.edges += g.NumEdges()
	c.components += components
	for v := range g.NumVertices() {
		c.maxDegree = max(c.maxDegree, g.Degree(v))
		if g.Degree(v) == 0 {
			c.isolated++
		}
	}
}

func (r *report) addWeights(g *graph.Graph) {
	if g.HasEdgeWeights() {
		var total float64
		for edge := range g.Edges() {
			total += edge.Weight
		}
		r.add("total_edge_weight", total)
	}
	if g.HasVertexWeights() {
		r.add("total_vertex_weight", g.TotalVertexWeight())
		r.add("weights_per_vertex", g.Constraints())
	}
}
