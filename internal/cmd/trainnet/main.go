// Command trainnet rebuilds the weights of the built-in graph network, from
// generated graphs alone. Run it from the root of the module.
package main

import (
	"bytes"
	"context"
	"flag"
	"log"
	"os"
	"os/signal"

	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/fiedlernn/train"
	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
	"github.com/fiedlernn/fiedlernn/internal/graphnet"
)

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	config := train.NetworkRecipe()
	var options train.NetworkOptions
	output := flag.String("o", "", "write a model file here, and leave the built-in weights alone")
	flag.StringVar(&options.Checkpoint, "checkpoint", "", "a file to save to and resume from")
	flag.IntVar(&config.Layers, "layers", config.Layers, "depth of the cut head")
	flag.IntVar(&config.Graphs, "graphs", config.Graphs, "number of training graphs")
	flag.IntVar(&config.Epochs, "epochs", config.Epochs, "passes over them")
	flag.IntVar(&config.BatchSize, "batch", config.BatchSize, "graphs per step")
	flag.Float64Var(&config.LearningRate, "rate", config.LearningRate, "first learning rate")
	flag.Uint64Var(&config.Seed, "seed", config.Seed, "seed of the graphs and their order")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	options.Progress = func(e train.NetworkEpoch) {
		log.Printf("epoch %d of %d: loss %.4f, cut %.4f of spectral, Rayleigh quotient %.4f of λ₂, %.1f s", e.Number, config.Epochs, e.Loss, e.CutRatio, e.RayleighRatio, e.Seconds)
	}
	network, err := train.FitNetwork(ctx, config, options)
	if err != nil {
		return err
	}
	if *output != "" {
		return network.Save(*output)
	}
	return embed(network)
}

// embed replaces the built-in weights.
func embed(network *neural.Network) error {
	var file bytes.Buffer
	if err := network.Write(&file); err != nil {
		return err
	}
	model, err := graphnet.Decode(file.Bytes())
	if err != nil {
		return err
	}
	bare, err := model.Bare()
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes("internal/graphnet/network.f32", bare)
}
