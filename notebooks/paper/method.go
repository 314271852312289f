// Package paper holds the experiments of "Neural Acceleration for Graph
// Partitioning" that notebooks 01 to 06 share: the methods that it compares and
// the controls that it lacks, their statistics, its figures and tables, and the
// numbers that it published.
package paper

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/coarsen"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
	"github.com/fiedlernn/fiedlernn/fiedlernn/refine"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
)

// ErrNotMeasured is wrapped by the error of a method or timer that needs what
// this machine lacks. Its results are then NaN, and the rest of the error's text
// becomes a note below the table.
var ErrNotMeasured = errors.New("not measured")

// Method is a way to bisect a graph, under its name in tables.
type Method struct {
	Name string
	// Bisect returns a label, 0 or 1, for each vertex of the sample's graph.
	Bisect func(ctx context.Context, s datasets.Sample) ([]int, error)
}

// The paper's names for its methods, and ours for the split by index.
const (
	nameRandom   = "RAND"
	nameIndex    = "INDEX"
	nameSpectral = "SPEC"
	nameNetwork  = "NN"
	nameMetis    = "METIS"
)

// Spectral is SPEC, the median split of the exact Fiedler vector.
func Spectral() Method {
	return byVector(nameSpectral, func(ctx context.Context, s datasets.Sample) ([]float64, error) {
		if s.Fiedler != nil {
			return s.Fiedler, nil
		}
		if s.Graph.NumVertices() > datasets.MaxSize {
			pair, err := fiedlernn.Fiedler(ctx, s.Graph, fiedlernn.FiedlerOptions{})
			return pair.Vector, err
		}
		pair, err := spectral.Eigh(s.Graph)
		return pair.Vector, err
	})
}

// Network is NN, the median split of the model's estimate.
func Network(model *neural.MLP) Method {
	return byVector(nameNetwork, func(_ context.Context, s datasets.Sample) ([]float64, error) { return model.Estimate(s.Graph) })
}

// ByIndex is INDEX, the control that needs no model and reads no edge: the first
// half of the vertex numbers against the rest.
func ByIndex() Method {
	return byVector(nameIndex, func(_ context.Context, s datasets.Sample) ([]float64, error) {
		return make([]float64, s.Graph.NumVertices()), nil // ties go by vertex number
	})
}

// Random is RAND, a random half of the vertices against the rest.
func Random(seed uint64) Method { return Method{nameRandom, ByIndex().Shuffled(seed).Bisect} }

// Library is a call of [fiedlernn.Partition].
func Library(name string, options fiedlernn.Options) Method {
	return Method{name, func(ctx context.Context, s datasets.Sample) ([]int, error) {
		result, err := fiedlernn.Partition(ctx, s.Graph, 2, options)
		return result.Labels, err
	}}
}

func byVector(name string, vector func(context.Context, datasets.Sample) ([]float64, error)) Method {
	return Method{name, func(ctx context.Context, s datasets.Sample) ([]int, error) {
		x, err := vector(ctx, s)
		if err != nil {
			return nil, err
		}
		return fiedlernn.MedianSplit(s.Graph, x)
	}}
}

// FM returns m followed by FM until a pass gains nothing. Its name ends in -FM.
func (m Method) FM() Method { return m.refined(m.Name+"-FM", 0) }

// OnePass returns m followed by one pass of FM. Its name ends in -FM1.
func (m Method) OnePass() Method { return m.refined(m.Name+"-FM1", 1) }

func (m Method) refined(name string, passes int) Method {
	return Method{name, func(ctx context.Context, s datasets.Sample) ([]int, error) {
		labels, err := m.Bisect(ctx, s)
		if err != nil {
			return nil, err
		}
		result, err := refine.FM(ctx, s.Graph, labels, refine.Options{Passes: passes})
		return result.Labels, err
	}}
}

// Shuffled returns m on the same graph with its vertices renumbered at random,
// differently for each sample. A method that reads only the graph does as well
// as before.
func (m Method) Shuffled(seed uint64) Method {
	return Method{m.Name + " shuffled", func(ctx context.Context, s datasets.Sample) ([]int, error) {
		hash := fnv.New64a()
		fmt.Fprint(hash, seed, s.Name, s.Order)
		shuffled, sequence := s.Graph.Shuffle(hash.Sum64())
		moved, err := m.Bisect(ctx, withGraph(s, shuffled))
		if err != nil {
			return nil, err
		}
		labels := make([]int, len(moved))
		for place, v := range sequence {
			labels[v] = moved[place]
		}
		return labels, nil
	}}
}

// Filtered returns the two-level scheme around m: filter the graph to size
// vertices, bisect that, and interpolate. Its name starts with SW.
func (m Method) Filtered(size int) Method {
	return Method{"SW " + m.Name, func(ctx context.Context, s datasets.Sample) ([]int, error) {
		coarse, err := coarsen.Filter(s.Graph, size)
		if err != nil {
			return nil, err
		}
		labels, err := m.Bisect(ctx, withGraph(s, coarse.Graph))
		if err != nil {
			return nil, err
		}
		return coarse.Interpolate(labels)
	}}
}

// withGraph drops the sample's Fiedler vector, which belongs to its old graph.
func withGraph(s datasets.Sample, g *graph.Graph) datasets.Sample {
	s.Graph, s.Fiedler = g, nil
	return s
}
