package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strings"

	"github.com/urfave/cli/v3"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

// standardStream stands for standard input or output in place of a path.
const standardStream = "-"

// session holds the flags that all commands share.
type session struct {
	command *cli.Command // the one that runs
	json    bool
	output  string
	threads int
	read    graphio.Options
}

func (s *session) flags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "json", Destination: &s.json, Usage: "print the report as JSON"},
		&cli.StringFlag{Name: "output", Aliases: []string{"o"}, Destination: &s.output, Usage: "write the output to `FILE`, or with - to standard output"},
		&cli.IntFlag{Name: "threads", Config: decimal, Destination: &s.threads, DefaultText: "all", Usage: "use at most `N` cores; the result does not depend on it"},
		&cli.StringFlag{Name: "format", Destination: (*string)(&s.read.Format), DefaultText: "by contents and name",
			Usage: "read GRAPH as `FORMAT`: mtx, metis, edgelist, dimacs or graph6"},
		&cli.BoolFlag{Name: "weights", Destination: &s.read.Weights, Usage: "weigh a matrix's edges by max(|aij|, |aji|); --weights=false ignores any file's edge weights"},
		&cli.BoolFlag{Name: "header", Usage: "an edge list has a header row; --header=false if it has none"},
		&cli.StringFlag{Name: "columns", Usage: "take an edge list's `SOURCE,TARGET[,WEIGHT]` from these columns, by name or number from 1"},
		&cli.IntFlag{Name: "index", Config: decimal, HideDefault: true, Usage: "take graph `N`, counting from 0, of a file of many"},
	}
}

// start checks a command's arguments and applies the shared flags.
func (s *session) start(ctx context.Context, command *cli.Command) (context.Context, error) {
	s.command = command
	if command.NArg() != len(strings.Fields(command.ArgsUsage)) {
		return ctx, s.usageErrorf("%s takes the arguments %s, but got %q", command.Name, command.ArgsUsage, command.Args().Slice())
	}
	s.read.Unweighted = command.IsSet("weights") && !s.read.Weights
	if command.IsSet("header") {
		s.read.Header = new(command.Bool("header"))
	}
	if command.IsSet("columns") {
		s.read.Columns = strings.Split(command.String("columns"), ",")
	}
	if command.IsSet("index") {
		s.read.Index = new(command.Int("index"))
	}
	if s.threads < 0 {
		return ctx, s.usageErrorf("--threads is %d: it must be at least 1, or 0 for all cores", s.threads)
	}
	if s.threads > 0 && s.threads < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(s.threads) // holds the reader to it too
	}
	return ctx, nil
}

func (s *session) usageErrorf(format string, args ...any) error {
	return usageError{fmt.Errorf(format, args...), s.command}
}

func (s *session) readGraph(ctx context.Context, path string) (*graphio.File, error) {
	bar := startProgress("reading")
	defer bar.stop()
	options := s.read
	options.Progress = bar.set
	if path == standardStream {
		return graphio.Read(ctx, os.Stdin, "standard input", options)
	}
	return graphio.Load(ctx, path, options)
}

func readLabels(ctx context.Context, path string, file *graphio.File) ([]int, error) {
	if path == standardStream {
		return graphio.ReadLabelsFrom(ctx, os.Stdin, "standard input", file.Graph.NumVertices(), file.Names)
	}
	labels, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer labels.Close()
	return graphio.ReadLabelsFrom(ctx, labels, path, file.Graph.NumVertices(), file.Names)
}
