// Package graphio reads and writes graphs and the results computed on them.
//
// It reads Matrix Market, METIS, edge lists, DIMACS and graph6, plain or
// gzipped, in UTF-8 or UTF-16, with any kind of line end. Files are parsed in
// blocks on every core, and memory follows what a file holds, never what its
// header claims. A fault in a file is a [*ParseError] with its line.
package graphio

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/await"
)

// The limits of a file, besides [graph.MaxVertices] and [graph.MaxEdges].
const (
	// MaxLineBytes is the length of the longest line, but for the next limit.
	MaxLineBytes = 1 << 20
	// MaxRowBytes is the length of the longest line of graph6, and of a METIS
	// vertex, which it allows some 15 million neighbors.
	MaxRowBytes = 128 << 20
	// MaxUnlistedVertices is how many vertices a header may declare beyond two
	// for each entry that follows it. Such vertices cost memory but no text.
	MaxUnlistedVertices = 1 << 21
	// MaxColumns is the width of the widest edge list or label file.
	MaxColumns = 4096
)

// Options settles what a file leaves open. The zero value suits most files.
type Options struct {
	// Format overrides the format that the file's name and contents suggest.
	Format Format
	// Weights gives an edge of a matrix the weight max(|aᵢⱼ|, |aⱼᵢ|). Without
	// it a matrix gives its pattern. Other formats' weights are used anyway.
	Weights bool
	// Unweighted ignores all edge weights.
	Unweighted bool
	// Header says whether an edge list starts with a row of column names. Nil
	// leaves that to the contents, and is an error where they cannot tell.
	Header *bool
	// Columns picks an edge list's source, target and, if there is a third,
	// weight column, each by its name in the header or its number from 1.
	Columns []string
	// Index picks a graph, counting from 0, out of a file of many.
	Index *int
	// Visit is called with every graph of the file in turn. With it, a file of
	// many graphs needs no Index.
	Visit func(*graph.Graph)
	// Progress is told what fraction of the input is read, if its size is
	// known. Calls never overlap.
	Progress func(done float64)
}

// File is a graph with what its file said about it.
type File struct {
	// Graph is the file's graph, the one at [Options.Index], or else its first.
	Graph *graph.Graph
	// Names holds each vertex's name as an edge list spells it. It is nil for
	// the other formats, whose vertices keep the file's order.
	Names []string
	// Count is the number of graphs in the file.
	Count  int
	Format Format
	Report Report
}

// ReadFile reads the graph in a file with the default [Options].
func ReadFile(path string) (*graph.Graph, error) {
	file, err := Load(context.Background(), path, Options{})
	if err != nil {
		return nil, err
	}
	return file.Graph, nil
}

// ReadAll reads every graph in a file. Only graph6 files hold more than one.
func ReadAll(path string) ([]*graph.Graph, error) {
	var graphs []*graph.Graph
	keep := func(g *graph.Graph) { graphs = append(graphs, g) }
	if _, err := Load(context.Background(), path, Options{Visit: keep}); err != nil {
		return nil, err
	}
	return graphs, nil
}

// Load is [Read] from the file at path.
func Load(ctx context.Context, path string, options Options) (*File, error) {
	return untilCancelled(ctx, path, func() (*File, error) {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		return read(ctx, file, path, options)
	})
}

// Read reads a graph from r. The name appears in errors, and its extension
// hints at the format.
//
// Read returns as soon as ctx is cancelled. A read from r or a callback that
// is under way then ends in the background.
func Read(ctx context.Context, r io.Reader, name string, options Options) (*File, error) {
	return untilCancelled(ctx, name, func() (*File, error) { return read(ctx, r, name, options) })
}

// untilCancelled reads the named file in the background, because nothing can
// interrupt the wait for a pipe or a terminal.
func untilCancelled[T any](ctx context.Context, name string, read func() (T, error)) (T, error) {
	result, err := await.Value(ctx, read)
	if err != nil && ctx.Err() != nil {
		return result, ctx.Err()
	}
	return result, inFile(name, err)
}

// errRestart asks for the input again, without [input.canRestart].
var errRestart = errors.New("the file must be read again")

func read(ctx context.Context, r io.Reader, name string, options Options) (*File, error) {
	if options.Weights && options.Unweighted {
		return nil, errors.New("the options Weights and Unweighted contradict each other")
	}
	seeker, canRestart := r.(io.Seeker)
	var start int64
	if canRestart {
		var err error
		start, err = seeker.Seek(0, io.SeekCurrent)
		canRestart = err == nil
	}
	file, err := readOnce(ctx, r, name, options, canRestart)
	if !errors.Is(err, errRestart) {
		return file, err
	}
	if _, err := seeker.Seek(start, io.SeekStart); err != nil {
		return nil, err
	}
	options.Progress = nil
	return readOnce(ctx, r, name, options, false)
}

func readOnce(ctx context.Context, r io.Reader, name string, options Options, canRestart bool) (*File, error) {
	in, err := newInput(ctx, r, options.Progress)
	if err != nil {
		return nil, err
	}
	in.canRestart = canRestart
	format, guessed, err := chooseFormat(options.Format, name, in)
	if err != nil {
		return nil, err
	}
	file, err := readers[format](in, options)
	if err != nil {
		return nil, in.explain(err, format, guessed)
	}
	file.Format, file.Report.Skipped = format, in.skipped
	if format != Graph6 {
		file.Count = 1
		if options.Visit != nil {
			options.Visit(file.Graph)
		}
	}
	if err := checkIndex(options, file.Count); err != nil {
		return nil, err
	}
	return file, nil
}

var readers = map[Format]func(*input, Options) (*File, error){
	MatrixMarket: readMatrixMarket,
	METIS:        readMETIS,
	EdgeList:     readEdgeList,
	DIMACS:       readDIMACS,
	Graph6:       readGraph6,
}

func checkIndex(options Options, count int) error {
	switch {
	case options.Index != nil && (*options.Index < 0 || *options.Index >= count):
		return fmt.Errorf("no graph has the index %d: the file holds %d, counted from 0", *options.Index, count)
	case options.Index == nil && options.Visit == nil && count > 1:
		return fmt.Errorf("the file holds %d graphs: pick one with --index (Options.Index), from 0 to %d", count, count-1)
	}
	return nil
}
