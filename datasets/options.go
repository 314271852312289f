package datasets

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
)

// FolderEnv is the environment variable that names the default data folder.
const FolderEnv = "FIEDLERNN_DATA"

// The number of vertices in a sample: the paper's, and the most there may be.
const (
	DefaultSize = 128
	MaxSize     = 512
)

// Options says which corpus to build. The zero value asks for the paper's, from
// the folder in [FolderEnv], or from the generators if that is not set.
type Options struct {
	// Folder is a data folder as `make data` fills it, or any folder of graph
	// files.
	Folder string
	// Generated asks for the generators even if [FolderEnv] is set.
	Generated bool
	// Size is the number of vertices in a sample. Zero means [DefaultSize].
	Size int
	// Orders lists the orders in which each matrix is filtered. Empty means all
	// four.
	Orders []order.Method
	// Limit keeps that many matrices at most, spread over the families, for a
	// quick trial. Zero keeps all.
	Limit int
	// Seed drives the generators and nested dissection.
	Seed uint64
	// Threads bounds the goroutines. Zero means every core. The corpus does not
	// depend on it.
	Threads int
	// Progress, if set, is called with the fraction that is done, never from two
	// goroutines at once.
	Progress func(done float64) `json:"-"`
}

// resolve fills in the defaults. Afterward an empty Folder means the generators.
func (o Options) resolve() (Options, error) {
	o.Size = cmp.Or(o.Size, DefaultSize)
	switch {
	case o.Size < 2 || o.Size > MaxSize:
		return o, fmt.Errorf("graph size %d: it must be between 2 and %d", o.Size, MaxSize)
	case o.Limit < 0:
		return o, fmt.Errorf("a limit of %d matrices: it must not be negative", o.Limit)
	case o.Generated && o.Folder != "":
		return o, fmt.Errorf("both the generators and the folder %s were asked for", o.Folder)
	case !o.Generated:
		o.Folder = cmp.Or(o.Folder, os.Getenv(FolderEnv))
	}
	if len(o.Orders) == 0 {
		o.Orders = order.Methods()
	}
	o.Orders = slices.Compact(slices.Sorted(slices.Values(o.Orders)))
	return o, nil
}

// stage returns options whose progress fills [from, to] of o's.
func (o Options) stage(from, to float64) Options {
	if report := o.Progress; report != nil {
		o.Progress = func(done float64) { report(from + done*(to-from)) }
	}
	return o
}
