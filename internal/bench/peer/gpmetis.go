package peer

import (
	"fmt"
	"regexp"
	"strconv"
)

// GpmetisFigure returns the number that follows a label, such as "Edgecut:",
// in what gpmetis printed.
func GpmetisFigure(output, label string) (float64, error) {
	match := regexp.MustCompile(regexp.QuoteMeta(label) + `\s*([\d.]+)`).FindStringSubmatch(output)
	if match == nil {
		return 0, fmt.Errorf("gpmetis printed no %q:\n%s", label, output)
	}
	return strconv.ParseFloat(match[1], 64)
}
