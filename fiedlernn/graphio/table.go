package graphio

import (
	"bytes"
	"slices"
)

// Edge lists and label files are tables: records of fields with a separator.
// They are split here and not by encoding/csv, which reads one stream on one
// core, allocates each record and has no runs of blanks as a separator.

// blanks stands for any run of spaces and tabs as a separator.
const blanks = ' '

// separators are in order of preference: a file of tabs or semicolons may have
// commas in every line, and any file may have spaces.
var separators = []byte{'\t', ';', ',', '|', blanks}

// sampleRows is how many rows the guesses about a file rest on.
const sampleRows = 200

// record appends the fields of a row, less the empty ones at its end, and
// stops at the row's last line end.
func (c *cursor) record(separator byte, fields [][]byte) [][]byte {
	filled := len(fields)
	for {
		if separator == blanks && !c.more() {
			return fields[:filled]
		}
		if len(fields) == MaxColumns {
			c.fail("the row has more columns than the limit of %d", MaxColumns)
			return fields[:filled]
		}
		field := c.cell(separator)
		if fields = append(fields, field); len(field) > 0 {
			filled = len(fields)
		}
		if c.text[c.at] == '\n' {
			return fields[:filled]
		}
		c.at++
	}
}

// cell takes a field and stops at the separator or line end behind it.
func (c *cursor) cell(separator byte) []byte {
	c.skipPadding(separator)
	text, start, end := c.text, c.at, c.at
	switch {
	case text[start] == '"':
		return c.quotedCell(separator)
	case separator != blanks:
		for text[end] != separator && text[end] != '\n' {
			end++
		}
	case text[start] == '{' && bytes.HasSuffix(bytes.TrimSpace(c.rest()), []byte("}")) && (text[start+1] == '\'' || text[start+1] == '"'):
		end += len(c.rest()) // NetworkX's dictionary of attributes
	default:
		for text[end] > ' ' {
			end++
		}
	}
	c.at = end
	return trimCell(text[start:end])
}

func (c *cursor) skipPadding(separator byte) {
	for separator != blanks && c.text[c.at] <= ' ' && c.text[c.at] != separator && c.text[c.at] != '\n' {
		c.at++
	}
}

// trimCell removes what surrounds a value: space, single quotes, and the
// byte-order mark that joining two files leaves.
func trimCell(field []byte) []byte {
	field = bytes.TrimSpace(bytes.TrimPrefix(field, []byte("\ufeff")))
	if last := len(field) - 1; last > 0 && field[0] == '\'' && field[last] == '\'' {
		return field[1:last]
	}
	return field
}

// quotedCell takes a field as RFC 4180 quotes it.
func (c *cursor) quotedCell(separator byte) []byte {
	start, end, escapes := c.at+1, c.at+1, false
	for {
		length := bytes.IndexByte(c.text[end:], '"')
		if length < 0 {
			c.fail("a quote is never closed")
			return nil
		}
		if end += length; c.text[end+1] != '"' {
			break
		}
		end, escapes = end+2, true
	}
	c.at = end + 1
	c.skipPadding(separator)
	if next := c.text[c.at]; next != separator && next > ' ' {
		c.fail("unexpected %s after a closing quote", quote(c.rest()))
		return nil
	}
	field := c.text[start:end]
	c.line += bytes.Count(field, []byte{'\n'})
	if escapes {
		field = bytes.ReplaceAll(field, []byte(`""`), []byte(`"`))
	}
	return bytes.TrimSpace(field)
}

// seekRow is [cursor.seekContent] that stays at the start of the line, where a
// tab may stand for an empty field.
func (c *cursor) seekRow() bool {
	for !c.done() {
		if probe := *c; probe.more() {
			return true
		}
		c.nextLine()
	}
	return false
}

// sampleRow is one of a table's first rows that are not blank or a comment.
type sampleRow struct {
	fields []string
	line   int
	after  cursor // at the next line
}

// ends returns the first two fields that are not empty, or as many as exist.
func (r sampleRow) ends() []string {
	filled := slices.DeleteFunc(slices.Clone(r.fields), func(field string) bool { return field == "" })
	return filled[:min(2, len(filled))]
}

func (r sampleRow) numbered() bool {
	ends := r.ends()
	return len(ends) == 2 && isNumber(ends[0]) && isNumber(ends[1])
}

// sampleTable splits the first rows. One that it cannot split has one field.
func sampleTable(c cursor, separator byte) []sampleRow {
	var rows []sampleRow
	for len(rows) < sampleRows && c.seekRow() {
		row, start := sampleRow{line: c.line}, c
		fields := c.record(separator, nil)
		if c.err != nil {
			c = start
			fields = [][]byte{c.rest()}
		}
		for _, field := range fields {
			row.fields = append(row.fields, string(field))
		}
		c.nextLine()
		if row.after = c; len(fields) > 0 {
			rows = append(rows, row)
		}
	}
	return rows
}

// findSeparator returns the separator that makes the most of the first rows
// look like data, with those rows.
func findSeparator(head cursor, plausibility func(sampleRow, byte) int) (best byte, rows []sampleRow) {
	bestScore := -1
	for _, separator := range separators {
		if separator != blanks && bytes.IndexByte(head.text[head.at:], separator) < 0 {
			continue
		}
		score, sample := 0, sampleTable(head, separator)
		for _, row := range sample {
			score += plausibility(row, separator)
		}
		if score > bestScore {
			best, rows, bestScore = separator, sample, score
		}
	}
	return best, rows
}

// cutComment removes a comment behind a number, as in the row "1,2 # note".
func cutComment(field []byte) []byte {
	if at := bytes.IndexAny(field, "#%"); at > 0 && field[at-1] <= ' ' && isNumber(bytes.TrimSpace(field[:at])) && len(field) > at+1 {
		return bytes.TrimSpace(field[:at])
	}
	return field
}

func mayGroupThousands(field []byte) bool {
	whole, fraction, _ := bytes.Cut(field, []byte(","))
	return len(fraction) == 3 && len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0'
}

// cellNumber reads a field as a number, with a decimal point or comma.
func (c *cursor) cellNumber(what string, field []byte, separator byte) float64 {
	if value, ok := parseNumber(field); ok {
		return value
	}
	value, ok := parseNumber(bytes.Replace(field, []byte(","), []byte("."), 1))
	switch {
	case len(field) == 0:
		c.fail("%s is missing", what)
	case !ok:
		c.fail("%s is %s, not a plain number", what, quote(field))
	case separator != ';' && mayGroupThousands(field):
		c.fail("%s is %s, where the comma may mark decimals or thousands: write it with a decimal point or without the comma", what, quote(field))
	}
	return value
}
