package device

import (
	"errors"
	"strings"
	"testing"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/gobackend"
)

type mockGPU struct{ compute.Backend }

func (mockGPU) Name() string        { return "mock" }
func (mockGPU) String() string      { return "mock" }
func (mockGPU) Description() string { return "a GPU" }

func TestChoose(t *testing.T) {
	compute.Register("mock", func(config string) (compute.Backend, error) {
		switch config {
		case "absent":
			return nil, errors.New("no driver")
		case "broken":
			panic(errors.New("bad driver"))
		}
		return mockGPU{gobackend.GetBackend()}, nil
	})
	for _, test := range []struct {
		requested string
		gpus      []string
		want      string
	}{
		{"", nil, "CPU: "},
		{"", []string{"mock:absent", "mock:broken"}, "CPU: "},
		{"", []string{"mock:absent", "mock"}, "mock: a GPU"},
		{"go", []string{"mock"}, "CPU: "},
		{"mock:absent", nil, `GOMLX_BACKEND: backend "mock:absent": no driver`},
		{"tpu", nil, `GOMLX_BACKEND: no backend "tpu"`},
	} {
		d, err := choose(test.requested, test.gpus)
		got := ""
		if err != nil {
			got = err.Error()
		} else {
			got = d.String()
		}
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("%q with %v: %q, want %q", test.requested, test.gpus, got, test.want)
		}
	}
}
