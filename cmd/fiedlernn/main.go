// Fiedlernn partitions graphs and computes their Fiedler vectors.
//
// Usage:
//
//	fiedlernn info      GRAPH
//	fiedlernn partition GRAPH K
//	fiedlernn evaluate  GRAPH PARTFILE
//	fiedlernn fiedler   GRAPH
//
// Run "fiedlernn help COMMAND" for a command's flags and examples.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	statusFailed      = 1
	statusUsage       = 2
	statusInterrupted = 130
)

func main() {
	tuneCollector()
	os.Exit(run())
}

func run() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal kills

	var s session
	command, err := s.rootCommand().ExecuteContextC(ctx)
	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "fiedlernn: interrupted")
		return statusInterrupted
	case misused || !s.started:
		fmt.Fprintf(os.Stderr, "fiedlernn: %v\nRun '%s --help' for usage.\n", strings.TrimSpace(err.Error()), command.CommandPath())
		return statusUsage
	}
	fmt.Fprintln(os.Stderr, "fiedlernn:", err)
	return statusFailed
}

func (s *session) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "fiedlernn",
		Short: "Partition graphs and compute their Fiedler vectors",
		Long: `Partition graphs and compute their Fiedler vectors.

GRAPH is a file, or - for standard input, in Matrix Market, METIS, DIMACS or
graph6 format or an edge list (SNAP, KONECT, CSV, TSV), gzipped or not.`,
		Example: `  fiedlernn info mesh.mtx
  fiedlernn partition mesh.mtx 8
  fiedlernn evaluate mesh.mtx mesh.mtx.part.8
  fiedlernn fiedler friends.csv -o vector.csv`,
		Version:           version(),
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(command *cobra.Command, _ []string) error { return s.start(command) },
	}
	s.addFlags(root.PersistentFlags())
	root.AddCommand(s.infoCommand(), s.partitionCommand(), s.evaluateCommand(), s.fiedlerCommand())
	return root
}

// version gives the module's version and the build's, which decides the speed.
func version() string {
	module := "(unknown)"
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		module = info.Main.Version
	}
	return fmt.Sprintf("%s %s %s/%s", module, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}

// usageError is a fault in the command line itself.
type usageError struct{ error }

func usageErrorf(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// arguments accepts one argument for each name.
func arguments(names ...string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) != len(names) {
			return usageErrorf("%s takes the arguments %s, but got %q", command.Name(), strings.Join(names, " "), args)
		}
		return nil
	}
}
