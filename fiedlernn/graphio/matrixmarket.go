package graphio

import (
	"bytes"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// matrixReader reads a Matrix Market file, as specified in Boisvert, Pozo and
// Remington, "The Matrix Market Exchange Formats: Initial Design" (1996).
type matrixReader struct {
	dense           bool
	field, symmetry string
	size, entries   int
	sizeLine        int
	weighted        bool // the values become edge weights
	keepValues      bool // else it only matters which are zero

	arcs        arcList // the entries that are not zero
	found       int
	row, column int32 // of a dense matrix's next entry
}

// matrixBatch holds a block's entries. Those of a dense matrix have only
// values, since their places depend on the blocks before.
type matrixBatch struct {
	arcList
	values []float64
	found  int
	fields fieldList
}

func startsBanner(c *cursor) bool {
	const banner = "matrixmarket"
	line := c.rest()
	name := bytes.TrimLeft(line, "% ")
	return len(name) < len(line) && len(name) >= len(banner) && strings.EqualFold(string(name[:len(banner)]), banner) &&
		len(bannerWords(line)) >= 3 && slices.Contains([]string{"coordinate", "array"}, bannerWords(line)[2])
}

func bannerWords(line []byte) []string {
	const longest = 200
	return strings.Fields(strings.ToLower(strings.TrimLeft(string(line[:min(len(line), longest)]), "% ")))
}

func readMatrixMarket(in *input, options Options) (*File, error) {
	if !in.seekHeader(startsBanner) {
		return nil, errorAt(1, "the banner is missing or damaged: a Matrix Market file starts like %q", "%%MatrixMarket matrix coordinate real general")
	}
	var m matrixReader
	if err := m.readHeader(&in.head); err != nil {
		return nil, err
	}
	m.weighted = options.Weights && m.field != "pattern"
	m.keepValues = m.weighted || m.field != "pattern" && !m.dense && !in.canRestart
	if err := parseBlocks(in, m.parse, m.collect); err != nil {
		return nil, err
	}
	if m.found != m.entries {
		return nil, errorAt(m.sizeLine, "wrong number of entries: expected %d, found %d", m.entries, m.found)
	}
	g, cleanup, err := m.build()
	if err != nil {
		return nil, err
	}
	cleanup.Zeros = m.found - len(m.arcs.From)
	note := "none, the matrix's pattern is used"
	if m.weighted {
		note = "max(|aij|, |aji|)"
	}
	return &File{Graph: g, Report: newReport(note, cleanup)}, nil
}

func (m *matrixReader) readHeader(c *cursor) error {
	if err := m.readBanner(bannerWords(c.rest())); err != nil {
		return errorAt(c.line, "%w", err)
	}
	if c.nextLine(); !c.seekContent() {
		return errorAt(c.line-1, "the size line is missing")
	}
	m.sizeLine = c.line
	m.size = int(c.count("the number of rows", graph.MaxVertices))
	if columns := int(c.count("the number of columns", graph.MaxVertices)); columns != m.size {
		c.fail("%w", unsupported("the matrix is rectangular (%d x %d), and only a square matrix is a graph", m.size, columns))
	}
	if m.dense {
		m.row = m.firstRow()
		m.entries = m.denseEntries()
	} else {
		m.entries = int(c.count("the number of entries", graph.MaxEdges))
	}
	if m.entries > graph.MaxEdges {
		c.fail("a dense matrix of order %d has more entries than the limit of %d", m.size, graph.MaxEdges)
	}
	if c.endLine("the size"); c.err != nil {
		return c.err
	}
	return checkBacked(m.sizeLine, m.size, m.entries)
}

func (m *matrixReader) readBanner(words []string) error {
	words = append(words, "general", "general") // some writers leave the symmetry out
	m.dense, m.field, m.symmetry = words[2] == "array", words[3], words[4]
	switch {
	case words[1] != "matrix":
		return unsupported("the file holds a %s, not a matrix", quote(words[1]))
	case !slices.Contains([]string{"real", "double", "integer", "unsigned-integer", "complex", "pattern"}, m.field):
		return unsupported("the field %s is not real, integer, complex or pattern", quote(m.field))
	case !slices.Contains([]string{"general", "symmetric", "skew-symmetric", "hermitian"}, m.symmetry):
		return unsupported("the symmetry %s is not general, symmetric, skew-symmetric or hermitian", quote(m.symmetry))
	case m.dense && m.field == "pattern":
		return unsupported("an array cannot be a pattern")
	}
	return nil
}

// firstRow returns where a dense matrix's current column starts.
func (m *matrixReader) firstRow() int32 {
	switch m.symmetry {
	case "general":
		return 0
	case "skew-symmetric":
		return m.column + 1
	}
	return m.column
}

func (m *matrixReader) denseEntries() int {
	if m.symmetry == "general" {
		return m.size * m.size
	}
	longest := m.size - int(m.firstRow())
	return longest * (longest + 1) / 2
}

func (b *matrixBatch) reset() {
	b.arcList.reset()
	b.values, b.found = b.values[:0], 0
}

func (m *matrixReader) parse(c *cursor, b *matrixBatch) {
	b.reset()
	if m.field != "complex" && b.fields.scan(c) && m.takeFields(&b.fields, b) {
		b.fields.finish(c)
		return
	}
	b.reset()
	switch {
	case m.dense:
		for ; c.seekContent(); b.found++ {
			b.values = append(b.values, m.value(c))
		}
	case m.field == "pattern":
		for ; c.seekContent(); b.found++ {
			b.add(c.vertex(m.size), c.vertex(m.size))
			c.endLine("an entry of a pattern, which has no value")
		}
	default:
		for ; c.seekContent(); b.found++ {
			m.add(b, c.vertex(m.size), c.vertex(m.size), m.value(c))
			c.endLine("the entry")
		}
	}
}

// takeFields reports whether every line of a block is an entry without a fault,
// and takes them if so.
func (m *matrixReader) takeFields(f *fieldList, b *matrixBatch) bool {
	if m.field == "pattern" {
		return m.takePattern(f, b)
	}
	width := 3
	if m.dense {
		width = 1
	}
	b.reserve(len(f.ends))
	for line, end := range f.ends {
		if int(end) != (line+1)*width {
			return false
		}
		value, ok := float64(f.values[end-1]), true
		if value == notShort {
			value, _, ok = scanNumber(f.text, int(f.starts[end-1]), !m.keepValues)
		}
		if !ok || !(math.Abs(value) <= hugeValue) {
			return false
		}
		if m.dense {
			b.values = append(b.values, value)
			continue
		}
		row, column := f.integer(line*width)-1, f.integer(line*width+1)-1
		if max(uint32(row), uint32(column)) >= uint32(m.size) {
			return false
		}
		m.add(b, row, column, value)
	}
	b.found = len(f.ends)
	return true
}

// takePattern is takeFields for entries without values.
func (m *matrixReader) takePattern(f *fieldList, b *matrixBatch) bool {
	if len(f.values) != 2*len(f.ends) || !f.takeVertices(1, m.size) {
		return false
	}
	b.reserve(len(f.ends))
	from, to, values := b.From[:len(f.ends)], b.To[:len(f.ends)], f.values
	for line, end := range f.ends {
		if int(end) != 2*line+2 {
			return false
		}
		from[line], to[line] = values[2*line], values[2*line+1]
	}
	b.From, b.To, b.found = from, to, len(from)
	return true
}

func (m *matrixReader) add(b *matrixBatch, row, column int32, value float64) {
	if value == 0 {
		return
	}
	if b.add(row, column); m.keepValues {
		b.Weights = append(b.Weights, value)
	}
}

// hugeValue stands for any larger value in a pattern. A billion of it add up.
const hugeValue = 1e290

// value takes an entry's value, which for a complex number is its modulus.
func (m *matrixReader) value(c *cursor) float64 {
	value := c.number("the value", !m.keepValues)
	if m.field == "complex" {
		value = math.Hypot(value, c.number("the imaginary part", !m.keepValues))
	}
	switch {
	case math.Abs(value) <= hugeValue:
	case !m.weighted:
		return math.Copysign(hugeValue, value)
	case !(math.Abs(value) <= math.MaxFloat64):
		c.fail("the value %g is not finite, so it cannot be an edge weight", value)
	}
	return value
}

func (m *matrixReader) collect(block *cursor, b *matrixBatch) error {
	if m.found += b.found; m.found > m.entries {
		return nil // only the count matters now
	}
	if !m.dense {
		return m.arcs.collect(block, &b.arcList, m.entries)
	}
	for _, value := range b.values {
		m.add(b, m.row, m.column, value)
		if m.row++; int(m.row) == m.size {
			m.column++
			m.row = m.firstRow()
		}
	}
	return m.arcs.collect(block, &b.arcList, 0)
}

// build needs the values for a pattern only if an entry is listed more than
// once, since the listings add up and may cancel. That is rare, so a file that
// can be read again is first read without them.
func (m *matrixReader) build() (*graph.Graph, graph.Cleanup, error) {
	arcs := m.arcs.Arcs
	if !m.weighted {
		g, cleanup, err := graph.FromArcs(m.size, graph.Arcs{From: arcs.From, To: arcs.To})
		if cleanup.Repeats == 0 || m.field == "pattern" {
			return g, cleanup, err
		}
		if !m.keepValues {
			return nil, cleanup, errRestart
		}
	}
	arcs.Signed = true
	g, cleanup, err := graph.FromArcs(m.size, arcs)
	if err == nil && !m.weighted {
		g = g.Pattern()
	}
	return g, cleanup, err
}

// writeMatrixMarket writes the lower triangle of the adjacency matrix.
func writeMatrixMarket(w io.Writer, g *graph.Graph) error {
	if g.HasVertexWeights() {
		return unsupported("Matrix Market cannot hold vertex weights: write METIS, or the graph's Pattern")
	}
	field := "pattern"
	if g.HasEdgeWeights() {
		field = "real"
	}
	out := lineWriter{w: w}
	out.text("%%MatrixMarket matrix coordinate " + field + " symmetric")
	out.endLine()
	out.integers(g.NumVertices(), g.NumVertices(), g.NumEdges())
	out.endLine()
	for edge := range g.Edges() {
		out.integers(edge.V+1, edge.U+1)
		if g.HasEdgeWeights() {
			out.number(edge.Weight)
		}
		out.endLine()
	}
	return out.flush()
}
