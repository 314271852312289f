package spectral_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
)

// The values are those of SciPy's shift-invert eigsh.
func TestRealGraphs(t *testing.T) {
	folder := filepath.Join(os.Getenv("FIEDLERNN_DATA"), "bench")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("FIEDLERNN_DATA holds no benchmark graphs")
	}
	for name, want := range map[string]float64{
		"4elt":              0.000770432350402208,
		"add20":             0.05752120831176857,
		"facebook_combined": 0.018147647547099823,
		"luxembourg.osm":    1.2631856301928385e-06,
	} {
		g, err := graphio.ReadFile(filepath.Join(folder, name+".graph.gz"))
		if err != nil {
			t.Fatal(err)
		}
		if p := solve(t, g, spectral.Options{})[0]; !near(p.Value, want, 1e-8) || p.Residual > 1e-5*want {
			t.Errorf("%s: value %g with residual %g, want %g", name, p.Value, p.Residual, want)
		}
	}
}
