// Package lab is what the notebooks' cells share: display, cached training runs
// and live controls.
//
// GoNB compiles each cell into a new process, so declarations carry over from
// cell to cell and values do not. Results pass through the disk instead: a
// [Trainer] or [Cached] computes once, and the same call in a later cell,
// notebook or kernel finds the result. A result is filed under its inputs and
// the source code that made it, so an edit to either recomputes it.
//
// Outside a notebook, the display functions print plain text.
package lab

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"sync"

	"github.com/janpfeifer/gonb/gonbui"

	"github.com/fiedlernn/fiedlernn/internal/cache"
)

// Context returns the cell's context, which Jupyter's interrupt button cancels.
func Context() context.Context { return cellContext() }

var cellContext = sync.OnceValue(func() context.Context {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop)
	return ctx
})

// Check ends the cell with err's message, and no stack trace, unless err is nil.
func Check(err error) {
	if err == nil {
		return
	}
	gonbui.Sync()
	if errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "Interrupted. Run the cell again to continue.")
	} else {
		fmt.Fprintln(os.Stderr, "Error:", err)
	}
	os.Exit(1)
}

// Must returns value, or ends the cell as [Check] does.
func Must[T any](value T, err error) T {
	Check(err)
	return value
}

// Small reports whether the notebook is only being checked, as by `make check`,
// and should do the least work that runs every line.
func Small() bool { return os.Getenv("FIEDLERNN_SIZE") == "small" }

// Pick returns small when [Small] holds, and otherwise full.
func Pick[T any](small, full T) T {
	if Small() {
		return small
	}
	return full
}

// PickLong is [Pick] with a third choice for the long studies, such as many
// seeds and wide sweeps.
func PickLong[T any](small, full, long T) T {
	if os.Getenv("FIEDLERNN_SIZE") == "long" {
		return long
	}
	return Pick(small, full)
}

// Out returns the path of a file under the output folder, and creates the folders
// that lead to it. The output folder is FIEDLERNN_OUT, or the checkout's out/.
func Out(parts ...string) string {
	root := os.Getenv("FIEDLERNN_OUT")
	if root == "" {
		root = filepath.Join(cache.ModuleRoot(), "out")
	}
	path := filepath.Join(root, filepath.Join(parts...))
	Check(os.MkdirAll(filepath.Dir(path), 0o755))
	return path
}

// watched reports whether a person may be looking at the cell while it runs.
func watched() bool { return gonbui.IsNotebook && os.Getenv("FIEDLERNN_HEADLESS") == "" }
