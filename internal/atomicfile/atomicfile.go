// Package atomicfile writes files so that a reader sees the old contents or
// the new, and never a part, whatever stops the writer.
package atomicfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

const bufferSize = 64 << 10

// Write replaces the file at path with what fill writes. If fill or a write
// fails, path stays as it was. The writer is buffered and repeats its first
// error, which Write returns, so fill need not check each write.
//
// An existing file keeps its permissions, and a symbolic link its place. A
// device or pipe cannot be replaced and is written to directly.
func Write(path string, fill func(io.Writer) error) error {
	err := write(path, fill)
	if fault, ok := errors.AsType[*fs.PathError](err); ok && isTemporary(fault.Path) {
		err = fault.Err // the user never chose the temporary name
	}
	if err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// Check returns the error that [Write] would meet in creating its file, so
// that long work need not end in it.
func Check(path string) error {
	if old, err := os.Stat(path); err == nil && !old.IsDir() && !old.Mode().IsRegular() {
		return nil // opening a pipe would end its reader
	}
	errReady := errors.New("ready")
	if err := Write(path, func(io.Writer) error { return errReady }); !errors.Is(err, errReady) {
		return err
	}
	return nil
}

func write(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(path, nil, fill)
	case err != nil:
		return err
	case old.IsDir():
		return errors.New("it is a directory")
	case !old.Mode().IsRegular():
		return writeDirectly(path, fill)
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return replace(target, old, fill)
}

func writeDirectly(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	return buffered(file, fill)
}

// replace fills a temporary file beside path and renames it. old describes the
// file at path, and is nil if there is none.
func replace(path string, old fs.FileInfo, fill func(io.Writer) error) error {
	file, err := os.OpenFile(temporaryName(path), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name()) // finds nothing after the rename
	defer file.Close()
	if old != nil {
		if err := file.Chmod(old.Mode().Perm()); err != nil {
			return err
		}
	}
	if err := buffered(file, fill); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func buffered(file *os.File, fill func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(file, bufferSize)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

const temporarySuffix = ".partial"

func temporaryName(path string) string {
	return filepath.Join(filepath.Dir(path), fmt.Sprintf(".%016x%s", rand.Uint64(), temporarySuffix))
}

func isTemporary(path string) bool { return filepath.Ext(path) == temporarySuffix }
