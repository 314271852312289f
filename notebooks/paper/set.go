package paper

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/fiedlernn/coarsen"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
)

// Set is some graphs to measure on.
type Set struct {
	// Source says which corpus they come from. Every figure and table carries it.
	Source  string
	Samples []datasets.Sample
}

// TestSet returns the test graphs of a split.
func TestSet(split datasets.Split) Set { return Set{"Corpus: " + split.Name + ".", split.Test} }

// ScaleSet returns the matrices of Table II at their own size.
func ScaleSet(matrices datasets.Collection) Set {
	set := Set{Source: "Matrices: " + matrices.Name + "."}
	for _, m := range matrices.Matrices {
		set.Samples = append(set.Samples, datasets.Sample{Name: m.Name, Family: m.Family, Graph: m.Graph})
	}
	return set
}

// TrainedOn returns the set with a source that also names a model's corpus.
func (s Set) TrainedOn(split datasets.Split) Set {
	s.Source += " Network trained on: " + split.Name + "."
	return s
}

// Pick returns the graph of that name, or the first if the set lacks it, as
// generated stand-ins do. The set must not be empty.
func (s Set) Pick(name string) datasets.Sample {
	return s.Samples[max(slices.IndexFunc(s.Samples, func(sample datasets.Sample) bool { return sample.Name == name }), 0)]
}

// Draw returns count of the graphs, or all if there are fewer, chosen by the
// seed and sorted by their number of edges.
func (s Set) Draw(count int, seed uint64) Set {
	drawn := slices.Clone(s.Samples)
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(drawn), func(i, j int) { drawn[i], drawn[j] = drawn[j], drawn[i] })
	drawn = drawn[:min(max(count, 0), len(drawn))]
	slices.SortStableFunc(drawn, func(a, b datasets.Sample) int { return a.Graph.NumEdges() - b.Graph.NumEdges() })
	return Set{s.Source, drawn}
}

// Filter returns the set after the paper's Algorithm 1, its sliding window (SW).
func (s Set) Filter(size int) (Set, error) {
	return s.coarsened(func(g *graph.Graph) (*coarsen.Coarse, error) { return coarsen.Filter(g, size) })
}

// HeavyEdge returns the set after heavy-edge matching (HEM). The weights are
// dropped, since the paper counts coarse edges.
func (s Set) HeavyEdge(size int, seed uint64) (Set, error) {
	return s.coarsened(func(g *graph.Graph) (*coarsen.Coarse, error) { return coarsen.HeavyEdge(g, size, seed) })
}

func (s Set) coarsened(shrink func(*graph.Graph) (*coarsen.Coarse, error)) (Set, error) {
	small := Set{Source: s.Source}
	for _, sample := range s.Samples {
		coarse, err := shrink(sample.Graph)
		if err != nil {
			return Set{}, fmt.Errorf("%s: %w", label(sample), err)
		}
		small.Samples = append(small.Samples, withGraph(sample, coarse.Graph.Pattern()))
	}
	return small, nil
}

// label names a sample by its matrix, and its order unless that is the file's.
func label(s datasets.Sample) string {
	if s.Order == order.Natural {
		return s.Name
	}
	return fmt.Sprintf("%s (%s)", s.Name, strings.ToUpper(s.Order.String()))
}

// Results holds one number per method and graph: a cut, or a time in seconds.
type Results struct {
	Set
	// Methods lists the methods' names in the order given.
	Methods []string
	// Values has, by method, a value for each sample. It is NaN if not measured.
	Values map[string][]float64
	// Notes says what was not measured, and how to measure it.
	Notes []string
}

// mostImbalance catches a method that cuts little by not bisecting. It leaves
// room for METIS's 3%, and for the filter's groups of unequal size.
const mostImbalance = 0.1

// Evaluate returns the cut of each method on each graph. It counts the cuts
// itself, and refuses labels that are not a bisection.
func Evaluate(ctx context.Context, set Set, methods ...Method) (Results, error) {
	results := Results{Set: set, Values: map[string][]float64{}}
	for _, m := range methods {
		err := results.add(ctx, m.Name, func(s datasets.Sample) (float64, error) {
			labels, err := m.Bisect(ctx, s)
			if err != nil {
				return 0, err
			}
			quality, err := s.Graph.Evaluate(labels, 2, nil)
			if err == nil && quality.Imbalance > mostImbalance {
				err = fmt.Errorf("sides of %v vertices are no bisection", quality.PartWeights)
			}
			return quality.Cut, err
		})
		if err != nil {
			return Results{}, err
		}
	}
	return results, nil
}

// add measures every sample and enters the values under name.
func (r *Results) add(ctx context.Context, name string, measure func(datasets.Sample) (float64, error)) error {
	if slices.Contains(r.Methods, name) {
		return fmt.Errorf("two methods are named %s", name)
	}
	values := make([]float64, len(r.Samples))
	for i, sample := range r.Samples {
		var err error
		if values[i], err = measure(sample); errors.Is(err, ErrNotMeasured) {
			r.Notes = append(r.Notes, fmt.Sprintf("%s is %v.", name, err))
			values = r.unmeasured()
			break
		}
		if err = errors.Join(err, ctx.Err()); err != nil {
			return fmt.Errorf("%s on %s: %w", name, label(sample), err)
		}
	}
	r.Methods, r.Values[name] = append(r.Methods, name), values
	return nil
}

func (r Results) unmeasured() []float64 { return slices.Repeat([]float64{math.NaN()}, len(r.Samples)) }

// column returns a method's values, which are NaN if it was not run.
func (r Results) column(method string) []float64 {
	if values, ok := r.Values[method]; ok {
		return values
	}
	return r.unmeasured()
}

// measured reports whether the method has values.
func (r Results) measured(method string) bool {
	return len(r.Samples) > 0 && !math.IsNaN(r.column(method)[0])
}

// where returns the results on the samples that pass a test.
func (r Results) where(keep func(datasets.Sample) bool) Results {
	part := Results{Set{Source: r.Source}, r.Methods, map[string][]float64{}, r.Notes}
	for i, sample := range r.Samples {
		if !keep(sample) {
			continue
		}
		part.Samples = append(part.Samples, sample)
		for _, method := range r.Methods {
			part.Values[method] = append(part.Values[method], r.Values[method][i])
		}
	}
	return part
}

func (r Results) note(text string) string {
	return strings.Join(append([]string{text}, r.Notes...), " ")
}
