package notebook

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/fiedlernn/fiedlernn/internal/setup"
)

// Execute runs the notebook at path in a fresh kernel, with env added to its
// environment, and saves the result under the same name in outDir. The first
// cell that fails ends it.
func Execute(ctx context.Context, tools *setup.Tools, path, outDir string, env ...string) (*Notebook, error) {
	if err := os.MkdirAll(outDir, 0o755); err != nil {
		return nil, err
	}
	result := filepath.Join(outDir, filepath.Base(path))
	cmd := tools.Jupyter(ctx, "execute", "--kernel_name", setup.HeadlessKernel, "--startup_timeout", "180", "--output", result, path)
	cmd.Env = append(cmd.Env, env...)
	if log, err := cmd.CombinedOutput(); err != nil {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return nil, fmt.Errorf("%s failed (%w):\n%s", filepath.Base(path), err, failure(string(log)))
	}
	return Read(result)
}

var terminalColor = regexp.MustCompile("\x1b\\[[0-9;]*m")

// failure cuts Jupyter's log down to the failed cell and its error, if it has one.
func failure(log string) string {
	if _, cell, ok := strings.Cut(log, "CellExecutionError: "); ok {
		log = cell
	}
	return strings.TrimSpace(terminalColor.ReplaceAllString(log, ""))
}

// CellTimes returns how long each code cell of a freshly executed notebook took,
// to the second, which is as finely as GoNB stamps its messages.
func (n *Notebook) CellTimes() []time.Duration {
	var times []time.Duration
	for _, cell := range n.Cells {
		stamps := child(cell, "metadata", "execution")
		start, startErr := time.Parse(time.RFC3339Nano, text(stamps["iopub.status.busy"]))
		end, endErr := time.Parse(time.RFC3339Nano, text(stamps["iopub.status.idle"]))
		if startErr == nil && endErr == nil {
			times = append(times, end.Sub(start))
		}
	}
	return times
}
