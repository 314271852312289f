// Command partition compares the partitioner's cuts and times with those of
// METIS k-way, at ε = 0.03.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/internal/peer"
)

var ks = []int{2, 8, 64}

func main() {
	only := flag.String("only", "", "run the contenders that match this `pattern`, such as \"^Default$\"")
	tuning := flag.Bool("tuning", false, "leave out the held-out graphs")
	flag.Parse()
	if err := run(context.Background(), *only, *tuning); err != nil {
		log.Fatal(err)
	}
}

type bench struct {
	folder     string
	baseline   runner
	contenders []contender
	scores     []score
}

func run(ctx context.Context, only string, tuning bool) error {
	chosen, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	source, inputs, err := loadInputs()
	if err != nil {
		return err
	}
	inputs = slices.DeleteFunc(inputs, func(in input) bool { return tuning && in.heldOut })
	folder, err := os.MkdirTemp("", "fiedlernn-partition")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	ours, plain := filepath.Join(folder, "simd"), filepath.Join(folder, "plain")
	if err := errors.Join(peer.BuildCommand(ctx, ours), peer.BuildCommand(ctx, plain, "GOEXPERIMENT=")); err != nil {
		return err
	}
	// Idle BLAS threads would spin on the core that our command needs.
	python, err := peer.Start(ctx, metisScript, "OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1")
	if err != nil {
		return err
	}
	defer python.Close()

	b := bench{folder: folder, baseline: metis(python, false)}
	b.contenders = slices.DeleteFunc(contenders(python, ours, plain), func(c contender) bool { return !chosen.MatchString(c.name) })
	for _, in := range inputs {
		if err := errors.Join(b.race(ctx, in, false), b.race(ctx, in, true)); err != nil {
			return fmt.Errorf("%s: %w", in.name, err)
		}
	}
	fmt.Printf("Partitioning %d %s on %d cores: cut ÷ METIS k-way, and speed against it\n\n", len(inputs), source, runtime.GOMAXPROCS(0))
	b.report()
	return nil
}

// race scores the contenders on one graph, as it is or with its ids shuffled.
func (b *bench) race(ctx context.Context, in input, shuffled bool) error {
	t := trial{graph: in.graph, path: filepath.Join(b.folder, "input.graph")}
	if shuffled {
		t.graph, _ = in.graph.Shuffle(1)
	}
	if err := graphio.WriteFile(t.path, t.graph); err != nil {
		return err
	}
	for _, t.k = range ks {
		for t.seed = 1; ; t.seed++ {
			field := slices.DeleteFunc(slices.Clone(b.contenders), func(c contender) bool { return c.shuffled != shuffled || c.seeds < t.seed })
			if len(field) == 0 {
				break
			}
			if err := b.heat(ctx, in, t, field); err != nil {
				return err
			}
		}
	}
	return nil
}

// heat runs METIS and then each contender, so that all meet the same machine.
func (b *bench) heat(ctx context.Context, in input, t trial, field []contender) error {
	runtime.GC() // now, and not on a core that a contender needs
	base, err := b.baseline(ctx, t)
	if err != nil {
		return err
	}
	for _, c := range field {
		runtime.GC()
		r, err := c.run(ctx, t)
		if err != nil {
			return fmt.Errorf("%s, k = %d: %w", c.name, t.k, err)
		}
		b.scores = append(b.scores, score{
			input: in, contender: c.name, k: t.k, baseCut: base.Cut,
			logCut: math.Log((r.Cut + 1) / (base.Cut + 1)), logSpeed: math.Log(base.Seconds / r.Seconds),
		})
	}
	return nil
}
