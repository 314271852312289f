// Command order times the three orderings beside SciPy's RCM, SuiteSparse's AMD
// and METIS's nested dissection, and compares their quality.
//
// It takes ten matrices of the folder in FIEDLERNN_DATA, none of which was used
// for tuning, or else generated graphs.
package main

import (
	"context"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
	"github.com/fiedlernn/fiedlernn/internal/peer"
)

//go:embed peers.py
var script string

// repeats is the number of runs, of which the fastest counts.
const repeats = 5

var matrixNames = []string{"1138_bus", "bcsstk13", "bcsstk29", "ca-GrQc", "cond-mat", "delaunay_n14", "email", "G14", "PGPgiantcompo", "wing"}

// contest pits one of our methods against the peer function of its name.
type contest struct {
	method  order.Method
	peer    string
	measure string
	target  string
}

var contests = []contest{
	{order.RCM, "SciPy", "bandwidth", ""},
	{order.AMD, "SuiteSparse", "fill", ", target at most 1.10"},
	{order.ND, "METIS", "fill", ", target at most 1.30"},
}

func main() {
	threads := flag.Int("threads", 1, "our goroutines, or 0 for every core; the peers use one")
	flag.Parse()
	if err := compare(context.Background(), *threads); err != nil {
		log.Fatal(err)
	}
}

func compare(ctx context.Context, threads int) error {
	c, err := inputs(ctx)
	if err != nil {
		return err
	}
	python, err := peer.Start(ctx, script)
	if err != nil {
		return err
	}
	defer python.Close()
	for _, contest := range contests {
		if err := contest.run(ctx, python, c, threads); err != nil {
			return err
		}
	}
	return nil
}

func inputs(ctx context.Context) (datasets.Collection, error) {
	c, err := datasets.Open(ctx, datasets.Options{})
	if err != nil {
		return c, err
	}
	c.Matrices = slices.DeleteFunc(c.Matrices, func(m datasets.Matrix) bool { return !slices.Contains(matrixNames, m.Name) })
	if len(c.Matrices) == 0 {
		return datasets.Open(ctx, datasets.Options{Generated: true, Limit: len(matrixNames)})
	}
	return c, nil
}

func (c contest) run(ctx context.Context, python *peer.Python, inputs datasets.Collection, threads int) error {
	fmt.Printf("\n### %v beside %s, on %s matrices\n\n", c.method, c.peer, inputs.Name)
	fmt.Printf("| Matrix | Vertices | Our %s | Peer's | Ratio | Our ms | Peer's ms | Speedup |\n|---|--:|--:|--:|--:|--:|--:|--:|\n", c.measure)
	var ratios, speedups []float64
	for _, m := range inputs.Matrices {
		g, err := m.Read(ctx)
		if err != nil {
			return err
		}
		ours, theirs, err := c.race(ctx, python, g, threads)
		if err != nil {
			return err
		}
		ratios, speedups = append(ratios, float64(ours.quality)/float64(theirs.quality)), append(speedups, theirs.Seconds/ours.Seconds)
		fmt.Printf("| %s | %d | %d | %d | %.3f | %.2f | %.2f | %.2fx |\n", m.Name, g.NumVertices(), ours.quality, theirs.quality,
			ratios[len(ratios)-1], 1e3*ours.Seconds, 1e3*theirs.Seconds, speedups[len(speedups)-1])
	}
	fmt.Printf("\nGeometric means: %s %.3f of the peer's (worst %.3f%s), at %.2fx its speed.\n",
		c.measure, stat.GeometricMean(ratios, nil), slices.Max(ratios), c.target, stat.GeometricMean(speedups, nil))
	return nil
}

// result is also what a peer function returns.
type result struct {
	Seconds float64
	Order   []int
	quality int64
}

// race lets the two take turns, so that both meet the same disturbances.
func (c contest) race(ctx context.Context, python *peer.Python, g *graph.Graph, threads int) (ours, theirs result, err error) {
	ours.Seconds, theirs.Seconds = math.Inf(1), math.Inf(1)
	for range repeats {
		start := time.Now()
		if ours.Order, err = order.Compute(ctx, g, c.method, order.Options{Threads: threads}); err != nil {
			return ours, theirs, err
		}
		ours.Seconds = min(ours.Seconds, time.Since(start).Seconds())
		best := theirs.Seconds
		if err = python.Call(&theirs, c.method.String(), g); err != nil {
			return ours, theirs, err
		}
		theirs.Seconds = min(theirs.Seconds, best)
	}
	if ours.quality, err = c.quality(g, ours.Order); err == nil {
		theirs.quality, err = c.quality(g, theirs.Order)
	}
	return ours, theirs, err
}

func (c contest) quality(g *graph.Graph, sequence []int) (int64, error) {
	if c.method != order.RCM {
		return order.Fill(g, sequence)
	}
	bandwidth, err := order.Bandwidth(g, sequence)
	return int64(bandwidth), err
}
