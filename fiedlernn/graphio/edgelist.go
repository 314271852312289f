package graphio

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// edgeListReader reads a table with an edge in each row. Until the file ends,
// the arcs hold the codes of a [nameTable] in place of vertices.
type edgeListReader struct {
	*layout
	weighted bool
	arcs     arcList
	names    nameTable
}

// edgeBatch holds a block's arcs. A negative end e stands for names[^e].
type edgeBatch struct {
	arcList
	names   [][]byte
	fields  [][]byte
	numbers []int32 // of the names
}

func readEdgeList(in *input, options Options) (*File, error) {
	l, err := findLayout(in, options)
	if err != nil {
		return nil, err
	}
	e := edgeListReader{layout: l, weighted: l.weight >= 0 && !options.Unweighted}
	if err := parseBlocks(in, e.parse, e.collect); err != nil {
		return nil, err
	}
	if len(e.arcs.From) == 0 {
		return nil, errorAt(in.line-1, "the file holds no edge")
	}
	if err := e.checkFirstRow(); err != nil {
		return nil, err
	}
	names, err := e.names.number(e.arcs.From, e.arcs.To)
	if err != nil {
		return nil, err
	}
	g, cleanup, err := graph.FromArcs(len(names), e.arcs.Arcs)
	if err != nil {
		return nil, err
	}
	report := newReport(l.weightsNote(options), cleanup)
	report.Warning = suspectNames(names, e.names.words.len())
	return &File{Graph: g, Names: names, Report: report}, nil
}

func (e *edgeListReader) parse(c *cursor, b *edgeBatch) {
	b.reset()
	b.names = b.names[:0]
	plain := e.from == 0 && e.to == 1 && !e.bipartite && (e.width == 2 || e.width == 3 && e.weight == 2)
	for ; !c.done(); c.nextLine() {
		if plain && e.parsePlainRow(c, b) {
			continue
		}
		if probe := *c; !probe.more() {
			e.checkComment(c, b)
			continue
		}
		b.fields = c.record(e.separator, b.fields[:0])
		if c.err == nil && len(b.fields) > 0 && !e.repeatsHeader(b.fields) {
			e.addRow(c, b)
		}
	}
}

// parsePlainRow takes a row of two short numbers and perhaps a weight, with
// nothing around them, as nearly all rows of large files are. It leaves any
// other row alone.
func (e *edgeListReader) parsePlainRow(c *cursor, b *edgeBatch) bool {
	text := c.text
	from, at, ok := scanID(text, c.at)
	if !ok || !e.separates(text[at]) {
		return false
	}
	to, at, ok := scanID(text, at+1)
	var weight float64
	if ok && e.width == 3 {
		if ok = e.separates(text[at]); ok {
			weight, at, ok = scanDecimal(text, at+1)
		}
	}
	if ok && text[at] == ' ' {
		at++ // what is left of a Windows line end
	}
	if !ok || text[at] != '\n' || weight < 0 {
		return false
	}
	c.at = at
	if b.add(from, to); e.weighted {
		b.Weights = append(b.Weights, weight)
	}
	return true
}

func (l *layout) separates(char byte) bool {
	return char == l.separator || l.separator == blanks && char == '\t'
}

// checkComment refuses a line that could as well be an edge from a vertex such
// as "#golang".
func (e *edgeListReader) checkComment(c *cursor, b *edgeBatch) {
	if e.numbered || e.separator == blanks || !isComment(c.text[c.at]) || c.text[c.at+1] <= ' ' || isComment(c.text[c.at+1]) {
		return
	}
	probe := *c
	probe.at++
	if b.fields = probe.record(e.separator, b.fields[:0]); len(b.fields) == e.width && !e.repeatsHeader(b.fields) {
		c.fail("%s may be a comment or an edge: put a space after the %c of a comment, and double quotes around a name", quote(c.rest()), c.text[c.at])
	}
}

