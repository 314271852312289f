// Command fiedler times the exact Fiedler solver beside SciPy's LOBPCG with
// PyAMG and its shift-invert eigsh, and then on generated graphs of growing
// size. Arguments name graph files; without any it takes the connected graphs
// in $FIEDLERNN_DATA/bench.
package main

import (
	"context"
	"flag"
	"log"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
)

const tolerance = 1e-5

func main() {
	log.SetFlags(0)
	peers := flag.Bool("peers", true, "compare with SciPy")
	growth := flag.Bool("growth", true, "measure growth to a million vertices")
	limit := flag.Duration("cap", 8*time.Second, "stop a peer after this long")
	flag.Parse()
	ctx, paths := context.Background(), flag.Args()
	if len(paths) == 0 {
		paths, _ = filepath.Glob(filepath.Join(os.Getenv("FIEDLERNN_DATA"), "bench", "*.graph*")) // the pattern is valid
	}
	if *peers {
		if err := compare(ctx, paths, *limit); err != nil {
			log.Fatal(err)
		}
	}
	if *growth {
		if err := grow(ctx); err != nil {
			log.Fatal(err)
		}
	}
}

// run is a timed solution.
type run struct {
	Seconds, Value, Residual float64
	iterations               int
	allocated                uint64
}

// solve keeps the best of up to three runs, as the peers do.
func solve(ctx context.Context, g *graph.Graph, options spectral.Options) (run, error) {
	best := run{Seconds: math.Inf(1)}
	for runs, total := 0, 0.0; runs < 3 && total < 0.5; runs++ {
		var before, after runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&before)
		start := time.Now()
		pairs, err := spectral.Solve(ctx, g, options)
		if err != nil {
			return run{}, err
		}
		seconds := time.Since(start).Seconds()
		runtime.ReadMemStats(&after)
		best = run{min(best.Seconds, seconds), pairs[0].Value, pairs[0].Residual, pairs[0].Iterations, after.TotalAlloc - before.TotalAlloc}
		total += seconds
	}
	return best, nil
}
