package graphio

import (
	"fmt"
	"io"
	"strings"

	"github.com/fiedlernn/fiedlernn/internal/spreadsheet"
)

// WriteLabels writes a label per line in vertex order, as gpmetis does. If
// there are names, each line is the name, a tab and the label, with a comma
// for the tab if path ends in .csv. A failure leaves path as it was.
func WriteLabels(path string, labels []int, names []string) error {
	return writeFile(path, func(w io.Writer) error { return writeValues(w, labels, names, extension(path) == "csv") })
}

// WriteVector is [WriteLabels] for a number per vertex, which it writes with
// the fewest digits that read back exactly.
func WriteVector(path string, vector []float64, names []string) error {
	return writeFile(path, func(w io.Writer) error { return writeValues(w, vector, names, extension(path) == "csv") })
}

// WriteValues writes to w what [WriteLabels] or [WriteVector] would put in a
// file that is not CSV.
func WriteValues[T int | float64](w io.Writer, values []T, names []string) error {
	return writeValues(w, values, names, false)
}

func writeValues[T int | float64](w io.Writer, values []T, names []string, csv bool) error {
	if names != nil && len(names) != len(values) {
		return fmt.Errorf("%d values for %d names", len(values), len(names))
	}
	out := lineWriter{w: w}
	labels, areLabels := any(values).([]int)
	for v, value := range values {
		if names != nil {
			out.buffer = appendName(out.buffer, names[v], csv)
		}
		if areLabels {
			out.buffer = appendInteger(out.buffer, labels[v])
		} else {
			out.number(float64(value))
		}
		out.endLine()
	}
	return out.flush()
}

// appendName appends a name and the separator behind it.
func appendName(line []byte, name string, csv bool) []byte {
	separator := "\t"
	if csv {
		separator, name = ",", asSpreadsheetText(name)
	}
	if name == "" || isComment(name[0]) || name[0] == '\'' || strings.ContainsAny(name, "\"\r\n\t") || csv && strings.ContainsAny(name, ",;") {
		name = `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return append(append(line, name...), separator...)
}

// asSpreadsheetText leaves a number such as -1 as it is.
func asSpreadsheetText(name string) string {
	if text := spreadsheet.Text(name); text != name && !isNumber(name) {
		return text
	}
	return name
}
