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
	"syscall"

	"github.com/urfave/cli/v3"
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
	err := s.rootCommand().Run(ctx, os.Args)
	misuse, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "fiedlernn: interrupted")
		return statusInterrupted
	case misused:
		fmt.Fprintf(os.Stderr, "fiedlernn: %v\nRun '%s --help' for usage.\n", err, misuse.command.FullName())
		return statusUsage
	}
	fmt.Fprintln(os.Stderr, "fiedlernn:", err)
	return statusFailed
}

func (s *session) rootCommand() *cli.Command {
	root := &cli.Command{
		Name:  "fiedlernn",
		Usage: "Partition graphs and compute their Fiedler vectors",
		Description: `Partition graphs and compute their Fiedler vectors.

GRAPH is a file, or - for standard input, in Matrix Market, METIS, DIMACS or
graph6 format or an edge list (SNAP, KONECT, CSV, TSV), gzipped or not.

Examples:
  fiedlernn info mesh.mtx
  fiedlernn partition mesh.mtx 8
  fiedlernn evaluate mesh.mtx mesh.mtx.part.8
  fiedlernn fiedler friends.csv -o vector.csv`,
		Version:               version(),
		Flags:                 s.flags(),
		Commands:              []*cli.Command{s.infoCommand(), s.partitionCommand(), s.evaluateCommand(), s.fiedlerCommand()},
		Action:                noCommand,
		OnUsageError:          misused,
		EnableShellCompletion: true,
		ExitErrHandler:        func(context.Context, *cli.Command, error) {}, // run chooses the status
	}
	for _, command := range root.Commands {
		command.Before, command.OnUsageError = s.start, misused
		command.HideHelpCommand = true // a file may be called "help"
	}
	return root
}

func noCommand(_ context.Context, root *cli.Command) error {
	if !root.Args().Present() {
		return cli.ShowRootCommandHelp(root)
	}
	name := root.Args().First()
	return usageError{fmt.Errorf("there is no command %q; the closest is %q", name, cli.SuggestCommand(root.Commands, name)), root}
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
type usageError struct {
	error
	command *cli.Command
}

func misused(_ context.Context, command *cli.Command, err error, _ bool) error {
	return usageError{err, command}
}
