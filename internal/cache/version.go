package cache

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
)

const (
	modulePrefix = "github.com/fiedlernn/fiedlernn/"
	// labPackage stores and displays results but computes none. Leaving it out
	// means that restyling a figure does not retrain a model.
	labPackage = "notebooks/lab"
)

// Version returns a digest of the code in the given packages, which are named
// by their folders in the module, such as "datasets". It covers the packages of
// the module that they import, the files that they embed, and go.mod. Comments,
// layout and tests do not count.
//
// A program that runs away from its source, or whose source was edited after it
// was built, gets a digest of its executable.
func Version(packages ...string) string {
	version, err := versionAt(ModuleRoot(), packages, readBuiltFrom)
	if err != nil {
		return executableDigest()
	}
	return version
}

// ModuleRoot returns the folder that this module was compiled from.
func ModuleRoot() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// readFunc reads a source file.
type readFunc func(path string) ([]byte, error)

func versionAt(root string, packages []string, read readFunc) (string, error) {
	h := sha256.New()
	goMod, err := read(filepath.Join(root, "go.mod"))
	if err != nil {
		return "", err
	}
	h.Write(goMod)
	queue := slices.Compact(slices.Sorted(slices.Values(packages)))
	for i := 0; i < len(queue); i++ {
		imports, err := writePackage(h, filepath.Join(root, queue[i]), read)
		if err != nil {
			return "", err
		}
		for _, name := range imports {
			if name != labPackage && !slices.Contains(queue, name) {
				queue = append(queue, name)
			}
		}
	}
	return hex.EncodeToString(h.Sum(nil)), nil
}

// writePackage writes a package's code to w and returns its imports from this module.
func writePackage(w io.Writer, dir string, read readFunc) (imports []string, err error) {
	paths, err := sourceFiles(dir)
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		source, err := read(path)
		if err != nil {
			return nil, err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, source, parser.ImportsOnly)
		if err != nil {
			return nil, err
		}
		for _, spec := range file.Imports {
			if name, ok := strings.CutPrefix(importPath(spec), modulePrefix); ok {
				imports = append(imports, name)
			}
		}
		fmt.Fprintln(w, filepath.Base(path))
		if err := writeEmbedded(w, dir, writeTokens(w, source), read); err != nil {
			return nil, err
		}
	}
	return imports, nil
}

func importPath(spec *ast.ImportSpec) string { return strings.Trim(spec.Path.Value, "\"`") }

// sourceFiles lists a package's Go files for every platform, without its tests.
func sourceFiles(dir string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var paths []string
	for _, entry := range entries {
		if name := entry.Name(); strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths, err
}

// writeTokens writes source without its layout and comments, compiler
// directives aside, and returns the patterns of the files that it embeds.
func writeTokens(w io.Writer, source []byte) (embeds []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(source)), source, nil, scanner.ScanComments)
	var text []byte
	for {
		_, kind, literal := s.Scan()
		switch {
		case kind == token.EOF:
			fmt.Fprintf(w, "%s", text)
			return embeds
		case kind == token.COMMENT && !strings.HasPrefix(literal, "//go:"):
			continue
		case strings.HasPrefix(literal, "//go:embed "):
			embeds = append(embeds, strings.Fields(literal)[1:]...)
		}
		text = append(append(text, literal...), 0, byte(kind))
	}
}

func writeEmbedded(w io.Writer, dir string, patterns []string, read readFunc) error {
	for _, pattern := range patterns {
		paths, err := filepath.Glob(filepath.Join(dir, pattern))
		if err != nil {
			return err
		}
		for _, path := range paths {
			content, err := read(path)
			if err != nil {
				return err
			}
			fmt.Fprintf(w, "%s", content)
		}
	}
	return nil
}

var errEdited = errors.New("the source is newer than the running program")

// readBuiltFrom reads a source file, unless it has changed since the running
// program was built: a result must not be filed under code that did not make it.
func readBuiltFrom(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	source, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	program, err := executableInfo()
	if err != nil {
		return nil, err
	}
	if source.ModTime().After(program.ModTime()) {
		return nil, errEdited
	}
	return content, nil
}

var executableInfo = sync.OnceValues(func() (os.FileInfo, error) {
	path, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return os.Stat(path)
})

// executableDigest identifies the running program. One that cannot be read gets
// a random digest, which matches nothing in the cache.
var executableDigest = sync.OnceValue(func() string {
	path, _ := os.Executable()
	content, err := os.ReadFile(path)
	if err != nil {
		content = []byte(rand.Text())
	}
	return fmt.Sprintf("%x", sha256.Sum256(content))
})
