package peer

import (
	"fmt"
	"regexp"
	"strconv"
)

// Figure returns the number that follows a label, such as "Edgecut:", in what a
// peer printed.
func Figure(output, label string) (float64, error) {
	match := regexp.MustCompile(regexp.QuoteMeta(label) + `\s*([\d.]+)`).FindStringSubmatch(output)
	if match == nil {
		return 0, fmt.Errorf("the peer printed no %q:\n%s", label, output)
	}
	return strconv.ParseFloat(match[1], 64)
}
