package neural_test

import (
	"fmt"
	"log"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
)

func ExampleMLP_Estimate() {
	m, err := neural.LoadMLP("testdata/mlp-v1.safetensors")
	if err != nil {
		log.Fatal(err)
	}
	g := generate.Path(m.Size())

	vector, err := m.Estimate(g)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	fmt.Println(len(vector), "values")
	// Output:
	// MLP 16 → 3 sigmoid → 4, scaling max-degree, amd order
	// 4 values
}
