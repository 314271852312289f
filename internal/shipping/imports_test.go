package shipping

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const (
	module = "github.com/fiedlernn/fiedlernn"
	root   = "../.."
	// twoTriangles has the cut 1 and λ₂ = (5 − √17)/2.
	twoTriangles = "a b\nb c\nc a\nc x\nx y\ny z\nz x\n"
)

// run gives a command twoTriangles as its input and returns what it prints.
func run(t *testing.T, folder string, env []string, command ...string) string {
	t.Helper()
	var stderr strings.Builder
	process := exec.CommandContext(t.Context(), command[0], command[1:]...)
	process.Dir, process.Env = folder, append(os.Environ(), env...)
	process.Stdin, process.Stderr = strings.NewReader(twoTriangles), &stderr
	output, err := process.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", command, err, output, &stderr)
	}
	return string(output)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Even the standard package net is over the line. It links the C library, whose
// threads take so much address space that "ulimit -v" starves the command.
func TestImportLine(t *testing.T) {
	heavy := regexp.MustCompile(`(?m)^.*(gomlx|gonum\.org/v1/plot|gonb|cgo).*$`)
	imports := func(packages ...string) string {
		return run(t, root, []string{"CGO_ENABLED=1"}, append([]string{"go", "list", "-deps"}, packages...)...)
	}
	if found := heavy.FindAllString(imports("./fiedlernn", "./fiedlernn/graphio", "./cmd/fiedlernn"), -1); found != nil {
		t.Errorf("the front door or the command imports %q", found)
	}
	if !heavy.MatchString(imports("./figures")) {
		t.Error("the pattern misses gonum/plot under package figures, so it proves nothing")
	}
}

func TestSeparateModule(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the library again, without the SIMD experiment")
	}
	checkout, err := filepath.Abs(root)
	must(t, err)
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS("testdata/service")))
	// With our own requirements, the module needs nothing from the network.
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(root, name))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(folder, name), text, 0o666))
	}
	plain := []string{"CGO_ENABLED=0", "GOEXPERIMENT=", "GOWORK=off", "GOFLAGS="}
	run(t, folder, plain, "go", "mod", "edit", "-module=example.com/service", "-require="+module+"@v0.0.0", "-replace="+module+"="+checkout)
	if got, want := run(t, folder, plain, "go", "run", "."), "cut 1, value 0.4384\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
