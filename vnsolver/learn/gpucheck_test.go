package learn

import (
	"testing"

	"github.com/fiedlernn/fiedlernn/internal/device"
	"github.com/fiedlernn/fiedlernn/internal/gpucheck"
)

// A single thread sums in another order, as a GPU would.
func TestNetworksAgreeBetweenDevices(t *testing.T) {
	cases := must(gpucheck.Cases())
	if len(cases) != 3 {
		t.Fatalf("got %d cases", len(cases))
	}
	for _, c := range cases {
		report := must(gpucheck.Compare(t.Context(), c, must(device.CPU()), must(device.Open("go:no_probe,parallelism=0")), 1))
		if !report.Passed() {
			t.Errorf("%s: %+v", c.Name, report)
		}
	}
}
