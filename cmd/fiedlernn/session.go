package main

import (
	"context"
	"os"
	"runtime"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

// standardStream stands for standard input or output in place of a path.
const standardStream = "-"

// session holds the flags that all commands share.
type session struct {
	started bool // the command line was understood
	json    bool
	output  string
	threads int
	read    graphio.Options

	weights, header bool
	index           int
}

func (s *session) addFlags(flags *pflag.FlagSet) {
	flags.BoolVar(&s.json, "json", false, "print the report as JSON")
	flags.StringVarP(&s.output, "output", "o", "", "write the output to `FILE`, or with - to standard output")
	flags.IntVar(&s.threads, "threads", 0, "use at most `N` cores; the result does not depend on it (default all)")
	flags.StringVar((*string)(&s.read.Format), "format", "", "read GRAPH as `FORMAT`: mtx, metis, edgelist, dimacs or graph6 (default by contents and name)")
	flags.BoolVar(&s.weights, "weights", false, "weigh a matrix's edges by max(|aij|, |aji|); =false ignores any file's edge weights")
	flags.BoolVar(&s.header, "header", false, "an edge list has a header row; =false if it has none (default by contents)")
	flags.StringSliceVar(&s.read.Columns, "columns", nil, "take an edge list's `SOURCE,TARGET[,WEIGHT]` from these columns, by name or number from 1")
	flags.IntVar(&s.index, "index", 0, "take graph `N`, counting from 0, of a file of many")
}

func (s *session) start(command *cobra.Command) error {
	s.started = true
	flags := command.Flags()
	s.read.Weights, s.read.Unweighted = s.weights, flags.Changed("weights") && !s.weights
	if flags.Changed("header") {
		s.read.Header = &s.header
	}
	if flags.Changed("index") {
		s.read.Index = &s.index
	}
	if s.threads < 0 {
		return usageErrorf("--threads is %d: it must be at least 1, or 0 for all cores", s.threads)
	}
	if s.threads > 0 && s.threads < runtime.GOMAXPROCS(0) {
		runtime.GOMAXPROCS(s.threads) // holds the reader to it too
	}
	return nil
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
