// Command hamilton times VN-Solver's exact solver and its drawings, and sets
// the solver beside an integer program and nauty's cubhamg.
package main

import (
	"context"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/notebooks/vision"
	"github.com/fiedlernn/fiedlernn/vnsolver"
)

func main() {
	if err := run(context.Background()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) error {
	d, err := load(ctx)
	if err != nil {
		return err
	}
	fmt.Printf("## Hamiltonian cycles\n\n%d %s graphs, one thread.\n\n", len(d.Examples), d.Source)
	for _, section := range []func(context.Context, *vnsolver.Dataset) error{timeSolver, timePeers, timeDrawing} {
		if err := section(ctx, d); err != nil {
			return err
		}
	}
	return nil
}

// load joins the two real sets, or two generated ones if there is no data.
func load(ctx context.Context) (*vnsolver.Dataset, error) {
	sets, err := vision.Open(ctx)
	if err != nil {
		return nil, err
	}
	all := &vnsolver.Dataset{}
	for _, name := range []string{vnsolver.Small, vnsolver.Large} {
		d := sets[name]
		all.Source, all.Examples = d.Source, append(all.Examples, d.Examples...)
	}
	return all, nil
}

// durations is sorted.
type durations []time.Duration

func (d durations) total() (sum time.Duration) {
	for _, took := range d {
		sum += took
	}
	return sum
}

func (d durations) median() time.Duration  { return d[len(d)/2] }
func (d durations) slowest() time.Duration { return d[len(d)-1] }

func show(d time.Duration) string {
	switch {
	case d >= time.Second:
		return fmt.Sprintf("%.2f s", d.Seconds())
	case d >= time.Millisecond:
		return fmt.Sprintf("%.1f ms", 1e3*d.Seconds())
	}
	return fmt.Sprintf("%.1f µs", 1e6*d.Seconds())
}

// solveAll fails unless every graph is settled as its label says.
func solveAll(ctx context.Context, d *vnsolver.Dataset) (durations, error) {
	findings, err := d.Audit(ctx, 10*time.Second, nil)
	var times durations
	for _, f := range findings {
		if f.Disagrees() || f.Answer.Verdict == vnsolver.Unknown {
			return nil, fmt.Errorf("%s: the verdict is %v", f.Example.Origin, f.Answer.Verdict)
		}
		times = append(times, f.Took)
	}
	slices.Sort(times)
	return times, err
}

func timeSolver(ctx context.Context, d *vnsolver.Dataset) error {
	fmt.Println("| Exact solver | All graphs | Median | Slowest |\n|---|---|---|---|")
	for i, set := range []*vnsolver.Dataset{d, d.ShuffleIDs(1)} {
		times, err := solveAll(ctx, set)
		if err != nil {
			return err
		}
		fmt.Printf("| %s ids | %s | %s | %s |\n", []string{"Given", "Shuffled"}[i], show(times.total()), show(times.median()), show(times.slowest()))
	}
	fmt.Print("| Target | 30 s | 100 µs | 100 ms |\n\n")
	return nil
}

// every returns an evenly spaced sample of about count examples.
func every(d *vnsolver.Dataset, count int) *vnsolver.Dataset {
	sample := &vnsolver.Dataset{}
	for chunk := range slices.Chunk(d.Examples, max(len(d.Examples)/count, 1)) {
		sample.Examples = append(sample.Examples, chunk[0])
	}
	return sample
}

func timeDrawing(_ context.Context, d *vnsolver.Dataset) error {
	densest := &vnsolver.Dataset{Examples: slices.Repeat([]vnsolver.Example{{Graph: generate.Complete(50)}}, 20)}
	fmt.Println("| Layout and 224×224 drawing | Mean | Complete graph of 50 |\n|---|---|---|")
	for _, shape := range []vnsolver.Shape{vnsolver.Circular, vnsolver.Spiral, vnsolver.Random, vnsolver.Structural} {
		fmt.Printf("| %s |", shape)
		for _, set := range []*vnsolver.Dataset{every(d, 1000), densest} {
			start := time.Now()
			for i, example := range set.Examples {
				if _, err := vnsolver.Draw(example.Graph, vnsolver.Layout{Shape: shape}, vnsolver.Style{}, uint64(i)); err != nil {
					return err
				}
			}
			fmt.Printf(" %s |", show(time.Since(start)/time.Duration(len(set.Examples))))
		}
		fmt.Println()
	}
	fmt.Println("| Target | 1 ms | |")
	return nil
}
