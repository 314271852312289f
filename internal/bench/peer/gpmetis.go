package peer

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
)

// Gpmetis returns the path of METIS's command: the system's, or else the one in
// the environment that FIEDLERNN_PEERS names.
func Gpmetis() (string, error) {
	if path, err := exec.LookPath("gpmetis"); err == nil {
		return path, nil
	}
	return exec.LookPath(filepath.Join(os.Getenv("FIEDLERNN_PEERS"), "bin", "gpmetis"))
}

// GpmetisFigure returns the number that follows a label, such as "Edgecut:",
// in what gpmetis printed.
func GpmetisFigure(output, label string) (float64, error) {
	match := regexp.MustCompile(regexp.QuoteMeta(label) + `\s*([\d.]+)`).FindStringSubmatch(output)
	if match == nil {
		return 0, fmt.Errorf("gpmetis printed no %q:\n%s", label, output)
	}
	return strconv.ParseFloat(match[1], 64)
}
