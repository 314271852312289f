package figures

import (
	"encoding/csv"
	"fmt"
	"html"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fiedlernn/fiedlernn/internal/spreadsheet"
)

// notMeasured stands for NaN.
const notMeasured = "not measured"

// Table is a table of text and numbers. Text stays text in every format.
type Table struct {
	Title  string
	Header []string
	// Rows holds strings, integers, floats and values from [Fixed]. A nil or
	// missing cell is blank, and NaN reads "not measured". Other values are
	// printed as fmt prints them.
	Rows [][]any
	// Note is printed below the table.
	Note string
	// Source says where the data came from. It follows the note, and fills a
	// last column of the CSV.
	Source string
}

// NewTable returns a table with a title, column names and no rows.
func NewTable(title string, header ...string) *Table {
	return &Table{Title: title, Header: header}
}

// Add appends a row.
func (t *Table) Add(cells ...any) { t.Rows = append(t.Rows, cells) }

// Number is a cell that shows a chosen number of decimals. CSV keeps them all.
type Number struct {
	Value    float64
	Decimals int
}

// Fixed returns a cell that shows value with the given number of decimals.
func Fixed(value float64, decimals int) Number { return Number{value, decimals} }

// String gives the number as a table shows it.
func (n Number) String() string {
	if math.IsNaN(n.Value) {
		return notMeasured
	}
	return strconv.FormatFloat(n.Value, 'f', n.Decimals, 64)
}

// Save writes base.csv, base.html and base.tex, and makes the folder if need be.
func (t *Table) Save(base string) error {
	text := func(render func() string) func() ([]byte, error) {
		return func() ([]byte, error) { return []byte(render()), nil }
	}
	page := func() string {
		return "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>" + html.EscapeString(t.Title) + "</title>\n" + t.HTML()
	}
	return saveAll(base, []format{{".csv", text(t.CSV)}, {".html", text(page)}, {".tex", text(t.LaTeX)}})
}

// CSV returns the header and the rows, with numbers in full. Text that a
// spreadsheet would run as a formula gets a leading apostrophe.
func (t *Table) CSV() string {
	var out strings.Builder
	w := csv.NewWriter(&out)
	columns := t.columns()
	record := make([]string, 0, columns+1)
	write := func(row []any, source string) {
		record = record[:0]
		for i := range columns {
			record = append(record, csvCell(cellAt(row, i)))
		}
		if t.Source != "" {
			record = append(record, csvCell(source))
		}
		_ = w.Write(record) // a strings.Builder does not fail
	}
	write(t.headerRow(), "source")
	for _, row := range t.Rows {
		write(row, t.Source)
	}
	w.Flush()
	return out.String()
}

func csvCell(cell any) string {
	switch v := cell.(type) {
	case Number:
		return csvCell(v.Value)
	case float64:
		if math.IsNaN(v) {
			return notMeasured
		}
		if size := math.Abs(v); size != 0 && (size < 1e-5 || size > 1e15) {
			return strconv.FormatFloat(v, 'g', -1, 64)
		}
		return strconv.FormatFloat(v, 'f', -1, 64)
	case int:
		return strconv.Itoa(v)
	}
	if isNumber(cell) {
		return show(cell)
	}
	return spreadsheet.Text(show(cell))
}

// show gives a cell as a reader sees it: floats to four significant digits.
func show(cell any) string {
	switch v := cell.(type) {
	case nil:
		return ""
	case float32:
		return show(float64(v))
	case float64:
		if math.IsNaN(v) || math.Abs(v) >= 1000 && math.Abs(v) < 1e15 {
			return Fixed(v, 0).String()
		}
		return strconv.FormatFloat(v, 'g', 4, 64)
	}
	return fmt.Sprint(cell)
}

func isNumber(cell any) bool {
	if _, ok := cell.(Number); ok {
		return true
	}
	_, named := cell.(fmt.Stringer)
	v := reflect.ValueOf(cell)
	return !named && (v.CanInt() || v.CanUint() || v.CanFloat())
}

func cellAt(row []any, i int) any {
	if i >= len(row) {
		return nil
	}
	return row[i]
}

func (t *Table) headerRow() []any {
	row := make([]any, len(t.Header))
	for i, name := range t.Header {
		row[i] = name
	}
	return row
}

func (t *Table) columns() int {
	columns := len(t.Header)
	for _, row := range t.Rows {
		columns = max(columns, len(row))
	}
	return columns
}

// shown returns the header and then the rows as escaped text, and which columns
// hold numbers and so align to the right.
func (t *Table) shown(escape func(string) string) (rows [][]string, right []bool) {
	right = make([]bool, t.columns())
	for _, row := range slices.Concat([][]any{t.headerRow()}, t.Rows) {
		texts := make([]string, len(right))
		for i, cell := range row {
			texts[i] = escape(printable(show(cell)))
			right[i] = right[i] || isNumber(cell)
		}
		rows = append(rows, texts)
	}
	return rows, right
}

func (t *Table) footer() string { return printable(strings.TrimSpace(t.Note + " " + t.Source)) }

// HTML returns a table element with its own styles, which needs no script.
func (t *Table) HTML() string {
	rows, right := t.shown(html.EscapeString)
	var out strings.Builder
	out.WriteString(`<table style="border-collapse:collapse;table-layout:auto">` + "\n")
	if t.Title != "" {
		fmt.Fprintf(&out, `<caption style="caption-side:top;text-align:left;font-weight:bold">%s</caption>`+"\n", html.EscapeString(t.Title))
	}
	writeRow := func(tag string, row []string) {
		out.WriteString("<tr>")
		for i, text := range row {
			align := "left"
			if right[i] {
				align = "right"
			}
			fmt.Fprintf(&out, `<%s style="text-align:%s;padding:2px 8px">%s</%[1]s>`, tag, align, text)
		}
		out.WriteString("</tr>\n")
	}
	out.WriteString(`<thead style="border-top:2px solid;border-bottom:1px solid">` + "\n")
	writeRow("th", rows[0])
	out.WriteString("</thead>\n" + `<tbody style="border-bottom:2px solid">` + "\n")
	for _, row := range rows[1:] {
		writeRow("td", row)
	}
	out.WriteString("</tbody>\n</table>\n")
	if footer := t.footer(); footer != "" {
		fmt.Fprintf(&out, "<p><small>%s</small></p>\n", html.EscapeString(footer))
	}
	return out.String()
}

// String returns the table as aligned plain text.
func (t *Table) String() string {
	rows, right := t.shown(strings.TrimSpace)
	widths := make([]int, len(right))
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(text))
		}
	}
	lines := []string{printable(t.Title)}
	for _, row := range rows {
		for i, text := range row {
			width := -widths[i]
			if right[i] {
				width = widths[i]
			}
			row[i] = fmt.Sprintf("%*s", width, text)
		}
		lines = append(lines, strings.TrimRight(strings.Join(row, "  "), " "))
	}
	return strings.Trim(strings.Join(append(lines, t.footer()), "\n"), "\n") + "\n"
}
