package graph

import (
	"fmt"
	"math"
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// Arcs lists directed pairs From[i] → To[i], as edge lists and coordinate
// matrices do.
type Arcs struct {
	From, To []int32
	// Weights runs parallel to From. Nil means that the graph is unweighted.
	Weights []float64
	// Signed allows negative weights, as a matrix has. Repeats add up with
	// their signs, and the sum counts by its magnitude.
	Signed bool
}

// Cleanup counts the arcs that did not become an edge of their own.
type Cleanup struct {
	Loops   int // dropped for joining a vertex to itself
	Zeros   int // dropped for weighing 0
	Merged  int // merged with a repeat or with the opposite direction
	Repeats int // those of Merged that repeat an arc in its own direction
}

// FromEdges builds an unweighted graph of n vertices. Loops are dropped, and
// an edge that is given more than once counts once.
func FromEdges(n int, edges [][2]int) (*Graph, error) {
	arcs := Arcs{From: make([]int32, 0, len(edges)), To: make([]int32, 0, len(edges))}
	for _, edge := range edges {
		if err := arcs.add(n, edge[0], edge[1]); err != nil {
			return nil, err
		}
	}
	g, _, err := FromArcs(n, arcs)
	return g, err
}

// FromWeightedEdges builds a graph of n vertices by the rules of [FromArcs].
func FromWeightedEdges(n int, edges []Edge) (*Graph, error) {
	arcs := Arcs{Weights: make([]float64, len(edges))}
	for i, edge := range edges {
		if err := arcs.add(n, edge.U, edge.V); err != nil {
			return nil, err
		}
		arcs.Weights[i] = edge.Weight
	}
	g, _, err := FromArcs(n, arcs)
	return g, err
}

func (a *Arcs) add(n, u, v int) error {
	if u < 0 || u >= n || v < 0 || v >= n {
		return &EdgeError{u, v, outOfRange(n)}
	}
	a.From, a.To = append(a.From, int32(u)), append(a.To, int32(v))
	return nil
}

// FromArcs builds a graph of n vertices. Loops and arcs of weight 0 are
// dropped, repeats in one direction add up, and opposite directions take the
// larger weight. Without weights every edge weighs 1.
func FromArcs(n int, arcs Arcs) (*Graph, Cleanup, error) {
	b := builder{threads: 1}
	if len(arcs.From) > minParallelArcs {
		b.threads = parallel.Threads(0)
	}
	var cleanup Cleanup
	var err error
	var tidy bool
	parallel.Each(b.threads, 2, func(_, job int) {
		if job == 0 {
			cleanup, err = arcs.check(n)
		} else {
			tidy = !arcs.Signed && (sortedTriangle(arcs.From, arcs.To) || sortedTriangle(arcs.To, arcs.From))
		}
	})
	if err != nil {
		return nil, Cleanup{}, err
	}
	if arcs.startsDownward() {
		arcs.From, arcs.To = arcs.To, arcs.From
	}
	if b.count(n, &arcs); tidy {
		b.fill(&arcs)
		return wrap(b.CSR), cleanup, nil
	}
	b.middles = slices.Clone(b.ends)
	b.fill(&arcs)
	kept := len(b.Neighbors) / 2
	cleanup.Repeats = b.mergeRows(arcs.Signed)
	b.compact()
	cleanup.Merged = kept - len(b.Neighbors)/2
	return wrap(b.CSR), cleanup, nil
}

// minParallelArcs is about where a second goroutine pays for its start.
const minParallelArcs = 1 << 14

func (a *Arcs) check(n int) (cleanup Cleanup, err error) {
	if len(a.From) != len(a.To) || a.Weights != nil && len(a.Weights) != len(a.From) {
		return cleanup, fmt.Errorf("arcs have %d starts, %d ends and %d weights", len(a.From), len(a.To), len(a.Weights))
	}
	if len(a.From) > MaxEdges {
		return cleanup, fmt.Errorf("%d arcs are more than the limit of %d", len(a.From), MaxEdges)
	}
	if err := checkVertexCount(n); err != nil {
		return cleanup, err
	}
	for i, u := range a.From {
		v := a.To[i]
		if uint(u) >= uint(n) || uint(v) >= uint(n) {
			return cleanup, &EdgeError{int(u), int(v), outOfRange(n)}
		}
		if u == v {
			cleanup.Loops++
		}
	}
	var sum float64
	for i, weight := range a.Weights {
		if weight < 0 && !a.Signed || !(math.Abs(weight) <= math.MaxFloat64) {
			return cleanup, &EdgeError{int(a.From[i]), int(a.To[i]), fmt.Sprintf("has the weight %g, which is negative or not finite", weight)}
		}
		if weight == 0 && a.From[i] != a.To[i] {
			cleanup.Zeros++
		}
		sum += math.Abs(weight)
	}
	return cleanup, checkWeightSum(sum)
}

// startsDownward reports whether the first arc that is no loop leads to a lower
// vertex, as all do in a lower triangle. Turning those around puts the lower
// neighbors in the first half of each row, which then needs no merging.
func (a *Arcs) startsDownward() bool {
	for i, u := range a.From {
		if u != a.To[i] {
			return u > a.To[i]
		}
	}
	return false
}

// sortedTriangle reports whether pairs lie on one side of the diagonal and
// strictly ascend, as in most symmetric matrices. Their rows need no merging.
func sortedTriangle(major, minor []int32) bool {
	if len(major) != len(minor) {
		return false
	}
	var below, above int32 // negative once a pair lies on that side
	previous := int64(-1)
	for i, u := range major {
		key := int64(u)<<32 | int64(minor[i])
		if key <= previous {
			return false
		}
		previous, below, above = key, below|(minor[i]-u), above|(u-minor[i])
	}
	return below >= 0 || above >= 0
}
