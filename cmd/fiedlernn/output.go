package main

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
)

func statInput(path string) (fs.FileInfo, error) {
	if path == standardStream {
		return os.Stdin.Stat()
	}
	return os.Stat(path)
}

// checkPaths refuses, before any work, an output that cannot be written or is
// one of the inputs. Inputs that were not given are empty.
func (s *session) checkPaths(inputs ...string) error {
	streams := 0
	for _, path := range inputs {
		if path == standardStream {
			streams++
		}
	}
	if streams > 1 {
		return s.usageErrorf("only one input can come from standard input")
	}
	if s.output == "" || s.output == standardStream {
		return nil
	}
	output, err := os.Stat(s.output)
	if err != nil {
		return atomicfile.Check(s.output)
	}
	for _, path := range inputs {
		if input, err := statInput(path); err == nil && input.Mode().IsRegular() && os.SameFile(input, output) {
			return fmt.Errorf("the output %s would overwrite an input: name another with -o", s.output)
		}
	}
	if stdout, err := os.Stdout.Stat(); err == nil && os.SameFile(stdout, output) {
		s.output = standardStream // as /dev/stdout is, and replacing it would lose what the shell put there
		return nil
	}
	return atomicfile.Check(s.output)
}

// deliver writes a value per vertex to the output and prints the report. If
// the values take standard output, the report goes to standard error.
func deliver[T int | float64](ctx context.Context, s *session, r report, values []T, names []string, save func(string, []T, []string) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	switch s.output {
	case "":
	case standardStream:
		if err := graphio.WriteValues(os.Stdout, values, names); err != nil {
			return err
		}
		return r.write(os.Stderr, s.json)
	default:
		if err := save(s.output, values, names); err != nil {
			return err
		}
		r.add("output", s.output)
	}
	return r.write(os.Stdout, s.json)
}

// deliverReport serves the commands whose output is their report.
func (s *session) deliverReport(r report) error {
	if s.output == "" || s.output == standardStream {
		return r.write(os.Stdout, s.json)
	}
	return atomicfile.Write(s.output, func(w io.Writer) error { return r.write(w, s.json) })
}
