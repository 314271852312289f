// Package spreadsheet keeps text in a CSV file from being run as a formula.
package spreadsheet

import "strings"

// Text puts an apostrophe before text that a spreadsheet would take for a
// formula, as some do even behind spaces.
func Text(text string) string {
	if start := strings.TrimLeft(text, " "); start != "" && strings.IndexByte("=+-@\t\r", start[0]) >= 0 {
		return "'" + text
	}
	return text
}
