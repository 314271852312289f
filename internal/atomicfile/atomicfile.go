// Package atomicfile writes files so that a reader sees the old contents or
// the new, and never a part, whatever stops the writer.
package atomicfile

import (
	"bufio"
	"cmp"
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
	if err := write(path, fill); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// WriteBytes is [Write] for contents that are in memory.
func WriteBytes(path string, content []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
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
	return withoutPath(buffered(file, fill), path)
}

// replace fills a temporary file beside path and renames it. old describes the
// file at path, and is nil if there is none.
func replace(path string, old fs.FileInfo, fill func(io.Writer) error) error {
	folder := filepath.Dir(path)
	temporary := filepath.Join(folder, fmt.Sprintf(".%016x.partial", rand.Uint64()))
	file, link := createUnnamed(folder)
	if file == nil {
		var err error
		if file, err = os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err != nil {
			return withoutPath(err, temporary)
		}
	}
	err := complete(file, old, fill)
	if err == nil && link != nil {
		err = link(temporary)
	}
	if err = cmp.Or(err, file.Close()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		os.Remove(temporary)
	}
	return withoutPath(err, file.Name())
}

// complete fills file and waits until it is on the disk.
func complete(file *os.File, old fs.FileInfo, fill func(io.Writer) error) error {
	if old != nil {
		if err := file.Chmod(old.Mode().Perm()); err != nil {
			return err
		}
	}
	if err := buffered(file, fill); err != nil {
		return err
	}
	return file.Sync()
}

func buffered(file *os.File, fill func(io.Writer) error) error {
	buffer := bufio.NewWriterSize(file, bufferSize)
	if err := fill(buffer); err != nil {
		return err
	}
	return buffer.Flush()
}

// withoutPath keeps a name that the user never chose out of an error.
func withoutPath(err error, path string) error {
	if fault, ok := errors.AsType[*fs.PathError](err); ok && fault.Path == path {
		return fault.Err
	}
	return err
}
