package graphio

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
)

// ReadLabels reads the labels of a graph's n vertices, which have the given
// names or none. A line holds a label, in vertex order, or a vertex and its
// label, in any order. Vertices without names count from 0, or from 1 if the
// file has no vertex 0.
func ReadLabels(path string, n int, names []string) ([]int, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadLabelsFrom(context.Background(), file, path, n, names)
}

// ReadLabelsFrom is [ReadLabels] from r, whose name appears in errors.
func ReadLabelsFrom(ctx context.Context, r io.Reader, name string, n int, names []string) ([]int, error) {
	if n < 0 || names != nil && len(names) != n {
		return nil, fmt.Errorf("%d names for %d vertices", len(names), n)
	}
	return untilCancelled(ctx, name, func() ([]int, error) {
		in, err := newInput(ctx, r, nil)
		if err != nil {
			return nil, err
		}
		return (&labelReader{n: n, names: names}).read(in)
	})
}

type labelReader struct {
	n           int
	names       []string
	separator   byte
	width       int
	name, label int            // columns; name is -1 if there is none
	vertices    map[string]int // by name

	labels []int
	rows   []labelRow // if the lines name their vertices
}

type labelRow struct{ vertex, line int }

type labelBatch struct {
	labels []int
	rows   []labelRow
	fields [][]byte
}

func (l *labelReader) read(in *input) ([]int, error) {
	l.findLayout(in)
	err := parseBlocks(in, l.parse, func(block *cursor, b *labelBatch) error {
		l.labels = extend(l.labels, b.labels, l.n, block.share)
		l.rows = extend(l.rows, b.rows, l.n, block.share)
		return nil
	})
	switch {
	case err != nil:
		return nil, err
	case len(l.labels) != l.n && len(in.skipped) > 0:
		return nil, errorAt(in.skipped[len(in.skipped)-1], "wrong number of labels below this title or header: expected %d, found %d", l.n, len(l.labels))
	case len(l.labels) != l.n:
		return nil, errorAt(in.line-1, "wrong number of labels: expected %d, found %d", l.n, len(l.labels))
	case l.rows == nil:
		return l.labels, nil
	}
	return l.inVertexOrder()
}

// labelWords name a column of labels, as [columnKey] spells them.
var labelWords = []string{"part", "partition", "block", "cluster", "community", "group", "label"}

// findLayout skips rows until one has a label and is as wide as most. Were one
// of them data, the labels would be too few, so none is lost unseen.
func (l *labelReader) findLayout(in *input) {
	var rows []sampleRow
	l.separator, rows = findSeparator(in.head, labelPlausibility)
	l.chooseColumns(rows)
	if l.name >= 0 {
		l.indexNames()
	}
	for i, row := range rows {
		if i < maxTitleLines && len(row.fields) == l.width && isNumber(cutComment([]byte(row.fields[l.label]))) {
			for _, title := range rows[:i] {
				in.skipped, in.head = append(in.skipped, title.line), title.after
			}
			return
		}
	}
}

// chooseColumns takes the last two, unless a header names others.
func (l *labelReader) chooseColumns(rows []sampleRow) {
	single := 0
	for _, row := range rows {
		if len(row.ends()) == 1 {
			single, l.width = single+1, len(row.fields)
		}
	}
	if 2*single > len(rows) {
		l.name, l.label = -1, l.width-1
		return
	}
	l.width = commonWidth(rows)
	l.name, l.label = l.width-2, l.width-1
	for _, row := range rows[:min(len(rows), maxTitleLines)] {
		if len(row.fields) != l.width || slices.ContainsFunc(row.fields, isNumber) {
			continue
		}
		if label := findColumn(row.fields, labelWords); label >= 0 {
			l.name, l.label = 0, label
			for l.name < l.width && (l.name == label || row.fields[l.name] == "") {
				l.name++
			}
			if l.name == l.width {
				l.name = 0 // the corner above pandas's index
			}
			return
		}
	}
}

// labelPlausibility is 1 for a row with a number in it.
func labelPlausibility(r sampleRow, _ byte) int {
	if !slices.ContainsFunc(r.fields, func(field string) bool { return isNumber(cutComment([]byte(field))) }) {
		return 0
	}
	return 1
}

func (l *labelReader) indexNames() {
	l.vertices = make(map[string]int, len(l.names))
	for v, name := range l.names {
		l.vertices[asSpreadsheetText(name)] = v
	}
	for v, name := range l.names {
		if asSpreadsheetText(name) != name {
			l.vertices[name] = v
		}
	}
}

func (l *labelReader) parse(c *cursor, b *labelBatch) {
	b.labels, b.rows = b.labels[:0], b.rows[:0]
	for ; !c.done(); c.nextLine() {
		if label, end, ok := scanID(c.text, c.at); ok && l.width == 1 && c.text[end] == '\n' && int(label) < l.n {
			b.labels, c.at = append(b.labels, int(label)), end
			continue
		}
		if !c.seekRow() {
			return
		}
		if b.fields = c.record(l.separator, b.fields[:0]); len(b.fields) > 0 {
			l.addRow(c, b)
		}
	}
}

func (l *labelReader) addRow(c *cursor, b *labelBatch) {
	if len(b.fields) != l.width {
		c.fail("wrong number of columns: expected %d, found %d", l.width, len(b.fields))
		return
	}
	field := cutComment(b.fields[l.label])
	label := c.cellNumber("the label", field, l.separator)
	if !(label >= 0 && label < float64(l.n)) || label != math.Trunc(label) {
		c.fail("the label is %s, not a whole number from 0 to %d", quote(field), l.n-1)
	}
	b.labels = append(b.labels, int(label))
	if l.name < 0 {
		return
	}
	name := b.fields[l.name]
	vertex, known := l.vertices[string(name)]
	if l.names == nil {
		var err error
		vertex, err = strconv.Atoi(string(name))
		known = err == nil && vertex >= 0 && vertex <= l.n
	}
	if !known {
		c.fail("the graph has no vertex %s", quote(name))
	}
	b.rows = append(b.rows, labelRow{vertex, c.line})
}

func (l *labelReader) inVertexOrder() ([]int, error) {
	base := 0
	if l.names == nil && !slices.ContainsFunc(l.rows, func(row labelRow) bool { return row.vertex == 0 }) {
		base = 1
	}
	labels, lines := make([]int, l.n), make([]int, l.n)
	for i, row := range l.rows {
		v := row.vertex - base
		if v == l.n {
			return nil, errorAt(row.line, "the graph has no vertex %d", v)
		}
		if lines[v] != 0 {
			return nil, errorAt(row.line, "the vertex already has a label, on line %d", lines[v])
		}
		labels[v], lines[v] = l.labels[i], row.line
	}
	return labels, nil
}
