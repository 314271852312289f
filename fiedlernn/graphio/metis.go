package graphio

import (
	"errors"
	"io"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// metisHeader is the first line of a graph file of METIS 5: the numbers of
// vertices and edges, three digits that say what each line holds besides
// neighbors, and the number of weights per vertex.
type metisHeader struct {
	line            int
	vertices, edges int
	sizes           bool // each line starts with a size, which no result uses
	constraints     int  // vertex weights on each line
	edgeWeights     bool
}

// metisRows holds the vertex lines of a block or of the whole file.
type metisRows struct {
	ends          []int32 // of each row in neighbors
	neighbors     []int32
	edgeWeights   []float64
	vertexWeights []int64
	gaps          gaps
}

// gaps records the lines that are no vertex, which leads from a vertex back to
// its line.
type gaps []struct{ rowsBefore, lines int }

func (g *gaps) add(rowsBefore, lines int) {
	if len(*g) == 0 || (*g)[len(*g)-1].rowsBefore != rowsBefore {
		*g = append(*g, gaps{{rowsBefore, 0}}...)
	}
	(*g)[len(*g)-1].lines += lines
}

type metisReader struct {
	metisHeader
	rows metisRows // its ends start with a 0, which makes them offsets
}

// startsWithNumber tells a header from a title, even one such as "2024 mesh
// of the wing".
func startsWithNumber(c *cursor) bool {
	first, second := c.word(), c.word()
	return isNumber(first) && (isNumber(second) || !c.more())
}

func readMETIS(in *input, options Options) (*File, error) {
	if !in.seekHeader(startsWithNumber) {
		return nil, errorAt(1, "the header is missing: a METIS file starts with its numbers of vertices and edges")
	}
	m := metisReader{metisHeader: readMETISHeader(&in.head), rows: metisRows{ends: []int32{0}}}
	if in.head.err != nil {
		return nil, in.head.err
	}
	const bytesPerNeighbor = 64 // with a weight and generous padding
	in.lineLimit = min(MaxRowBytes, MaxLineBytes+bytesPerNeighbor*min(m.vertices, m.edges))
	if err := parseBlocks(in, m.parse, m.collect); err != nil {
		return nil, err
	}
	if err := m.matchRowsToVertices(); err != nil {
		return nil, err
	}
	if options.Unweighted {
		m.rows.edgeWeights = nil
	}
	g, err := m.build()
	if err != nil {
		return nil, err
	}
	return &File{Graph: g, Report: Report{Weights: weightsNote(m.edgeWeights, options)}}, nil
}

func readMETISHeader(c *cursor) metisHeader {
	h := metisHeader{line: c.line}
	h.vertices = int(c.count("the number of vertices", graph.MaxVertices))
	h.edges = int(c.count("the number of edges", graph.MaxEdges))
	var code int64
	if c.more() {
		if code = c.count("the format code", 1<<53); !slices.Contains([]int64{0, 1, 10, 11, 100, 101, 110, 111}, code) {
			c.fail("the format code is %d, not up to three digits of 0 or 1", code)
		}
	}
	h.sizes, h.constraints, h.edgeWeights = code >= 100, int(code/10%10), code%10 == 1
	if c.more() {
		constraints := int(c.count("the number of weights per vertex", MaxColumns))
		if constraints > 1 && h.constraints == 0 {
			c.fail("the header gives %d weights per vertex, but its format code %03d gives none", constraints, code)
		}
		h.constraints *= max(constraints, 1)
	}
	c.endLine("the header")
	return h
}

type metisBatch struct {
	metisRows
	fields fieldList
}

func (r *metisRows) reset() {
	*r = metisRows{r.ends[:0], r.neighbors[:0], r.edgeWeights[:0], r.vertexWeights[:0], r.gaps[:0]}
}

func (h *metisHeader) parse(c *cursor, b *metisBatch) {
	if b.reset(); !h.sizes && b.fields.scan(c) && h.takeFields(&b.fields, &b.metisRows) {
		b.fields.finish(c)
		return
	}
	b.reset()
	b.neighbors = slices.Grow(b.neighbors, len(c.text)/2)
	h.parseLines(c, &b.metisRows)
}

// takeFields sorts a block's fields into rows, and reports whether every line
// is a vertex of whole numbers without a fault.
func (h *metisHeader) takeFields(f *fieldList, b *metisRows) bool {
	if h.constraints > 0 && !h.takeVertexWeights(f, b) {
		return false
	}
	b.ends = append(b.ends, f.ends...)
	if !h.edgeWeights {
		b.neighbors = f.values
		return f.takeVertices(1, h.vertices)
	}
	var faults int32 // negative if any
	for i, end := range b.ends {
		b.ends[i], faults = end/2, faults|-(end&1)
	}
	count := len(f.values) / 2
	b.neighbors, b.edgeWeights = f.values[:count], slices.Grow(b.edgeWeights, count)[:count]
	for i, weights := 0, b.edgeWeights; i < len(weights); i++ {
		weight := f.integer(2*i + 1)
		weights[i], faults = float64(weight), faults|weight
	}
	return faults >= 0 && f.takeVertices(2, h.vertices)
}

// takeVertexWeights moves the weights that start each line out of the list.
func (h *metisHeader) takeVertexWeights(f *fieldList, b *metisRows) bool {
	read, kept := 0, 0
	for line, end := range f.ends {
		for range h.constraints {
			if read == int(end) || f.integer(read) < 0 {
				return false
			}
			b.vertexWeights = append(b.vertexWeights, int64(f.integer(read)))
			read++
		}
		for ; read < int(end); read, kept = read+1, kept+1 {
			f.values[kept], f.starts[kept] = f.values[read], f.starts[read]
		}
		f.ends[line] = int32(kept)
	}
	f.values, f.starts = f.values[:kept], f.starts[:kept]
	return true
}

func (h *metisHeader) parseLines(c *cursor, b *metisRows) {
	blankIsVertex := !h.sizes && h.constraints == 0
	for ; !c.done(); c.nextLine() {
		if !c.more() && (!blankIsVertex || c.text[c.at] != '\n') {
			b.gaps.add(len(b.ends), 1)
			continue
		}
		if h.sizes {
			c.count("the vertex size", 1<<53)
		}
		for range h.constraints {
			b.vertexWeights = append(b.vertexWeights, c.count("a vertex weight", 1<<53))
		}
		for c.more() {
			b.neighbors = append(b.neighbors, c.vertex(h.vertices))
			if h.edgeWeights {
				b.edgeWeights = append(b.edgeWeights, c.weight())
			}
		}
		b.ends = append(b.ends, int32(len(b.neighbors)))
	}
}

func (m *metisReader) collect(block *cursor, b *metisBatch) error {
	all := &m.rows
	// A file a little longer than its header says is kept, to tell what is wrong.
	const slack = 1 << 20
	tooLong := len(all.ends) > 4*m.vertices+slack
	if tooLong && len(b.neighbors)+len(b.vertexWeights) == 0 {
		return nil
	}
	if tooLong || len(all.neighbors)+len(b.neighbors) > min(4*m.edges+slack, 2*graph.MaxEdges) {
		return errorAt(m.line, "the file holds far more than the %d vertices and %d edges of its header", m.vertices, m.edges)
	}
	for _, gap := range b.gaps {
		all.gaps.add(len(all.ends)-1+gap.rowsBefore, gap.lines)
	}
	for i := range b.ends {
		b.ends[i] += int32(len(all.neighbors))
	}
	const trailingBlanks = 8 // are common, and must not cost a copy
	all.ends = extend(all.ends, b.ends, m.vertices+1+trailingBlanks, block.share)
	all.neighbors = extend(all.neighbors, b.neighbors, 2*m.edges, block.share)
	all.edgeWeights = extend(all.edgeWeights, b.edgeWeights, 2*m.edges, block.share)
	all.vertexWeights = extend(all.vertexWeights, b.vertexWeights, m.vertices*m.constraints, block.share)
	return nil
}

// matchRowsToVertices leaves one row per vertex. A blank line is a vertex
// without neighbors, unless it follows the last vertex, or there is a line for
// every vertex without it.
func (m *metisReader) matchRowsToVertices() error {
	ends, n := m.rows.ends, m.vertices
	found, blankIsVertex := len(ends)-1, !m.sizes && m.constraints == 0
	switch {
	case found < n:
		return errorAt(m.line, "wrong number of vertex lines: expected %d, found %d (a vertex without neighbors has a line too)", n, found)
	case found == n || blankIsVertex && ends[n] == ends[found]:
		m.rows.ends = ends[:n+1]
		return nil
	case blankIsVertex:
		if m.dropBlankRows(); len(m.rows.ends) == n+1 {
			return nil
		}
	}
	if filled := len(m.rows.ends) - 1; filled < n {
		return errorAt(m.line, "wrong number of vertex lines: expected %d, found %d, and cannot tell which of the %d blank lines are vertices without neighbors",
			n, found, found-filled)
	}
	return errorAt(m.lineOf(n), "wrong number of vertex lines: expected %d, found %d", n, len(m.rows.ends)-1)
}

func (m *metisReader) dropBlankRows() {
	ends, old := m.rows.ends, m.rows.gaps
	m.rows.gaps = nil
	for row, kept := 0, 0; row+1 < len(ends); row++ {
		for ; len(old) > 0 && old[0].rowsBefore <= row; old = old[1:] {
			m.rows.gaps.add(kept, old[0].lines)
		}
		if ends[row] == ends[row+1] {
			m.rows.gaps.add(kept, 1)
		} else {
			kept++
		}
	}
	m.rows.ends = slices.Compact(ends)
}

func (m *metisReader) lineOf(vertex int) int {
	line := m.line + 1 + vertex
	for _, gap := range m.rows.gaps {
		if gap.rowsBefore <= vertex {
			line += gap.lines
		}
	}
	return line
}

// build checks the rows before the header's edge count, because a fault in a
// row upsets that count too and is the more telling.
func (m *metisReader) build() (*graph.Graph, error) {
	g, err := graph.AdoptCSR(graph.CSR{
		Offsets: m.rows.ends, Neighbors: m.rows.neighbors, EdgeWeights: m.rows.edgeWeights,
		VertexWeights: m.rows.vertexWeights, Constraints: m.constraints,
	})
	if fault, ok := errors.AsType[*graph.EdgeError](err); ok {
		return nil, errorAt(m.lineOf(fault.U), "%w (the file counts vertices from 1)", &graph.EdgeError{U: fault.U + 1, V: fault.V + 1, Problem: fault.Problem})
	}
	if err != nil {
		return nil, errorAt(m.line, "%w", err)
	}
	if g.NumEdges() != m.edges {
		return nil, errorAt(m.line, "wrong number of edges: expected %d, found %d", m.edges, g.NumEdges())
	}
	return g, nil
}

func writeMETIS(w io.Writer, g *graph.Graph) error {
	out := lineWriter{w: w}
	out.integers(g.NumVertices(), g.NumEdges())
	switch {
	case g.HasVertexWeights() && g.HasEdgeWeights():
		out.text("011")
	case g.HasVertexWeights():
		out.text("010")
	case g.HasEdgeWeights():
		out.text("001")
	}
	if g.Constraints() > 1 {
		out.integers(g.Constraints())
	}
	out.endLine()
	vertexWeights := g.CSR().VertexWeights
	for v := range g.NumVertices() {
		for i := 0; i < g.Constraints() && vertexWeights != nil; i++ {
			out.number(float64(vertexWeights[v*g.Constraints()+i]))
		}
		for u, weight := range g.Adjacent(v) {
			out.integers(u + 1)
			if g.HasEdgeWeights() {
				out.number(weight)
			}
		}
		out.endLine()
	}
	return out.flush()
}
