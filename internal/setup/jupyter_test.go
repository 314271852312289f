//go:build unix

package setup

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// fakePath makes a PATH of programs that log their name, and create the
// environment that an installer would. It returns a function that reads the log.
func fakePath(t *testing.T, tools *Tools, programs ...string) func() string {
	t.Helper()
	dir := t.TempDir()
	log, bin := filepath.Join(dir, "log"), tools.path("jupyterlab", "bin")
	script := "#!/bin/sh\nPATH=/usr/bin:/bin\necho \"${0##*/} $1 $2\" >>'" + log + "'\nmkdir -p '" + bin + "'\ncp -n \"$0\" '" + bin + "/python' || true\n"
	for _, program := range programs {
		if err := os.WriteFile(filepath.Join(dir, program), []byte(script), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
	return func() string {
		content, _ := os.ReadFile(log)
		return string(content)
	}
}

func TestJupyterComesFromTheFirstSourceThereIsAndOnce(t *testing.T) {
	for programs, want := range map[string]string{
		"jupyter-lab jupyter-execute conda": "",
		"conda mamba python3":               "mamba create --yes\n",
		"python3":                           "python3 -m venv\npython -m pip\n",
	} {
		tools := &Tools{Root: t.TempDir()}
		log := fakePath(t, tools, strings.Fields(programs)...)
		for range 2 {
			if _, err := tools.installJupyter(t.Context()); err != nil {
				t.Fatalf("with %s: %v", programs, err)
			}
		}
		if log() != want {
			t.Errorf("with %s it ran %q, want %q", programs, log(), want)
		}
	}
}

func TestWithoutAnySourceTheErrorSaysWhatToInstall(t *testing.T) {
	tools := &Tools{Root: t.TempDir()}
	fakePath(t, tools)
	if _, err := tools.installJupyter(t.Context()); err == nil || !strings.Contains(err.Error(), "micromamba") {
		t.Errorf("got %v", err)
	}
}
