package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/fiedlernn/fiedlernn/internal/notebook"
	"github.com/fiedlernn/fiedlernn/internal/setup"
)

// runner executes notebooks with the settings of one command line.
type runner struct {
	tools   *setup.Tools
	size    string
	out     string
	refresh bool
	times   bool
}

func runNotebooks(ctx context.Context, args []string) error {
	var r runner
	flags := flag.NewFlagSet("notebooks run", flag.ExitOnError)
	flags.StringVar(&r.size, "size", "full", "how much work the notebooks do: small, full or long")
	flags.StringVar(&r.out, "out", "out", "the folder for executed notebooks, figures and tables")
	flags.BoolVar(&r.refresh, "refresh", false, "also replace the outputs saved in the notebooks")
	flags.BoolVar(&r.times, "times", false, "print the time of every cell")
	jobs := flags.Int("jobs", 1, "how many notebooks run at once")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if !slices.Contains([]string{"small", "full", "long"}, r.size) {
		return fmt.Errorf("the size is %q, and must be small, full or long", r.size)
	}
	var err error
	if r.out, err = filepath.Abs(r.out); err != nil {
		return err
	}
	if r.tools, err = install(ctx); err != nil {
		return err
	}
	paths, err := notebook.Find(filepath.Join(r.tools.Root, "notebooks"), flags.Args()...)
	if err != nil {
		return err
	}
	// One failure does not hide the others.
	failures := make([]error, len(paths))
	var group errgroup.Group
	group.SetLimit(max(1, *jobs))
	for i, path := range paths {
		group.Go(func() error {
			if ctx.Err() == nil {
				failures[i] = r.run(ctx, path)
			}
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return errors.New("interrupted; the same command resumes from the cache")
	}
	return errors.Join(failures...)
}

func (r *runner) run(ctx context.Context, path string) error {
	name := filepath.Base(path)
	fmt.Printf("run   %s\n", name)
	start := time.Now()
	executed, err := notebook.Execute(ctx, r.tools, path, filepath.Join(r.out, "notebooks"), "FIEDLERNN_SIZE="+r.size, "FIEDLERNN_OUT="+r.out)
	if err != nil {
		fmt.Printf("FAIL  %s\n", name)
		return err
	}
	times := executed.CellTimes()
	fmt.Printf("ok    %-36s %3d cells %6.1f s\n", name, len(times), time.Since(start).Seconds())
	if r.times {
		for i, cell := range times {
			fmt.Printf("      cell %2d %4.0f s\n", i+1, cell.Seconds())
		}
	}
	if !r.refresh {
		return nil
	}
	executed.Clean(r.machinePaths())
	if err := executed.Check(); err != nil {
		return fmt.Errorf("%s was not refreshed: %w", name, err)
	}
	return executed.Write(path)
}

// machinePaths rewrites the paths that mean nothing on another machine.
func (r *runner) machinePaths() *strings.Replacer {
	pairs := []string{r.out, "out", r.tools.Root + string(filepath.Separator), ""}
	for _, name := range pathVariables {
		if path := os.Getenv(name); path != "" {
			pairs = append(pairs, path, "$"+name)
		}
	}
	return strings.NewReplacer(pairs...)
}
