// Command notebooks sets up, opens and executes the notebooks for the Makefile.
//
//	notebooks setup                       install the kernel and Jupyter
//	notebooks peers                       install the benchmarks' peers
//	notebooks lab [JUPYTER OPTION...]     open JupyterLab
//	notebooks run [FLAG...] [PREFIX...]   execute notebooks, such as 03 and 07
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/fiedlernn/fiedlernn/internal/cache"
	"github.com/fiedlernn/fiedlernn/internal/setup"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := dispatch(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "notebooks:", err)
		os.Exit(1)
	}
}

func dispatch(ctx context.Context, args []string) error {
	usage := errors.New("give one of setup, peers, lab and run")
	if len(args) == 0 {
		return usage
	}
	if err := absolutePaths(); err != nil {
		return err
	}
	switch args[0] {
	case "setup":
		_, err := install(ctx)
		return err
	case "peers":
		return setup.InstallPeers(ctx, cache.ModuleRoot())
	case "lab":
		return openLab(ctx, args[1:])
	case "run":
		return runNotebooks(ctx, args[1:])
	}
	return usage
}

// pathVariables name the files and folders that cells read and write.
var pathVariables = []string{"FIEDLERNN_DATA", "FIEDLERNN_MATRICES", "FIEDLERNN_GRAPH", "FIEDLERNN_OUT", cache.Env}

// absolutePaths keeps relative paths valid for cells, which run in notebooks/.
func absolutePaths() error {
	for _, name := range pathVariables {
		if os.Getenv(name) == "" {
			continue
		}
		path, err := filepath.Abs(os.Getenv(name))
		if err != nil {
			return err
		}
		if err := os.Setenv(name, path); err != nil {
			return err
		}
	}
	return nil
}

func install(ctx context.Context) (*setup.Tools, error) {
	tools, err := setup.Install(ctx, cache.ModuleRoot())
	if err != nil {
		return nil, err
	}
	return tools, tools.Warm(ctx)
}

func openLab(ctx context.Context, options []string) error {
	tools, err := install(ctx)
	if err != nil {
		return err
	}
	if err := tools.InstallCompletion(ctx); err != nil {
		return err
	}
	cmd := tools.Lab(ctx, options...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); ctx.Err() == nil {
		return err
	}
	return nil // Ctrl-C is how JupyterLab is closed.
}
