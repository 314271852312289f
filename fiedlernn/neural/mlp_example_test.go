package neural_test

import (
	"context"
	"fmt"
	"log"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
)

func ExampleMLP_Estimate() {
	m, err := neural.LoadMLP("testdata/mlp-v1.safetensors")
	if err != nil {
		log.Fatal(err)
	}
	g := generate.Path(m.Size())

	// The file says in which order the network reads a graph.
	method, err := order.ParseMethod(m.Spec().Reordering)
	if err != nil {
		log.Fatal(err)
	}
	numbering, err := order.Compute(context.Background(), g, method, order.Options{})
	if err != nil {
		log.Fatal(err)
	}
	vector, err := m.Estimate(g, numbering)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(m)
	fmt.Println(len(vector), "values")
	// Output:
	// MLP 16 → 3 sigmoid → 4, scaling max-degree, amd order
	// 4 values
}
