package main

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
)

// maxExpansion bounds the unpacked size of an archive, as a multiple of the
// largest download.
const maxExpansion = 20

// unpack moves the job's matrix from its archive to its place, once it has been
// read as a graph of the size that the index gives.
func (f *fetcher) unpack(ctx context.Context, archive string, j job) error {
	staged := filepath.Join(filepath.Dir(archive), filepath.Base(j.path))
	defer os.Remove(staged)
	err := atomicfile.Write(staged, func(w io.Writer) error {
		if filepath.Ext(staged) != ".gz" {
			return f.extract(ctx, w, archive, j.Name)
		}
		packed := gzip.NewWriter(w)
		return errors.Join(f.extract(ctx, packed, archive, j.Name), packed.Close())
	})
	if err != nil {
		return err
	}
	file, err := graphio.Load(ctx, staged, graphio.Options{})
	if err != nil {
		return err
	}
	if rows := file.Graph.NumVertices(); int64(rows) != j.Rows {
		return fmt.Errorf("the matrix has %d rows, and the index says %d", rows, j.Rows)
	}
	if err := os.MkdirAll(filepath.Dir(j.path), 0o755); err != nil {
		return err
	}
	return os.Rename(staged, j.path)
}

// extract copies the regular file NAME/NAME.mtx. No name from the archive ever
// reaches the file system.
func (f *fetcher) extract(ctx context.Context, w io.Writer, archive, name string) error {
	file, err := os.Open(archive)
	if err != nil {
		return err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	stream := &guardedReader{ctx: ctx, from: unzipped, left: maxExpansion * f.maxBytes}
	members, wanted := tar.NewReader(stream), name+"/"+name+".mtx"
	for {
		header, err := members.Next()
		switch {
		case errors.Is(err, io.EOF):
			return fmt.Errorf("the archive holds no file %s", wanted)
		case err != nil:
			return err
		case path.Clean(header.Name) != wanted || header.Typeflag != tar.TypeReg:
			continue
		case header.Size > stream.left:
			return errTooLarge
		}
		if _, err := io.Copy(w, members); err != nil {
			return err
		}
		// The checksum stands at the end of the stream.
		_, err = io.Copy(io.Discard, stream)
		return err
	}
}
