// Command mlp times the paper's network: a training epoch beside PyTorch's, and
// inference beside PyTorch, NumPy's eigh and METIS. It also checks that the
// faster forms compute the same thing.
//
// It uses the corpus of FIEDLERNN_DATA, or else the generated one.
package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/internal/peer"
)

//go:embed peers.py
var script string

// suite is what both comparisons use.
type suite struct {
	split datasets.Split
	// path is where models pass from Go to Python.
	path string
}

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	corpus, err := datasets.Load(ctx, datasets.Options{})
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "mlp")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	s := suite{path: filepath.Join(folder, "model.safetensors")}
	if s.split, err = corpus.RandomSplit(0); err != nil {
		return err
	}
	fmt.Printf("## The paper's MLP\n\n%s: %d training and %d test graphs.\n\n", corpus.Name, len(s.split.Train), len(s.split.Test))
	model, err := s.compareTraining(ctx)
	if err != nil {
		return err
	}
	return s.compareInference(ctx, model)
}

// startPeers returns a Python that has the samples and the weights of m. The
// thread count must be fixed before its libraries load.
func (s *suite) startPeers(ctx context.Context, threads int, samples []datasets.Sample, m *neural.MLP) (*peer.Python, error) {
	python, err := peer.Start(ctx, script, fmt.Sprint("OMP_NUM_THREADS=", threads), fmt.Sprint("OPENBLAS_NUM_THREADS=", threads))
	if err != nil {
		return nil, err
	}
	if err = m.Save(s.path); err == nil {
		err = python.Call(new(any), "load", s.path)
	}
	for i := 0; i < len(samples) && err == nil; i++ {
		err = python.Call(new(any), "keep", samples[i].Graph, samples[i].Fiedler)
	}
	if err != nil {
		return nil, errors.Join(err, python.Close())
	}
	return python, nil
}
