package graphio

import (
	"bytes"
	"slices"
	"strings"
)

// layout is the shape of an edge list, as its first rows show it.
type layout struct {
	separator        byte
	width            int      // the most fields that a row may have
	header           []string // nil if there is none
	from, to, weight int      // columns; weight is -1 if there is none
	numbered         bool     // the vertices have numbers for names
	bipartite        bool     // KONECT's "bip": each column counts its own vertices
	// doubtful is the first row if it may be a header. The whole file decides.
	doubtful *sampleRow
}

// findLayout studies the head of an edge list and moves it past any title and
// header.
func findLayout(in *input, options Options) (*layout, error) {
	separator, rows := findSeparator(in.head, edgePlausibility)
	if len(rows) == 0 {
		return nil, errorAt(1, "the file holds only comments, and no edge")
	}
	l := &layout{separator: separator, width: commonWidth(rows), weight: -1}
	l.bipartite = bytes.HasPrefix(in.head.text, []byte("% bip "))
	skip, hasHeader := l.preamble(rows, options.Header)
	if hasHeader {
		l.header = rows[skip-1].fields
		l.width = len(l.header)
	} else {
		l.header = l.commentedHeader(in.head, rows[skip].line)
	}
	for _, row := range rows[:skip] {
		in.skipped, in.head = append(in.skipped, row.line), row.after
	}
	body := rows[skip:]
	if len(body) == 0 {
		body = []sampleRow{{}}
	}
	if err := l.chooseColumns(options.Columns, body); err != nil {
		return nil, errorAt(rows[max(skip-1, 0)].line, "%w", err)
	}
	l.numbered = numericColumn(body, l.from) && numericColumn(body, l.to)
	if options.Header == nil && l.header == nil {
		l.doubtful = &body[0]
	}
	return l, nil
}

// edgePlausibility is 1 for a row with two fields, and 2 if numbers confirm that it
// was split in the right places.
func edgePlausibility(r sampleRow, separator byte) int {
	ends := r.ends()
	if len(ends) < 2 {
		return 0
	}
	if separator == blanks && strings.ContainsAny(ends[0]+ends[1], ",;|") {
		return 1
	}
	if r.numbered() || len(r.fields) > 2 && (isNumber(strings.Replace(r.fields[2], ",", ".", 1)) || strings.HasPrefix(r.fields[2], "{")) {
		return 2
	}
	return 1
}

// commonWidth returns the most frequent number of fields, and of equally
// frequent ones that which comes last, after any title.
func commonWidth(rows []sampleRow) (width int) {
	counts := map[int]int{}
	for _, row := range rows {
		if counts[len(row.fields)]++; counts[len(row.fields)] >= counts[width] && len(row.fields) > 1 {
			width = len(row.fields)
		}
	}
	return max(width, 2)
}

// spans reports whether a row is wide enough to be the header.
func (l *layout) spans(row sampleRow) bool {
	return len(row.fields) == l.width || len(row.fields) > l.width && l.separator != blanks
}

// preamble returns how many rows stand above the first edge, and whether the
// last of them is a header.
func (l *layout) preamble(rows []sampleRow, header *bool) (skip int, hasHeader bool) {
	if header != nil && !*header {
		return 0, false
	}
	top := rows[:min(len(rows), maxTitleLines+1)]
	for i, row := range top {
		if _, _, ok := endColumns(row.fields); ok && (l.spans(row) || len(row.fields) < l.width) {
			return i + 1, true
		}
		if header == nil && isEdge(row, rows[i+1:]) {
			top = top[:i]
			break
		}
	}
	if i := slices.IndexFunc(top, l.spans); i >= 0 && (header != nil || namesColumns(rows[i], rows[i+1:])) {
		return i + 1, true
	}
	for skip < min(len(top), len(rows)-1) && l.isTitle(rows[skip], rows[len(rows)-1]) {
		skip++
	}
	return skip, false
}

// isEdge reports whether a row surely is one: it starts with two numbers, or
// with a name that comes again.
func isEdge(row sampleRow, later []sampleRow) bool {
	ends := row.ends()
	if slices.Equal(row.fields, []string{"", "0", "1"}) || len(ends) < 2 { // the first is the header of a bare pandas table
		return false
	}
	return row.numbered() || slices.ContainsFunc(later, func(other sampleRow) bool {
		return !slices.Equal(other.fields, row.fields) &&
			slices.ContainsFunc(other.ends(), func(name string) bool { return !isNumber(name) && slices.Contains(ends, name) })
	})
}

// isTitle reports whether a row is too unlike the last of the sample to be a
// malformed edge.
func (l *layout) isTitle(row, last sampleRow) bool {
	ends := row.ends()
	return len(ends) == 1 && !isNumber(ends[0]) || len(ends) == 2 && last.numbered() && len(row.fields) != l.width
}

// namesColumns reports whether a row of unknown words is a header: it has text
// above a column of numbers, or a pair such as "gene1" and "gene2" that the
// names below do not resemble.
func namesColumns(row sampleRow, below []sampleRow) bool {
	if len(below) == 0 {
		return false
	}
	if row.fields[0] == "" && len(below[0].fields) > 0 && below[0].fields[0] != "" {
		return true // the corner above a column of row numbers
	}
	if slices.ContainsFunc(row.fields, isNumber) {
		return false
	}
	below = slices.DeleteFunc(slices.Clone(below), func(other sampleRow) bool { return slices.Equal(other.fields, row.fields) })
	for column, name := range row.fields {
		if _, nonFinite := parseNumber(name); name != "" && !nonFinite && numericColumn(below, column) {
			return true
		}
	}
	ends := row.ends()
	if len(ends) < 2 {
		return false
	}
	first, second := strings.ToLower(ends[0]), strings.ToLower(ends[1])
	stem := first[:len(first)-1]
	paired := first == stem+"1" && second == stem+"2" || first == stem+"a" && second == stem+"b"
	return paired && len(stem) > 1 && !slices.ContainsFunc(below, func(other sampleRow) bool {
		return strings.Contains(strings.ToLower(strings.Join(other.fields, " ")), stem)
	})
}

// countNumbers returns how many rows have a number in a column, and how many
// have anything there.
func countNumbers(rows []sampleRow, column int) (numbers, filled int) {
	for _, row := range rows {
		if column < len(row.fields) && row.fields[column] != "" {
			filled++
			if _, ok := parseNumber(strings.Replace(string(cutComment([]byte(row.fields[column]))), ",", ".", 1)); ok {
				numbers++
			}
		}
	}
	return numbers, filled
}

func numericColumn(rows []sampleRow, column int) bool {
	numbers, filled := countNumbers(rows, column)
	return numbers > 0 && numbers == filled
}

func wordColumn(rows []sampleRow, column int) bool {
	numbers, filled := countNumbers(rows, column)
	return numbers == 0 && filled > 0 && !slices.ContainsFunc(rows, func(row sampleRow) bool {
		return column < len(row.fields) && strings.HasPrefix(row.fields[column], "{")
	})
}

// commentedHeader returns the column names in the last comment above a line,
// where SNAP puts them, or nil.
func (l *layout) commentedHeader(c cursor, line int) (header []string) {
	for ; c.line < line; c.nextLine() {
		if c.more() || c.text[c.at] == '\n' {
			continue
		}
		comment := c
		for isComment(comment.text[comment.at]) {
			comment.at++
		}
		header = nil
		for _, field := range comment.record(l.separator, nil) {
			header = append(header, string(field))
		}
	}
	if _, _, ok := endColumns(header); !ok || len(header) != l.width {
		return nil
	}
	return header
}
