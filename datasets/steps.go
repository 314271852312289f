package datasets

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/fiedlernn/fiedlernn/fiedlernn/coarsen"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
	"github.com/fiedlernn/fiedlernn/internal/await"
	"github.com/fiedlernn/fiedlernn/internal/suitesparse"
)

// keptEntries bounds the vertices and edges that [Select] keeps in memory, to
// about 250 MB. Further matrices are read again when their turn comes.
const keptEntries = 32 << 20

// Build runs every step on a collection, with no cache: [Select], [Shrink],
// [DropDisconnected], [DropDuplicates] and [AddTargets].
func Build(ctx context.Context, matrices Collection, options Options) (*Corpus, error) {
	matrices, err := Select(ctx, matrices, options.stage(0, 0.1))
	if err != nil {
		return nil, err
	}
	c, err := Shrink(ctx, matrices, options.stage(0.1, 0.75))
	if err != nil {
		return nil, err
	}
	c = DropDuplicates(DropDisconnected(c))
	if len(c.Samples) == 0 {
		return nil, fmt.Errorf("%s gives no samples: %v", matrices.Name, c.Counts)
	}
	return AddTargets(ctx, c, options.stage(0.75, 1))
}

// Select reads the matrices and drops those of Table II and those of the wrong
// size. The paper takes more than 512 vertices and at most 1,000,000. A user's
// own graphs need only be as large as a sample.
func Select(ctx context.Context, c Collection, options Options) (Collection, error) {
	options, err := options.resolve()
	if err != nil {
		return Collection{}, err
	}
	least, most := options.Size, graph.MaxVertices
	if c.papersSizes {
		least, most = suitesparse.MinVertices, suitesparse.MaxVertices
	}
	listed, droppedAs := slices.Clone(c.Matrices), make([]*int, len(c.Matrices))
	var held atomic.Int64
	err = forEach(ctx, options, len(listed), func(ctx context.Context, i int) error {
		g, err := listed[i].Read(ctx)
		switch {
		case err != nil:
			return err
		case g.NumVertices() < least || g.NumVertices() > most:
			droppedAs[i] = &c.counts.WrongSize
		case inTable2(listed[i].Name, g):
			droppedAs[i] = &c.counts.InTable2
		case held.Add(int64(g.NumVertices()+g.NumEdges())) <= keptEntries:
			listed[i].Graph = g
		}
		return nil
	})
	if err != nil {
		return Collection{}, err
	}
	c.Matrices = nil
	for i, m := range listed {
		if droppedAs[i] != nil {
			*droppedAs[i]++
		} else {
			c.Matrices = append(c.Matrices, m)
		}
	}
	return c, nil
}

// Shrink puts each matrix in each order, and filters it to the samples' size.
func Shrink(ctx context.Context, c Collection, options Options) (*Corpus, error) {
	options, err := options.resolve()
	if err != nil {
		return nil, err
	}
	matrices := slices.Concat(c.Matrices, c.reserved)
	samples := make([][]Sample, len(matrices))
	err = forEach(ctx, options, len(matrices), func(ctx context.Context, i int) (err error) {
		if samples[i], err = shrink(ctx, matrices[i], options); err != nil {
			return fmt.Errorf("%s: %w", matrices[i].Name, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	corpus := Corpus{Counts: c.counts, source: cmp.Or(c.Name, "custom"), reserved: slices.Concat(samples[len(c.Matrices):]...)}
	corpus.Counts.Matrices, corpus.Counts.Selected = len(c.Matrices)+c.counts.WrongSize+c.counts.InTable2, len(c.Matrices)
	corpus.Counts.Ignored, corpus.Counts.Filtered = len(c.Ignored), len(c.Matrices)*len(options.Orders)
	return corpus.with(slices.Concat(samples[:len(c.Matrices)]...)), nil
}

func shrink(ctx context.Context, m Matrix, options Options) ([]Sample, error) {
	g, err := m.Read(ctx)
	if err != nil {
		return nil, err
	}
	samples := make([]Sample, len(options.Orders))
	for i, method := range options.Orders {
		// The matrices keep the cores busy between them.
		sequence, err := order.Compute(ctx, g, method, order.Options{Seed: options.Seed, Threads: 1})
		if err != nil {
			return nil, err
		}
		coarse, err := await.Value(ctx, func() (*coarsen.Coarse, error) {
			reordered, err := g.Pattern().Permute(sequence)
			if err != nil {
				return nil, err
			}
			return coarsen.Filter(reordered, options.Size)
		})
		if err != nil {
			return nil, err
		}
		samples[i] = Sample{Name: m.Name, Family: cmp.Or(m.Family, m.Name), Order: method, Graph: coarse.Graph}
	}
	return samples, nil
}

// DropDisconnected returns the corpus without its disconnected graphs, whose
// Fiedler vectors only tell components apart.
func DropDisconnected(c *Corpus) *Corpus {
	kept := c.with(slices.DeleteFunc(slices.Clone(c.Samples), func(s Sample) bool { return !s.Graph.Connected() }))
	kept.Counts.Disconnected += len(c.Samples) - len(kept.Samples)
	return kept
}

// DropDuplicates keeps the first of each set of equal graphs, so that no test
// graph is also a training graph. It also drops any graph that a matrix of
// Table II gives.
func DropDuplicates(c *Corpus) *Corpus {
	seen := map[string]bool{}
	repeats := func(s Sample) bool {
		key := string(appendAdjacency(nil, s.Graph))
		repeated := seen[key]
		seen[key] = true
		return repeated
	}
	for _, s := range c.reserved {
		repeats(s)
	}
	var distinct []Sample
	for _, s := range c.Samples {
		if !repeats(s) {
			distinct = append(distinct, s)
		}
	}
	kept := c.with(distinct)
	kept.Counts.Duplicates += len(c.Samples) - len(distinct)
	return kept
}

// AddTargets returns the corpus with each sample's Fiedler vector, from
// [spectral.Eigh].
func AddTargets(ctx context.Context, c *Corpus, options Options) (*Corpus, error) {
	samples := slices.Clone(c.Samples)
	err := forEach(ctx, options, len(samples), func(_ context.Context, i int) error {
		pair, err := spectral.Eigh(samples[i].Graph)
		if err != nil {
			return fmt.Errorf("%s in %v order: %w", samples[i].Name, samples[i].Order, err)
		}
		samples[i].Fiedler = pair.Vector
		return nil
	})
	if err != nil {
		return nil, err
	}
	return c.with(samples), nil
}
