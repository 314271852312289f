//go:build release

package shipping

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// checkCommand runs an installed command in an empty folder.
func checkCommand(t *testing.T, path string) {
	t.Helper()
	if got := run(t, t.TempDir(), nil, path, "partition", "--json", "-", "2"); !strings.HasPrefix(got, `{"cut":1,`) {
		t.Errorf("got %s, want the cut 1", got)
	}
	if got := run(t, t.TempDir(), nil, path, "--version"); !strings.HasPrefix(got, "fiedlernn version v") {
		t.Errorf("got %q, want the module's version", got)
	}
}

func TestArchive(t *testing.T) {
	name := fmt.Sprintf("fiedlernn-%s-%s", runtime.GOOS, runtime.GOARCH)
	run(t, root, nil, "make", "dist", "PLATFORMS="+runtime.GOOS+"/"+runtime.GOARCH)
	folder := t.TempDir()
	run(t, root, nil, "tar", "-xzf", "dist/"+name+".tar.gz", "-C", folder)
	checkCommand(t, filepath.Join(folder, name, "fiedlernn"))
}

// TestInstallFromGit installs the checkout's last commit as docs/command.md
// says, but into an empty module cache that is fed from the usual one.
func TestInstallFromGit(t *testing.T) {
	ask := func(command ...string) string { return strings.TrimSpace(run(t, root, nil, command...)) }
	bin := t.TempDir()
	env := []string{
		"GOBIN=" + bin, "GOPRIVATE=" + module,
		"GIT_CONFIG_COUNT=1", "GIT_ALLOW_PROTOCOL=file",
		"GIT_CONFIG_KEY_0=url.file://" + ask("git", "rev-parse", "--show-toplevel") + ".insteadOf",
		"GIT_CONFIG_VALUE_0=https://" + module,
		"GOMODCACHE=" + t.TempDir(), "GOFLAGS=-modcacherw -trimpath", "GOTOOLCHAIN=local", "GOSUMDB=off", "CGO_ENABLED=0",
		"GOPROXY=file://" + filepath.ToSlash(ask("go", "env", "GOMODCACHE")) + "/cache/download",
	}
	run(t, t.TempDir(), env, filepath.Join(ask("go", "env", "GOROOT"), "bin", "go"), "install", module+"/cmd/fiedlernn@"+ask("git", "rev-parse", "HEAD"))
	checkCommand(t, filepath.Join(bin, "fiedlernn"))
}
