package graphio_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

func ExampleRead() {
	const table = `Source,Target,Weight
Oslo,Bergen,7
Bergen,Oslo,6
Oslo,Trondheim,5
`
	file, err := graphio.Read(context.Background(), strings.NewReader(table), "trains.csv", graphio.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for edge := range file.Graph.Edges() {
		fmt.Println(file.Names[edge.U], file.Names[edge.V], edge.Weight)
	}
	fmt.Println(file.Report)
	// Output:
	// Oslo Bergen 7
	// Oslo Trondheim 5
	// edge weights: from the column "Weight"; repeats merged: 1; title or header lines skipped: 1
}

func ExampleWrite() {
	triangle, err := graphio.ParseGraph6("Bw")
	if err != nil {
		log.Fatal(err)
	}
	if err := graphio.Write(os.Stdout, triangle, graphio.METIS); err != nil {
		log.Fatal(err)
	}
	// Output:
	// 3 3
	// 2 3
	// 1 3
	// 1 2
}

func ExampleParseError() {
	const matrix = `%%MatrixMarket matrix coordinate pattern symmetric
3 3 2
2 1
`
	_, err := graphio.Read(context.Background(), strings.NewReader(matrix), "short.mtx", graphio.Options{})
	fmt.Println(err)
	// Output: short.mtx:2: wrong number of entries: expected 2, found 1
}
