package vnsolver_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/vnsolver"
)

func ExampleSolve() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for _, g := range []*graph.Graph{generate.Grid2D(2, 3), generate.Petersen()} {
		answer, err := vnsolver.Solve(ctx, g)
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(answer.Verdict, len(answer.Cycle))
	}
	// Output:
	// hamiltonian 6
	// none 0
}

func ExampleDraw() {
	picture, err := vnsolver.Draw(generate.Petersen(), vnsolver.Layout{Shape: vnsolver.Spiral}, vnsolver.Style{}, 0)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.Bounds().Size())
	// Output: (224,224)
}
