// Package order renumbers the vertices of a graph, as one reorders a sparse
// symmetric matrix: to narrow its band, or to keep its Cholesky factor sparse.
//
// An order lists the old vertices in their new sequence, order[new] = old, as
// [graph.Graph.Permute] takes it. Only the pattern counts; weights are ignored.
package order

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/csr"
)

// Method is a way to order vertices.
type Method int

const (
	// Natural keeps the graph's own numbering.
	Natural Method = iota
	// RCM is reverse Cuthill–McKee (George, 1971) from a pseudo-peripheral
	// vertex. It narrows the band.
	RCM
	// ND is nested dissection (George, 1973) with multilevel vertex separators.
	// It gives the least fill on large meshes.
	ND
	// AMD is approximate minimum degree (Amestoy, Davis and Duff, 1996). It is
	// several times as fast as ND, and gives less fill on many small or
	// irregular graphs.
	AMD
)

var methodNames = []string{Natural: "natural", RCM: "rcm", ND: "nd", AMD: "amd"}

// Methods lists every method.
func Methods() []Method { return []Method{Natural, RCM, ND, AMD} }

// String returns "natural", "rcm", "nd" or "amd".
func (m Method) String() string {
	if m < 0 || int(m) >= len(methodNames) {
		return fmt.Sprintf("Method(%d)", int(m))
	}
	return methodNames[m]
}

// MarshalText stores a method by its name.
func (m Method) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText reads a method's name, in any case.
func (m *Method) UnmarshalText(name []byte) error {
	at := slices.Index(methodNames, strings.ToLower(string(name)))
	if at < 0 {
		return fmt.Errorf("unknown ordering %q: it must be one of %s", name, strings.Join(methodNames, ", "))
	}
	*m = Method(at)
	return nil
}

// Options tunes [Compute]. The zero value is the default.
type Options struct {
	// Seed varies the separators of [ND]. The other methods draw nothing.
	Seed uint64
	// Threads bounds the goroutines of [ND]. Zero means every core. The order
	// does not depend on it.
	Threads int
	// Progress, if set, is called now and then with the fraction that is done,
	// never from two goroutines at once.
	Progress func(done float64)
}

// Compute orders the vertices of g, which may be disconnected.
func Compute(ctx context.Context, g *graph.Graph, method Method, options Options) ([]int, error) {
	if g == nil {
		return nil, errNoGraph
	}
	order := make([]int32, g.NumVertices(), g.NumVertices()+1)
	watch := &watch{ctx: ctx, progress: options.Progress, total: len(order)}
	switch method {
	case Natural:
		for v := range order {
			order[v] = int32(v)
		}
	case RCM:
		reverseCuthillMcKee(pattern(g), order, watch)
	case ND:
		nestedDissection(pattern(g), order, options, watch)
	case AMD:
		new(quotient).order(pattern(g), order, watch)
	default:
		return nil, fmt.Errorf("unknown ordering %v", method)
	}
	if watch.stopped(len(order)) {
		return nil, ctx.Err()
	}
	return csr.Convert[int](order), nil
}
