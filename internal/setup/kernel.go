package setup

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"

	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
)

// Kernel is the name under which Jupyter finds GoNB.
const Kernel = "gonb"

// HeadlessKernel is GoNB for runs that nobody watches: errors are plain text,
// controls take their static path, and gopls does not index the module.
const HeadlessKernel = "gonb-headless"

// writeKernels writes both kernel specifications, which hold absolute paths.
func (t *Tools) writeKernels() error {
	path := pathList(t.path("bin"), filepath.Join(t.goRoot, "bin"), os.Getenv("PATH"))
	if err := t.writeKernel(Kernel, "Go (gonb)", map[string]string{"PATH": path}); err != nil {
		return err
	}
	// GoNB starts the first gopls on the PATH and has no switch against it.
	idle := t.path("headless", "gopls")
	if err := writeFile(idle, []byte("#!/bin/sh\n")); err != nil {
		return err
	}
	if err := os.Chmod(idle, 0o755); err != nil {
		return err
	}
	env := map[string]string{"PATH": pathList(filepath.Dir(idle), path), "FIEDLERNN_HEADLESS": "1"}
	return t.writeKernel(HeadlessKernel, "Go (gonb, headless)", env, "--raw_error")
}

func (t *Tools) writeKernel(name, title string, env map[string]string, flags ...string) error {
	// Every cell is linked anew, which is quicker without debug symbols.
	env["GOFLAGS"] = strings.TrimSpace("-ldflags=-s -buildvcs=false " + os.Getenv("GOFLAGS"))
	// A Jupyter that the Makefile did not start builds cells the same way.
	for _, name := range []string{"CGO_ENABLED", "GOEXPERIMENT"} {
		if value, ok := os.LookupEnv(name); ok {
			env[name] = value
		}
	}
	spec, err := json.MarshalIndent(map[string]any{
		"argv":           append([]string{t.path("bin", "gonb"), "--kernel", "{connection_file}"}, flags...),
		"display_name":   title,
		"language":       "go",
		"interrupt_mode": "message",
		"env":            env,
	}, "", " ")
	if err != nil {
		return err
	}
	return writeFile(t.path("jupyter", "kernels", name, "kernel.json"), spec)
}

func writeFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, content)
}
