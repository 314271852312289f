package datasets

import (
	"context"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
	"github.com/fiedlernn/fiedlernn/internal/cache"
)

// Load returns the corpus that the options name: [Build] on what [Open] lists.
//
// It keeps the result in the cache folder, FIEDLERNN_CACHE or else the user's,
// under a key of the options, the content of every file and the version of the
// code. A damaged entry is built again, and processes may share the cache.
func Load(ctx context.Context, options Options) (*Corpus, error) {
	options, err := options.resolve()
	if err != nil {
		return nil, err
	}
	matrices, err := Open(ctx, options)
	if err != nil {
		return nil, err
	}
	if len(matrices.Matrices) == 0 {
		return nil, fmt.Errorf("%s holds no graph files: their names end in .mtx, .graph, .csv, .txt or the like, with or without .gz", options.Folder)
	}
	path, err := cachePath(ctx, matrices, options)
	if err != nil {
		return nil, err
	}
	if c, err := readCorpus(path); err == nil {
		return c, nil
	}
	c, err := Build(ctx, matrices, options)
	if err != nil {
		return nil, err
	}
	_ = writeCorpus(path, c) // a full disk costs the next call time, and this one nothing
	return c, nil
}

func cachePath(ctx context.Context, c Collection, options Options) (string, error) {
	matrices := slices.Concat(c.Matrices, c.reserved)
	contents := make([]string, len(matrices))
	err := forEach(ctx, Options{Threads: options.Threads}, len(matrices), func(ctx context.Context, i int) (err error) {
		if matrices[i].path != "" {
			contents[i], err = checksum(ctx, matrices[i].path)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	key := sha256.New()
	fmt.Fprintf(key, "%s %q %t %d %v %d %d %d\n", cache.Version("datasets"), c.Name, c.papersSizes, options.Size, options.Orders, options.Seed, len(c.reserved), len(c.Ignored))
	for i, m := range matrices {
		fmt.Fprintf(key, "%q %q %s\n", m.Name, m.Family, contents[i])
	}
	dir, err := cache.Dir("corpora")
	return filepath.Join(dir, fmt.Sprintf("%x.gob", key.Sum(nil)[:16])), err
}

// checksum describes a file by its name, which can decide its format, its
// length and its CRC, which the processor computes as fast as it reads.
func checksum(ctx context.Context, path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	const stride = 16 << 20
	crc := crc32.NewIEEE()
	for length := int64(0); ctx.Err() == nil; length += stride {
		copied, err := io.CopyN(crc, file, stride)
		if errors.Is(err, io.EOF) {
			return fmt.Sprintf("%q %d %x", filepath.Base(path), length+copied, crc.Sum32()), nil
		}
		if err != nil {
			return "", err
		}
	}
	return "", ctx.Err()
}

// storedCorpus needs no version of its own, as the key holds the code's.
type storedCorpus struct {
	Source  string
	Counts  Counts
	Samples []storedSample
	Check   string
}

type storedSample struct {
	Name, Family string
	Order        order.Method
	Adjacency    []byte
	Fiedler      []float64
}

// check changes with any part of the corpus.
func (c *Corpus) check() string { return fmt.Sprintf("%s %s %#v", c.Name, c.Hash, c.Counts) }

func writeCorpus(path string, c *Corpus) error {
	stored := storedCorpus{Source: c.source, Counts: c.Counts, Check: c.check()}
	for _, s := range c.Samples {
		stored.Samples = append(stored.Samples, storedSample{s.Name, s.Family, s.Order, appendAdjacency(nil, s.Graph), s.Fiedler})
	}
	return atomicfile.Write(path, func(w io.Writer) error { return gob.NewEncoder(w).Encode(stored) })
}

func readCorpus(path string) (*Corpus, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var stored storedCorpus
	if err := gob.NewDecoder(file).Decode(&stored); err != nil {
		return nil, err
	}
	samples := make([]Sample, len(stored.Samples))
	for i, s := range stored.Samples {
		samples[i] = Sample{Name: s.Name, Family: s.Family, Order: s.Order, Fiedler: s.Fiedler}
		if samples[i].Graph, err = parseAdjacency(s.Adjacency, len(s.Fiedler)); err != nil {
			return nil, err
		}
	}
	c := (&Corpus{source: stored.Source, Counts: stored.Counts}).with(samples)
	if c.check() != stored.Check {
		return nil, errors.New("the corpus does not match its hash")
	}
	return c, nil
}
