//go:build xla

package device

import "github.com/gomlx/go-xla/compute/xla"

// A build with this tag asks for PJRT, so its CUDA plugin is tried first.
func init() { gpuConfigs = append([]string{xla.BackendName + ":cuda"}, gpuConfigs...) }
