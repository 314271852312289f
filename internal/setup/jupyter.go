package setup

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

const (
	jupyterLabVersion = "4.6"
	shutdownGrace     = 10 * time.Second
)

// installJupyter returns the folder of Jupyter's programs: those on the PATH,
// else an environment under .tools made by a conda-family tool or by venv.
func (t *Tools) installJupyter(ctx context.Context) (string, error) {
	if lab, err := exec.LookPath("jupyter-lab"); err == nil && hasJupyter(filepath.Dir(lab)) {
		return filepath.Dir(lab), nil
	}
	prefix := t.path("jupyterlab")
	bin := filepath.Join(prefix, "bin")
	err := t.installOnce(prefix, "JupyterLab", func() error {
		if conda, ok := condaTool(); ok {
			return t.condaCreate(ctx, conda, prefix, "jupyterlab="+jupyterLabVersion)
		}
		if !found("python3") {
			return errors.New("the notebooks need Jupyter: install jupyterlab, micromamba, mamba, conda or python3")
		}
		if err := t.run(ctx, "python3", "-m", "venv", prefix); err != nil {
			return err
		}
		return t.run(ctx, filepath.Join(bin, "python"), "-m", "pip", "install", "jupyterlab=="+jupyterLabVersion+".*")
	})
	return bin, err
}

func hasJupyter(bin string) bool {
	return found(filepath.Join(bin, "jupyter-lab")) && found(filepath.Join(bin, "jupyter-execute"))
}

// installOnce runs install unless it has filled prefix before. An environment
// holds absolute paths, so it is made again if it is unfinished or was moved.
func (t *Tools) installOnce(prefix, what string, install func() error) error {
	stamp := filepath.Join(prefix, ".installed")
	if place, err := os.ReadFile(stamp); err == nil && string(place) == prefix {
		return nil
	}
	fmt.Fprintf(os.Stderr, "Installing %s into .tools.\n", what)
	if err := os.RemoveAll(prefix); err != nil {
		return err
	}
	if err := install(); err != nil {
		return err
	}
	return os.WriteFile(stamp, []byte(prefix), 0o644)
}

func condaTool() (string, bool) {
	tools := []string{"micromamba", "mamba", "conda"}
	if i := slices.IndexFunc(tools, found); i >= 0 {
		return tools[i], true
	}
	return "", false
}

func (t *Tools) condaCreate(ctx context.Context, conda, prefix string, packages ...string) error {
	args := []string{"create", "--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"}
	return t.run(ctx, conda, append(args, packages...)...)
}

func terminate(p *os.Process) error { return p.Signal(syscall.SIGTERM) }

// Lab returns the command that serves JupyterLab on loopback, with its token on.
func (t *Tools) Lab(ctx context.Context, options ...string) *exec.Cmd {
	args := []string{
		"--ip=127.0.0.1",
		"--ServerApp.root_dir=" + t.Root,
		"--FileContentsManager.preferred_dir=notebooks",
		"--KernelSpecManager.allowed_kernelspecs=" + Kernel,
		"--KernelSpecManager.ensure_native_kernel=False",
		"--MappingKernelManager.default_kernel_name=" + Kernel,
		"--LabApp.extension_manager=readonly", // The default one queries PyPI.
	}
	if os.Geteuid() == 0 {
		args = append(args, "--allow-root")
	}
	return t.Jupyter(ctx, "lab", append(args, options...)...)
}

// writeLabSettings stops JupyterLab from asking the internet for news and updates.
func (t *Tools) writeLabSettings() error {
	const overrides = `{"@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": false}}`
	return writeFile(t.path("jupyter", "labconfig", "default_setting_overrides.json"), []byte(overrides))
}
