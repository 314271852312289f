package order_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
)

// peerFill holds the fill of SuiteSparse's amd_order 3.3.3 and of METIS_NodeND
// 5.1.0 at their defaults, as internal/bench/order prints it. No setting was
// tuned on these matrices.
var peerFill = map[string]struct{ amd, metis float64 }{
	"1138_bus":      {2127, 2412},
	"bcsstk13":      {263939, 258586},
	"bcsstk29":      {1771700, 1631987},
	"ca-GrQc":       {51973, 62817},
	"cond-mat":      {487081, 563311},
	"delaunay_n14":  {316780, 315907},
	"email":         {45825, 46460},
	"G14":           {45345, 53754},
	"PGPgiantcompo": {62458, 67669},
	"wing":          {10550483, 5192440},
}

func TestFillIsCloseToThePeersOnRealMatrices(t *testing.T) {
	folder := os.Getenv("FIEDLERNN_DATA")
	if folder == "" {
		t.Skip("FIEDLERNN_DATA is not set")
	}
	for name, peers := range peerFill {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(folder, "suitesparse", name+".mtx.gz")
			if _, err := os.Stat(path); err != nil {
				t.Skip(err)
			}
			g, err := graphio.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			if ratio := float64(fill(t, g, order.AMD)) / peers.amd; ratio > 1.1 {
				t.Errorf("AMD fills %.3f times as much as SuiteSparse's", ratio)
			}
			if ratio := float64(fill(t, g, order.ND)) / peers.metis; ratio > 1.3 {
				t.Errorf("ND fills %.3f times as much as METIS's", ratio)
			}
		})
	}
}
