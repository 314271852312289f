package main

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
)

// usual is the smaller size, in vertices. The dense block has that many times
// five edges instead.
const usual = 30_000

type shape struct {
	name string
	make func(n int) *graph.Graph
}

func shapes() []shape {
	all := []shape{
		{"star", generate.Star},
		{"path", generate.Path},
		{"triangles", func(n int) *graph.Graph {
			return generate.Union(slices.Repeat([]*graph.Graph{generate.Cycle(3)}, n/3)...)
		}},
		{"dense block", func(n int) *graph.Graph { return generate.Random(int(math.Sqrt(float64(10*n))), 5*n, 1) }},
	}
	for _, family := range generate.Families() {
		all = append(all, shape{family.String(), func(n int) *graph.Graph { return family.Graph(n, 1) }})
	}
	return all
}

// grow prints a ratio near 10 for whatever takes linear time.
func grow(ctx context.Context, threads int) error {
	fmt.Printf("Milliseconds at %d vertices → at %d (ratio)\n\n", usual, 10*usual)
	fmt.Println("| Graph | Generate | RCM | AMD | ND | Fill |\n|---|--:|--:|--:|--:|--:|")
	for _, s := range shapes() {
		// The first run would pay for growing the heap.
		if _, err := timeShape(ctx, s, usual, threads); err != nil {
			return err
		}
		small, err := timeShape(ctx, s, usual, threads)
		if err != nil {
			return err
		}
		large, err := timeShape(ctx, s, 10*usual, threads)
		if err != nil {
			return err
		}
		fmt.Printf("| %s |", s.name)
		for i := range small {
			fmt.Printf(" %s |", growth(small[i], large[i]))
		}
		fmt.Println()
	}
	var corpus [2]time.Duration
	for i, matrices := range []int{24, 240} {
		options, start := datasets.Options{Generated: true, Limit: matrices, Threads: threads}, time.Now()
		c, err := datasets.Open(ctx, options)
		if err == nil {
			_, err = datasets.Build(ctx, c, options)
		}
		if corpus[i] = time.Since(start); err != nil {
			return err
		}
	}
	fmt.Printf("\nThe generated corpus, of 24 matrices → of 240: %s\n", growth(corpus[0], corpus[1]))
	return nil
}

func timeShape(ctx context.Context, s shape, n, threads int) (times []time.Duration, err error) {
	start := time.Now()
	lap := func() { times, start = append(times, time.Since(start)), time.Now() }
	g := s.make(n)
	lap()
	var sequence []int
	for _, contest := range contests {
		if sequence, err = order.Compute(ctx, g, contest.method, order.Options{Threads: threads}); err != nil {
			return nil, err
		}
		lap()
	}
	_, err = order.Fill(g, sequence)
	lap()
	return times, err
}

func growth(small, large time.Duration) string {
	return fmt.Sprintf("%.1f → %.0f (%.0f)", 1e3*small.Seconds(), 1e3*large.Seconds(), large.Seconds()/small.Seconds())
}
