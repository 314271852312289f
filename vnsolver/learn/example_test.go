package learn_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/vnsolver"
	"github.com/fiedlernn/fiedlernn/vnsolver/learn"
)

func Example() {
	ctx := context.Background()
	set, err := vnsolver.Generate(ctx, vnsolver.Small, 600, 1)
	if err != nil {
		log.Fatal(err)
	}
	split, err := set.Split(10, 0)
	if err != nil {
		log.Fatal(err)
	}
	config := learn.Quick().ResNet
	config.Layout.Shape, config.Epochs = vnsolver.Structural, 1
	classifier, err := learn.Train(ctx, config, split, learn.Options{})
	if err != nil {
		log.Fatal(err)
	}
	reply, err := classifier.Ask(ctx, generate.Petersen(), time.Minute)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(reply.Drawing.Bounds().Size(), reply.Exact.Verdict)
	// Output: (64,64) none
}
