package main

import (
	"context"
	"fmt"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
)

// grow shows the cost per vertex, which is constant where growth is linear.
func grow(ctx context.Context) error {
	fmt.Println("| Family | Vertices | Iterations | Seconds | µs per vertex | Bytes allocated per vertex |")
	fmt.Println("|---|--:|--:|--:|--:|--:|")
	for _, family := range []generate.Family{generate.Mesh2D, generate.Mesh3D, generate.Road} {
		for _, n := range []int{100_000, 300_000, 1_000_000} {
			g := family.Graph(n, 1)
			best, err := solve(ctx, g, spectral.Options{})
			if err != nil {
				return fmt.Errorf("%s of %d vertices: %w", family, n, err)
			}
			fmt.Printf("| %s | %d | %d | %.3f | %.2f | %d |\n",
				family, n, best.iterations, best.Seconds, 1e6*best.Seconds/float64(n), best.allocated/uint64(n))
		}
	}
	return nil
}
