package fiedlernn_test

import (
	"context"
	"fmt"
	"log"

	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

func ExamplePartition() {
	// Two triangles, joined by the edge 2–3.
	g, err := graph.FromEdges(6, [][2]int{{0, 1}, {1, 2}, {0, 2}, {2, 3}, {3, 4}, {4, 5}, {3, 5}})
	if err != nil {
		log.Fatal(err)
	}
	p, err := fiedlernn.Partition(context.Background(), g, 2, fiedlernn.Options{Imbalance: new(0.0)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("cut", p.Cut, "weights", p.PartWeights, "bridge cut:", p.Labels[2] != p.Labels[3])
	// Output: cut 1 weights [3 3] bridge cut: true
}
