// Command fetchdata downloads the paper's matrices from the SuiteSparse Matrix
// Collection into a data folder. It is the only part of fiedlernn that opens a
// connection. A run that is interrupted goes on where it stopped.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/fiedlernn/fiedlernn/datasets"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	f, err := parseFlags(os.Args[1:], os.Stderr)
	if err == nil {
		err = f.run(ctx)
	}
	stop()
	if err != nil && !errors.Is(err, flag.ErrHelp) {
		fmt.Fprintln(os.Stderr, "fetchdata:", err)
		os.Exit(1)
	}
}

// maxMegabytes keeps the limits that follow from the flag from overflowing.
const maxMegabytes = 1 << 20

func parseFlags(args []string, log io.Writer) (*fetcher, error) {
	f := &fetcher{log: log, client: newClient(), firstPause: time.Second, patience: time.Minute}
	flags := flag.NewFlagSet("fetchdata", flag.ContinueOnError)
	flags.SetOutput(log)
	flags.StringVar(&f.folder, "dir", cmp.Or(os.Getenv(datasets.FolderEnv), "data"), "the data `folder`")
	flags.StringVar(&f.site, "site", "https://sparse.tamu.edu", "the collection's site, or a mirror")
	flags.Int64Var(&f.maxEntries, "max-entries", 250_000, "leave out matrices with more stored entries")
	megabytes := flags.Int64("max-mb", 100, "leave out archives of more megabytes")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	switch {
	case flags.NArg() > 0:
		return nil, fmt.Errorf("unexpected argument %q: name the folder with -dir", flags.Arg(0))
	case f.maxEntries < 1:
		return nil, fmt.Errorf("-max-entries %d: it must be positive", f.maxEntries)
	case *megabytes < 1 || *megabytes > maxMegabytes:
		return nil, fmt.Errorf("-max-mb %d: it must be between 1 and %d", *megabytes, maxMegabytes)
	}
	f.site, f.maxBytes = strings.TrimSuffix(f.site, "/"), *megabytes*1e6
	return f, nil
}
