// Package device chooses where GoMLX computes: on an NVIDIA GPU when there is
// one, and otherwise on the CPU through the pure-Go backend.
package device

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/gobackend"
	"github.com/gomlx/gomlx/support/exceptions"
)

// Device is an open GoMLX backend.
type Device struct {
	compute.Backend
}

// gpuConfigs lists the linked GPU backends in the order in which they are tried.
var gpuConfigs []string

// cpuConfig skips the backend's bandwidth probe, which allocates up to 512 MiB
// for the sake of operations that no model here runs.
const cpuConfig = gobackend.BackendName + ":no_probe"

var (
	cpu    = sync.OnceValues(func() (Device, error) { return Open(cpuConfig) })
	chosen = sync.OnceValues(func() (Device, error) { return choose(os.Getenv(compute.ConfigEnvVar), gpuConfigs) })
)

// Default returns the device that GOMLX_BACKEND names, else the first GPU that
// opens, else the CPU. The whole process shares it.
func Default() (Device, error) { return chosen() }

// CPU returns the pure-Go backend. The whole process shares it.
func CPU() (Device, error) { return cpu() }

func choose(requested string, gpus []string) (Device, error) {
	if requested != "" {
		d, err := Open(requested)
		if err != nil {
			return Device{}, fmt.Errorf("%s: %w", compute.ConfigEnvVar, err)
		}
		return d, nil
	}
	for _, config := range gpus {
		if d, err := Open(config); err == nil {
			return d, nil
		}
	}
	return CPU()
}

// Open opens the backend of a GoMLX configuration such as "cuda:notf32".
func Open(config string) (Device, error) {
	name, _, _ := strings.Cut(config, ":")
	if linked := compute.List(); !slices.Contains(linked, name) {
		slices.Sort(linked)
		return Device{}, fmt.Errorf("no backend %q in this build, which has %s", name, strings.Join(linked, ", "))
	}
	var backend compute.Backend
	var err error
	if thrown := exceptions.TryCatch[error](func() { backend, err = compute.NewWithConfig(config) }); thrown != nil {
		err = thrown
	}
	if err != nil {
		return Device{}, fmt.Errorf("backend %q: %w", config, err)
	}
	return Device{backend}, nil
}

// IsCPU reports whether d is the pure-Go backend.
func (d Device) IsCPU() bool { return d.Backend.String() == gobackend.BackendName }

// String names the device for people, and warns when the CPU lacks its SIMD
// kernels.
func (d Device) String() string {
	description := strings.Replace(d.Description(), ", no_probe", "", 1)
	switch {
	case !d.IsCPU():
		return d.Name() + ": " + description
	case strings.Contains(description, "SIMD"):
		return "CPU: " + description
	}
	return "CPU: " + description + " without SIMD, which is many times slower; build with GOEXPERIMENT=simd"
}
