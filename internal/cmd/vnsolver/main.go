// Command vnsolver runs the trials of a VN-Solver preset, records their outcomes
// in a file and writes their tables. Interrupt it at will: the same command goes
// on from the file and from the checkpoint of the trial that was running.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/fiedlernn/fiedlernn/figures"
	"github.com/fiedlernn/fiedlernn/notebooks/lab"
	"github.com/fiedlernn/fiedlernn/notebooks/vision"
	"github.com/fiedlernn/fiedlernn/vnsolver"
	"github.com/fiedlernn/fiedlernn/vnsolver/learn"
)

func main() {
	preset := flag.String("preset", "long", "quick, long, spot or paper")
	generated := flag.Bool("generated", false, "use generated graphs even if FIEDLERNN_DATA has the real ones")
	output := flag.String("o", "", "the file of outcomes (default out/vnsolver/PRESET-SOURCE.jsonl)")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := run(ctx, *preset, *generated, *output)
	stop()
	if errors.Is(err, context.Canceled) {
		log.Fatal("interrupted: run the same command to go on")
	} else if err != nil {
		log.Fatal(err)
	}
}

// part is a group of trials that makes one table.
type part struct {
	suffix, title string
	trials        []learn.Trial
	table         func(title string, summaries []learn.Summary) *figures.Table
}

func plan(name string) ([]part, error) {
	p, known := map[string]learn.Preset{"quick": learn.Quick(), "long": learn.Long(), "spot": learn.Spot(), "paper": learn.Paper()}[name]
	if !known {
		return nil, fmt.Errorf("unknown preset %q: it must be quick, long, spot or paper", name)
	}
	if name == "spot" {
		return []part{{"", "ResNet-18 at the paper's resolution", p.Trials(p.ResNet, false, p.Samples...), vision.Table}}, nil
	}
	parts := []part{{"-controls", "Shuffled vertex ids", p.Controls(), vision.Table}, {"", "The paper's protocol", p.Protocol(), vision.Table}}
	if name != "quick" {
		parts = append(parts, part{"-studies", "Layout and style", p.Studies(), vision.StudyTable})
	}
	return parts, nil
}

func run(ctx context.Context, preset string, generated bool, path string) error {
	parts, err := plan(preset)
	if err != nil {
		return err
	}
	open := vision.Open
	if generated {
		open = vision.Generate
	}
	sets, err := open(ctx)
	if err != nil {
		return err
	}
	name := preset + "-" + sets[vnsolver.Small].Source
	if path == "" {
		path = lab.Out("vnsolver", name+".jsonl")
	}
	j, err := openJournal(path, sets)
	if err != nil {
		return err
	}
	var trials []learn.Trial
	for _, p := range parts {
		trials = append(trials, p.trials...)
	}
	// An interrupted run is most useful with some repeats of everything, and
	// with Graphormer, by far the slowest, left for last.
	slow := map[learn.Method]int{learn.MethodGraphormer: 1}
	slices.SortStableFunc(trials, func(a, b learn.Trial) int {
		return cmp.Or(slow[a.Config.Method]-slow[b.Config.Method], a.Repeat-b.Repeat)
	})
	if err := j.complete(ctx, trials); err != nil {
		return err
	}
	for _, p := range parts {
		table := p.table(p.title, vision.Select(j.outcomes, p.trials))
		fmt.Println(table)
		if err := table.Save(lab.Out("tables", "vnsolver-"+name+p.suffix)); err != nil {
			return err
		}
	}
	return nil
}
