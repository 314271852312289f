package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/internal/suitesparse"
)

// stagingFolder holds unfinished files. It is hidden, so no corpus reads it.
const stagingFolder = ".downloads"

// maxFailuresInARow ends a run once the fault is clearly not in one matrix.
const maxFailuresInARow = 5

// fetcher fills a data folder.
type fetcher struct {
	folder, site         string
	maxEntries, maxBytes int64

	client     *http.Client
	firstPause time.Duration // before the first retry; each further one doubles it
	patience   time.Duration // with a server that sends nothing
	log        io.Writer
}

// job is a matrix and its path in the data folder.
type job struct {
	suitesparse.Entry
	path string
}

func (f *fetcher) run(ctx context.Context) error {
	if err := os.MkdirAll(filepath.Join(f.folder, stagingFolder), 0o755); err != nil {
		return err
	}
	defer os.Remove(filepath.Join(f.folder, stagingFolder)) // stays if a download is unfinished
	index, err := f.index(ctx)
	if err != nil {
		return err
	}
	jobs := f.plan(index)
	total := len(jobs)
	jobs = slices.DeleteFunc(jobs, job.done)
	fmt.Fprintf(f.log, "%d matrices of at most %d entries, %d of them still to fetch\n", total, f.maxEntries, len(jobs))
	if err := f.fetchAll(ctx, jobs); err != nil {
		return fmt.Errorf("%w; run again to go on from here", err)
	}
	fmt.Fprintf(f.log, "Done. To use the matrices, set %s to %s\n", datasets.FolderEnv, f.folder)
	return nil
}

// index returns the folder's copy of the collection's index, fetched if need be.
func (f *fetcher) index(ctx context.Context) ([]suitesparse.Entry, error) {
	path := filepath.Join(f.folder, suitesparse.IndexFile)
	if entries, err := suitesparse.ReadIndex(path); !errors.Is(err, fs.ErrNotExist) {
		return entries, err
	}
	var entries []suitesparse.Entry
	err := f.download(ctx, "/files/"+suitesparse.IndexFile, func(staged string) (err error) {
		if entries, err = suitesparse.ReadIndex(staged); err != nil {
			return err
		}
		return os.Rename(staged, path)
	})
	return entries, err
}

// plan selects as the paper does, with Table II's matrices in their own folder.
func (f *fetcher) plan(index []suitesparse.Entry) []job {
	var table2, corpus []job
	for _, e := range index {
		switch {
		case slices.ContainsFunc(suitesparse.Table2, func(row suitesparse.Published) bool { return row.Group == e.Group && row.Name == e.Name }):
			table2 = append(table2, job{e, filepath.Join(f.folder, suitesparse.Table2Folder, e.Name+".mtx")})
		case e.Symmetric && e.Rows == e.Columns && e.Rows >= suitesparse.MinVertices && e.Rows <= suitesparse.MaxVertices && e.Stored <= f.maxEntries:
			corpus = append(corpus, job{e, filepath.Join(f.folder, suitesparse.CorpusFolder, filepath.FromSlash(e.Stem)+".mtx.gz")})
		}
	}
	return append(table2, corpus...)
}

func (j job) done() bool {
	_, err := os.Stat(j.path)
	return err == nil
}

// fetchAll goes on past a matrix that fails, and reports the failure at the end.
func (f *fetcher) fetchAll(ctx context.Context, jobs []job) error {
	failures, inARow := 0, 0
	for i, j := range jobs {
		fmt.Fprintf(f.log, "[%d/%d] %s/%s, %d entries\n", i+1, len(jobs), j.Group, j.Name, j.Stored)
		err := f.download(ctx, "/MM/"+j.Group+"/"+j.Name+".tar.gz", func(archive string) error { return f.unpack(ctx, archive, j) })
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case err == nil:
			inARow = 0
		case errors.Is(err, errTooLarge):
			fmt.Fprintf(f.log, "  left out: %v\n", err)
		default:
			fmt.Fprintf(f.log, "  failed: %v\n", err)
			failures++
			if inARow++; inARow == maxFailuresInARow {
				return fmt.Errorf("%d matrices failed in a row", inARow)
			}
		}
	}
	if failures > 0 {
		return fmt.Errorf("%d of %d matrices failed", failures, len(jobs))
	}
	return nil
}
