package hierarchy

import (
	"slices"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/csr"
)

func TestLevelsKeepPartsCutsAndWeights(t *testing.T) {
	var h Hierarchy[int32] // shared, as its memory must not leak between graphs
	for name, source := range map[string]*graph.Graph{
		"grid": generate.Grid2D(150, 150), "hubs": generate.PowerLaw.Graph(8000, 1),
		"dense levels": generate.Random(40_000, 700_000, 1),
		"star":         generate.Star(5000), "no edges": generate.Empty(5000),
	} {
		g, parts := csr.View[int32](source), make([]int32, source.NumVertices())
		for v := range parts {
			parts[v] = int32(3 * v / len(parts))
		}
		opts := Options{Size: 100, MaxWeight: g.TotalWeight / 25, Parts: parts, Threads: 2}
		if err := h.Build(t.Context(), &g, opts); err != nil {
			t.Fatal(err)
		}
		if size := h.Graph(h.Depth()).Len(); size > 2*opts.Size {
			t.Errorf("%s stalls at %d vertices", name, size)
		}
		for level := 1; level <= h.Depth(); level++ {
			coarse := h.Graph(level)
			if coarse.Cut(h.Parts(level), 1) != g.Cut(parts, 1) || slices.Max(coarse.VertexWeights) > opts.MaxWeight ||
				!slices.Equal(coarse.PartWeights(h.Parts(level), 3), g.PartWeights(parts, 3)) {
				t.Errorf("%s: level %d changes the cut or the weights", name, level)
			}
		}
	}
}

func TestLightComponentsAreSetAside(t *testing.T) {
	g := csr.View[int32](generate.Union(generate.Grid2D(30, 30), generate.Empty(5), generate.Path(2)))
	var h Hierarchy[int32]
	if err := h.Build(t.Context(), &g, Options{Size: 20, SetAside: 3}); err != nil {
		t.Fatal(err)
	}
	if left := h.Graph(h.Depth()).TotalWeight; left != 900 || !slices.Equal(h.Aside, []int64{1, 1, 1, 1, 1, 2}) {
		t.Errorf("set aside %v, leaving %d", h.Aside, left)
	}
}
