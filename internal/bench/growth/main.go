// Command growth times every feature of the library and the command on ordinary
// and awkward graphs, at a usual size and at ten times that. A ratio near 10
// shows linear time.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/figures"
	"github.com/fiedlernn/fiedlernn/internal/peer"
)

func main() {
	var b bench
	flag.IntVar(&b.edges, "edges", 100_000, "the usual number of edges")
	flag.DurationVar(&b.limit, "cap", 30*time.Second, "stop a call after this long")
	flag.BoolVar(&b.shuffle, "shuffle", false, "number the vertices at random")
	only := flag.String("only", "", "time the cells that match this `pattern`, such as \"AMD power-law\"")
	flag.Parse()
	if err := b.run(context.Background(), *only); err != nil {
		log.Fatal(err)
	}
}

type bench struct {
	edges   int
	limit   time.Duration
	shuffle bool
	folder  string
	chosen  *regexp.Regexp
}

func (b *bench) run(ctx context.Context, only string) (err error) {
	if b.chosen, err = regexp.Compile(only); err != nil {
		return err
	}
	if b.folder, err = os.MkdirTemp("", "fiedlernn-growth"); err != nil {
		return err
	}
	defer os.RemoveAll(b.folder)
	model, err := randomModel()
	if err != nil {
		return err
	}
	binary, modelFile := filepath.Join(b.folder, "fiedlernn"), filepath.Join(b.folder, "model")
	if err := errors.Join(peer.BuildCommand(ctx, binary), model.Save(modelFile)); err != nil {
		return err
	}
	features := append(libraryFeatures(model), commandFeatures(binary, modelFile)...)
	table := figures.NewTable(fmt.Sprintf("Milliseconds at %d edges (ratio to the time at %d)", 10*b.edges, b.edges), "Feature")
	for _, f := range features {
		table.Add(f.name)
	}
	for _, s := range shapes() {
		if err := b.addColumn(ctx, table, s, features); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
	}
	fmt.Print(table)
	return b.reportCorpus(ctx)
}

// reportCorpus stands apart from the table, as a corpus grows by its matrices.
func (b *bench) reportCorpus(ctx context.Context) error {
	const matrices = 24
	if !b.chosen.MatchString("Corpus") {
		return nil
	}
	cell, err := b.cell(ctx, corpusBuilding(matrices), corpusBuilding(10*matrices))
	if err == nil {
		fmt.Printf("Corpus of %d generated matrices (ratio to %d): %s\n", 10*matrices, matrices, cell)
	}
	return err
}

func (b *bench) addColumn(ctx context.Context, table *figures.Table, s shape, features []feature) error {
	usual, usualErr := b.create(s, b.edges)
	large, largeErr := b.create(s, 10*b.edges)
	if err := errors.Join(usualErr, largeErr); err != nil {
		return err
	}
	table.Header = append(table.Header, s.name)
	for row, f := range features {
		cell := ""
		if b.chosen.MatchString(f.name + " " + s.name) {
			var err error
			if cell, err = b.cell(ctx, f.on(usual), f.on(large)); err != nil {
				return fmt.Errorf("%s: %w", f.name, err)
			}
		}
		table.Rows[row] = append(table.Rows[row], cell)
	}
	return nil
}

func (b *bench) create(s shape, edges int) (input, error) {
	in := input{graph: s.make(edges), path: filepath.Join(b.folder, fmt.Sprint(edges, ".graph"))}
	if b.shuffle {
		in.graph, _ = in.graph.Shuffle(seed)
	}
	in.halves = make([]int, in.graph.NumVertices())
	for v := range in.halves {
		in.halves[v] = 2 * v / len(in.halves)
	}
	return in, errors.Join(graphio.WriteFile(in.path, in.graph), graphio.WriteLabels(in.path+".halves", in.halves, nil))
}

// cell gives the large job's milliseconds, and their ratio to the usual one's.
func (b *bench) cell(ctx context.Context, usual, large job) (string, error) {
	before, usualErr := b.time(ctx, usual)
	after, largeErr := b.time(ctx, large)
	if err := errors.Join(usualErr, largeErr); err != nil {
		return "", err
	}
	if after >= b.limit {
		return fmt.Sprint("over ", b.limit), nil
	}
	return fmt.Sprintf("%.0f (%.0f)", 1e3*after.Seconds(), after.Seconds()/before.Seconds()), nil
}

// time returns the least of up to three runs, of which a slow call gets one.
func (b *bench) time(ctx context.Context, run job) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, b.limit)
	defer cancel()
	least := b.limit
	for runs, first := 0, time.Now(); runs < 3 && time.Since(first) < time.Second/2; runs++ {
		runtime.GC()
		start := time.Now()
		if err := run(ctx); err != nil && ctx.Err() == nil {
			return 0, err
		}
		least = min(least, time.Since(start))
	}
	return least, nil
}
