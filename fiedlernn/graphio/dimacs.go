package graphio

import (
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// dimacsReader reads the files of the DIMACS challenges on coloring and
// cliques ("p edge"), shortest paths ("p sp") and flows ("p max"), and those of
// PACE ("p tw"), whose edge lines have no letter.
type dimacsReader struct {
	line            int // of the problem
	vertices, edges int
	flow            bool // "n" lines mark the source and sink, not weights

	arcs          arcList
	vertexWeights []vertexWeight
}

type vertexWeight struct {
	vertex int32
	weight int64
}

type dimacsBatch struct {
	arcList
	vertexWeights []vertexWeight
}

func (c *cursor) atDIMACSComment() bool { return c.text[c.at] == 'c' && c.text[c.at+1] <= ' ' }

func startsProblem(c *cursor) bool {
	return string(c.word()) == "p" && !isNumber(c.word()) && isNumber(c.word()) && isNumber(c.word())
}

func readDIMACS(in *input, options Options) (*File, error) {
	if !in.seekHeader(startsProblem) {
		return nil, errorAt(1, "the problem line is missing: a DIMACS file has one like %q before its edges", "p edge 5 4")
	}
	var d dimacsReader
	if err := d.readProblem(&in.head); err != nil {
		return nil, err
	}
	if err := parseBlocks(in, d.parse, d.collect); err != nil {
		return nil, err
	}
	found, weights := len(d.arcs.From), len(d.arcs.Weights)
	switch {
	case found < d.edges:
		return nil, d.wrongCount()
	case weights != 0 && weights != found:
		return nil, errorAt(d.line, "only %d of the %d edges have a weight", weights, found)
	case options.Unweighted:
		d.arcs.Weights = nil
	}
	g, cleanup, err := graph.FromArcs(d.vertices, d.arcs.Arcs)
	if err != nil {
		return nil, err
	}
	if found != d.edges && g.NumEdges() != d.edges { // some files list both directions and count one
		return nil, d.wrongCount()
	}
	if g, err = d.weighVertices(g); err != nil {
		return nil, err
	}
	return &File{Graph: g, Report: newReport(weightsNote(weights > 0, options), cleanup)}, nil
}

func (d *dimacsReader) wrongCount() error {
	return errorAt(d.line, "wrong number of edges: expected %d, found %d", d.edges, len(d.arcs.From))
}

func (d *dimacsReader) readProblem(c *cursor) error {
	d.line = c.line
	c.word()
	problem := string(c.word())
	if slices.Contains([]string{"cnf", "wcnf", "sat", "min", "hs"}, problem) {
		c.fail("%w", unsupported("a DIMACS %q problem is not a plain graph", problem))
	}
	d.flow = problem == "max" || problem == "asn"
	d.vertices = int(c.count("the number of vertices", graph.MaxVertices))
	d.edges = int(c.count("the number of edges", graph.MaxEdges))
	if c.endLine("the problem"); c.err != nil {
		return c.err
	}
	return checkBacked(d.line, d.vertices, d.edges)
}

func (d *dimacsReader) parse(c *cursor, b *dimacsBatch) {
	b.reset()
	b.vertexWeights = b.vertexWeights[:0]
	for c.seekContent() {
		kind := "e"
		if c.text[c.at]-'0' > 9 {
			kind = string(c.word())
			c.more()
		}
		switch {
		case kind == "e" || kind == "a":
			b.add(c.vertex(d.vertices), c.vertex(d.vertices))
			if c.more() {
				b.Weights = append(b.Weights, c.weight())
			}
			c.endLine("the edge")
		case kind == "n" && !d.flow:
			b.vertexWeights = append(b.vertexWeights, vertexWeight{c.vertex(d.vertices), c.count("a vertex weight", 1<<53)})
			c.endLine("the vertex weight")
		case kind == "c" || kind == "n" || kind == "d" || kind == "v" || kind == "x": // comments, terminals and geometry
			c.nextLine()
		default:
			c.fail("a line starts with %s, not with e, a, n or c", quote(kind))
		}
	}
}

func (d *dimacsReader) collect(block *cursor, b *dimacsBatch) error {
	d.vertexWeights = append(d.vertexWeights, b.vertexWeights...)
	return d.arcs.collect(block, &b.arcList, d.edges)
}

func (d *dimacsReader) weighVertices(g *graph.Graph) (*graph.Graph, error) {
	if d.vertexWeights == nil {
		return g, nil
	}
	weights := slices.Repeat([]int64{1}, d.vertices)
	for _, given := range d.vertexWeights {
		weights[given.vertex] = given.weight
	}
	return g.WithVertexWeights(weights)
}
