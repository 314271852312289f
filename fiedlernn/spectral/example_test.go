package spectral_test

import (
	"context"
	"fmt"
	"log"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
)

func ExampleEigh() {
	pair, err := spectral.Eigh(generate.Path(4))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f %.3f\n", pair.Value, pair.Vector)
	// Output: 0.5858 [0.653 0.271 -0.271 -0.653]
}

// The first two vectors of a grid run along its two sides, and so draw it.
func ExampleSolve() {
	pairs, err := spectral.Solve(context.Background(), generate.Grid2D(120, 100), spectral.Options{Count: 2})
	if err != nil {
		log.Fatal(err)
	}
	x, y := pairs[0].Vector, pairs[1].Vector
	for _, corner := range []int{0, 119, 11880, 11999} {
		fmt.Printf("vertex %d at (%+.3f, %+.3f)\n", corner, x[corner], y[corner])
	}
	// Output:
	// vertex 0 at (+0.013, +0.013)
	// vertex 119 at (-0.013, +0.013)
	// vertex 11880 at (+0.013, -0.013)
	// vertex 11999 at (-0.013, -0.013)
}
