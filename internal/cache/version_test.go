package cache

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestVersionFollowsWhatAPackageRuns(t *testing.T) {
	const user = "package a\nimport (\n_ \"" + modulePrefix + "b\"\n_ \"" + modulePrefix + labPackage + "\"\n)\n"
	base := map[string]string{
		"go.mod":               "module m",
		"a/a.go":               user + "const x = 1",
		"b/b.go":               "package b\n//go:embed weights.bin\nvar w string",
		"b/weights.bin":        "123",
		"c/c.go":               "package c",
		labPackage + "/lab.go": "package lab",
	}
	version := func(edits map[string]string) string {
		root, files := t.TempDir(), maps.Clone(base)
		maps.Copy(files, edits)
		for name, content := range files {
			path := filepath.Join(root, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
				t.Fatal(err)
			}
		}
		digest, err := versionAt(root, []string{"a"}, os.ReadFile)
		if err != nil {
			t.Fatal(err)
		}
		return digest
	}
	for _, edit := range []struct {
		name, file, content string
		matters             bool
	}{
		{"a constant", "a/a.go", user + "const x = 2", true},
		{"a build constraint", "a/a.go", "//go:build arm64\n" + user + "const x = 1", true},
		{"an imported package", "b/more.go", "package b\nconst y = 1", true},
		{"an embedded file", "b/weights.bin", "124", true},
		{"a dependency", "go.mod", "module m\nrequire x v1.0.0", true},
		{"comments and layout", "a/a.go", user + "\n// One.\nconst  x=1", false},
		{"a test", "a/a_test.go", "package a", false},
		{"another package", "c/c.go", "package c\nconst z = 1", false},
		{"the display code", labPackage + "/lab.go", "package lab\nconst z = 1", false},
	} {
		if changed := version(map[string]string{edit.file: edit.content}) != version(nil); changed != edit.matters {
			t.Errorf("editing %s changed the version: %v, want %v", edit.name, changed, edit.matters)
		}
	}
}

func TestSourceEditedAfterTheBuildIsRefused(t *testing.T) {
	path, later := filepath.Join(t.TempDir(), "a.go"), time.Now().Add(time.Minute)
	if err := errors.Join(os.WriteFile(path, nil, 0o644), os.Chtimes(path, later, later)); err != nil {
		t.Fatal(err)
	}
	if _, err := readBuiltFrom(path); !errors.Is(err, errEdited) {
		t.Errorf("got %v, want %v", err, errEdited)
	}
}

func TestVersionWithoutSourceIsTheExecutables(t *testing.T) {
	if got := Version("no/such/package"); got != executableDigest() {
		t.Errorf("got %s, want %s", got, executableDigest())
	}
}
