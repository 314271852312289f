// A program of another module, as a service that only partitions would be.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

func main() {
	ctx := context.Background()
	file, err := graphio.Read(ctx, os.Stdin, "request", graphio.Options{})
	if err != nil {
		log.Fatal(err)
	}
	partition, err := fiedlernn.Partition(ctx, file.Graph, 2, fiedlernn.Options{})
	if err != nil {
		log.Fatal(err)
	}
	pair, err := fiedlernn.Fiedler(ctx, file.Graph, fiedlernn.FiedlerOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("cut %g, value %.4f\n", partition.Cut, pair.Value)
}
