package graphnet

import (
	"context"
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// Trace holds what the two heads read and write for one graph. Training learns
// from the inputs, and checks its own definition against the outputs.
type Trace struct {
	Mass, Degree       []float32
	Ritz, Features     []vec.Row
	Values, Amplitudes vec.Row
	// Scores and Vectors come from the cut head and the Fiedler head.
	Scores, Vectors []vec.Row
}

// Trace runs both heads on the coarsest level of g, which for a small graph is
// g itself.
func (w *Workspace[W]) Trace(ctx context.Context, g *csr.Graph[W], share float64, seed uint64) (Trace, error) {
	w.weigh(g)
	if err := w.descend(ctx, g, seed); err != nil {
		return Trace{}, err
	}
	t := Trace{Mass: slices.Clone(w.mass), Degree: slices.Clone(w.degree), Ritz: slices.Clone(w.layers.Score), Values: w.values, Amplitudes: w.amplitudes()}
	m := w.model()
	w.fiedlerHead(m)
	t.Features, t.Vectors = slices.Clone(w.features), slices.Clone(w.layers.Score)
	copy(w.layers.Score, t.Ritz)
	w.propose(m)
	err := w.cutHead(ctx, m.Cut, share)
	t.Scores = slices.Clone(w.layers.Score)
	return t, err
}
