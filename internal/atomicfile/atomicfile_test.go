package atomicfile_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
)

func text(s string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, s)
		return err
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, path, want string, files int) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != files {
		t.Errorf("the folder holds %v, want %d files", entries, files)
	}
}

func TestFailureKeepsTheOldFile(t *testing.T) {
	path, fault := filepath.Join(t.TempDir(), "out"), errors.New("fault")
	must(t, atomicfile.Write(path, text("old")))
	err := atomicfile.Write(path, func(w io.Writer) error {
		must(t, text(strings.Repeat("new", 1<<20))(w))
		if got, _ := os.ReadFile(path); string(got) != "old" {
			t.Error("a reader saw the unfinished file")
		}
		return fault
	})
	if !errors.Is(err, fault) {
		t.Errorf("got the error %v, want %v", err, fault)
	}
	expect(t, path, "old", 1)
}

func TestLinkAndPermissionsStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symbolic links and Unix permissions")
	}
	folder := t.TempDir()
	path, link := filepath.Join(folder, "out"), filepath.Join(folder, "link")
	must(t, os.WriteFile(path, []byte("old"), 0o600))
	must(t, os.Symlink(path, link))
	must(t, atomicfile.Write(link, text("new")))
	expect(t, path, "new", 2)
	if info, _ := os.Stat(path); info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v, want 0600", info.Mode())
	}
}

func TestFullDeviceFailsEvenIfFillIgnoresIt(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /dev/full")
	}
	err := atomicfile.Write("/dev/full", func(w io.Writer) error {
		_ = text("lost")(w)
		return nil
	})
	if !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got the error %v, want %v", err, syscall.ENOSPC)
	}
}

func TestCheck(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "out")
	must(t, atomicfile.Write(path, text("old")))
	must(t, atomicfile.Check(path))
	must(t, atomicfile.Check(filepath.Join(folder, "new")))
	expect(t, path, "old", 1)
	for _, bad := range []string{folder, filepath.Join(folder, "missing", "out")} {
		if err := atomicfile.Check(bad); err == nil || !strings.Contains(err.Error(), bad) || strings.Contains(err.Error(), "partial") {
			t.Errorf("got the error %v, want one that names only %s", err, bad)
		}
	}
}
