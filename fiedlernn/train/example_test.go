package train_test

import (
	"context"
	"fmt"
	"log"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
	"github.com/fiedlernn/fiedlernn/fiedlernn/train"
)

// A network learns to bisect ladders, however their vertices are numbered.
func ExampleFit() {
	var samples []datasets.Sample
	for seed := range uint64(12) {
		g, _ := generate.Grid2D(8, 2).Shuffle(seed)
		pair, err := spectral.Eigh(g)
		if err != nil {
			log.Fatal(err)
		}
		samples = append(samples, datasets.Sample{Graph: g, Fiedler: pair.Vector})
	}

	config := train.Tuned()
	config.Size, config.Hidden, config.LearningRate = 16, 16, 0.01
	config.Reordering, config.Augmentation = order.RCM, train.Shuffling
	split := datasets.Split{Train: samples[:8], Validation: samples[8:]}
	run, err := train.Fit(context.Background(), split, config, train.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f times the spectral cut\n", run.History[config.Epochs-1].CutRatio)
	// Output: 1.00 times the spectral cut
}
