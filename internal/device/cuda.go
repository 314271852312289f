//go:build linux && (amd64 || arm64)

package device

import cuda "github.com/gomlx/compute-cuda"

// TF32 keeps only 10 bits of each factor. Strict float32 lets a model trained
// on the GPU agree with the CPU that will run it.
func init() { gpuConfigs = append(gpuConfigs, cuda.BackendName+":notf32") }
