// Package setup installs what the notebooks need into a checkout's .tools
// folder: the GoNB kernel, its helpers and, if the machine has none, Jupyter.
package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const goplsPackage = "golang.org/x/tools/gopls@v0.24.0"

// Tools is a checkout whose notebooks are ready to run.
type Tools struct {
	Root       string // the checkout
	goRoot     string // the Go toolchain that compiles cells
	jupyterBin string // the folder of jupyter-lab and jupyter-execute
}

// Install sets up the checkout at root. It repeats no step that is done.
func Install(ctx context.Context, root string) (*Tools, error) {
	t := &Tools{Root: root}
	goRoot, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("finding the Go toolchain: %w", err)
	}
	t.goRoot = strings.TrimSpace(string(goRoot))
	if t.jupyterBin, err = t.installJupyter(ctx); err != nil {
		return nil, err
	}
	// The pattern "tool" is GoNB and goimports, at the versions in go.mod.
	if err := t.run(ctx, "go", "build", "-buildvcs=false", "-o", t.path("bin")+string(filepath.Separator), "tool"); err != nil {
		return nil, err
	}
	return t, errors.Join(t.writeKernels(), t.writeLabSettings())
}

// InstallCompletion installs gopls, which gives cells completion and help.
func (t *Tools) InstallCompletion(ctx context.Context) error {
	if found("gopls") || found(t.path("bin", "gopls")) {
		return nil
	}
	fmt.Fprintln(os.Stderr, "Building gopls, for completion in cells.")
	return t.run(ctx, "go", "install", goplsPackage)
}

// Warm compiles the libraries that cells import, so that the first cell is as
// quick as the others.
func (t *Tools) Warm(ctx context.Context) error {
	return t.run(ctx, "go", "build", "./notebooks/...", "./vnsolver/...")
}

// Jupyter returns a Jupyter subcommand, such as "lab", that finds the kernels.
func (t *Tools) Jupyter(ctx context.Context, subcommand string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, filepath.Join(t.jupyterBin, "jupyter-"+subcommand), args...)
	cmd.Dir = t.Root
	cmd.Env = os.Environ()
	for _, name := range []string{"JUPYTER_PATH", "JUPYTER_CONFIG_PATH"} {
		cmd.Env = append(cmd.Env, name+"="+pathList(t.path("jupyter"), os.Getenv(name)))
	}
	// Jupyter stops its kernels when it is terminated, but not when it is killed.
	cmd.Cancel = func() error { return terminate(cmd.Process) }
	cmd.WaitDelay = shutdownGrace
	return cmd
}

// path returns a path under .tools.
func (t *Tools) path(parts ...string) string {
	return filepath.Join(t.Root, ".tools", filepath.Join(parts...))
}

// run runs an installer in the checkout, showing its output.
func (t *Tools) run(ctx context.Context, name string, args ...string) error {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = t.Root, os.Stderr, os.Stderr
	cmd.Env = append(os.Environ(), "GOBIN="+t.path("bin"))
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("%s %s: %w", name, strings.Join(args, " "), err)
	}
	return nil
}

func found(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// pathList joins folders for a variable like PATH, where an empty entry would
// mean the working directory.
func pathList(dirs ...string) string {
	separator := string(filepath.ListSeparator)
	return strings.TrimSuffix(strings.Join(dirs, separator), separator)
}