// repeatsHeader finds the headers that joining files leaves among the rows.
func (l *layout) repeatsHeader(fields [][]byte) bool {
	return l.header != nil && len(fields) == len(l.header) &&
		slices.EqualFunc(fields, l.header, func(field []byte, name string) bool { return string(field) == name })
}

func (e *edgeListReader) addRow(c *cursor, b *edgeBatch) {
	fields := b.fields
	if len(fields) > e.width || len(fields) < e.width && e.separator == blanks || len(fields) <= max(e.from, e.to) {
		c.fail("wrong number of columns: expected %d, found %d (start a comment with #, and quote a name that holds the separator)", e.width, len(fields))
		return
	}
	fields[len(fields)-1] = cutComment(fields[len(fields)-1])
	from, to := fields[e.from], fields[e.to]
	if len(from) == 0 || len(to) == 0 {
		c.fail("a vertex name is empty")
		return
	}
	if e.bipartite {
		from, to = slices.Concat([]byte("left:"), from), slices.Concat([]byte("right:"), to)
	}
	b.add(b.code(from), b.code(to))
	if !e.weighted {
		return
	}
	var weight []byte
	if e.weight < len(fields) {
		weight = fields[e.weight]
	}
	if bytes.HasPrefix(weight, []byte("{")) {
		if weight = attributeWeight(weight); weight == nil {
			weight = []byte("1")
		}
	}
	b.Weights = append(b.Weights, c.checkWeight(c.cellNumber("the edge weight", weight, e.separator)))
	if c.err != nil {
		fault, _ := errors.AsType[*ParseError](c.err)
		fault.Err = fmt.Errorf("%w; --weights=false (Options.Unweighted) ignores the column", fault.Err)
	}
}

// attributeWeight returns the weight in a dictionary as NetworkX writes it,
// such as {'weight': 3} or {'weight': np.float64(3.0)}, or nil.
func attributeWeight(dictionary []byte) []byte {
	_, value, _ := bytes.Cut(dictionary, []byte("'weight':"))
	end := bytes.IndexAny(value, ",)}")
	if end < 0 {
		return nil
	}
	return bytes.TrimSpace(value[bytes.IndexByte(value[:end], '(')+1 : end])
}

func (b *edgeBatch) code(name []byte) int32 {
	if id, ok := parseID(name); ok {
		return id
	}
	b.names = append(b.names, name)
	return ^int32(len(b.names) - 1)
}

func (e *edgeListReader) collect(block *cursor, b *edgeBatch) error {
	b.numbers = e.names.words.appendNumbers(b.numbers[:0], b.names)
	for i := 0; i < len(b.From) && len(b.names) > 0; i++ {
		for _, end := range [2]*int32{&b.From[i], &b.To[i]} {
			if *end < 0 {
				*end = ^b.numbers[^*end]
			}
		}
	}
	return e.arcs.collect(block, &b.arcList, 0)
}

// checkFirstRow refuses a first row that may be no edge: words that never come
// again, or the numbers of vertices and edges.
func (e *edgeListReader) checkFirstRow() error {
	from, to := e.arcs.From, e.arcs.To
	if e.doubtful == nil || len(from) == 1 || e.weight >= 0 || e.bipartite {
		return nil
	}
	recurs := func(code int32) bool { return slices.Contains(from[1:], code) || slices.Contains(to[1:], code) }
	isWord := func(code int32) bool { return code < 0 && !isNumber(e.names.name(code)) }
	u, v := from[0], to[0]
	var suspect bool
	switch {
	case isWord(u) && isWord(v):
		suspect = !recurs(u) && !recurs(v)
	case isWord(u) || isWord(v):
		suspect = e.names.words.len() == 1 && !recurs(min(u, v))
	case int(v) == len(from)-1 && !recurs(v):
		highest := max(slices.Max(from[1:]), slices.Max(to[1:]))
		suspect = u == highest || u == highest+1
	}
	if !suspect {
		return nil
	}
	return errorAt(e.doubtful.line, "cannot tell whether %s and %s are a header or an edge: say which with --header or --header=false (Options.Header)",
		quote(e.names.name(u)), quote(e.names.name(v)))
}
