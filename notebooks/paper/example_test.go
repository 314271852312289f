package paper_test

import (
	"context"
	"fmt"
	"log"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/notebooks/paper"
)

// A grid of 16 by 4 is numbered row by row, so the split by index cuts it the
// long way.
func Example() {
	set := paper.Set{Samples: []datasets.Sample{{Name: "grid", Graph: generate.Grid2D(16, 4)}}}
	results, err := paper.Evaluate(context.Background(), set, paper.Spectral(), paper.ByIndex())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results.Values, results.Ratio("INDEX", "SPEC"))
	// Output: map[INDEX:[16] SPEC:[4]] 4.00 [4.00, 4.00]
}
