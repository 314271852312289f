package neural

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/packed"
)

// The limits of an [MLP]. MaxWeights bounds the folded first layer.
const (
	MaxSize    = 512
	MaxHidden  = 8192
	MaxWeights = 1 << 27
)

// Activation is the function that the hidden layer of an [MLP] applies.
type Activation string

// The activations. The paper uses Tanh.
const (
	Tanh    Activation = "tanh"
	ReLU    Activation = "relu"
	Sigmoid Activation = "sigmoid"
)

// Scaling is what is done to the Laplacian L = D − A before an [MLP] reads it.
type Scaling string

const (
	// Unscaled leaves L as it is, like the paper.
	Unscaled Scaling = "none"
	// MaxDegree divides L by its largest degree, which keeps its eigenvectors.
	MaxDegree Scaling = "max-degree"
	// Normalized takes D^(−1/2) L D^(−1/2).
	Normalized Scaling = "normalized"
)

// natural is the one reordering that needs no order from the caller.
const natural = "natural"

// MLPSpec is all that must be known of an [MLP] apart from its weights.
type MLPSpec struct {
	// Size is the number of vertices of the graphs that the network reads.
	Size int `json:"size"`
	// Hidden is the width of the hidden layer.
	Hidden     int        `json:"hidden"`
	Activation Activation `json:"activation"`
	Scaling    Scaling    `json:"scaling"`
	// Reordering names the method of package order that renumbers a graph
	// before the network reads it: "natural", "rcm", "nd" or "amd".
	Reordering string `json:"reordering"`
}

// Validate names the first field that is out of range.
func (s MLPSpec) Validate() error {
	switch {
	case s.Size < 2 || s.Size > MaxSize:
		return fmt.Errorf("bad Size %d: it must be from 2 to %d", s.Size, MaxSize)
	case s.Hidden < 1 || s.Hidden > min(MaxHidden, MaxWeights/s.Inputs()):
		return fmt.Errorf("bad Hidden %d: it must be from 1 to %d at this size", s.Hidden, min(MaxHidden, MaxWeights/s.Inputs()))
	case !slices.Contains([]Activation{Tanh, ReLU, Sigmoid}, s.Activation):
		return fmt.Errorf("bad Activation %q: it must be tanh, relu or sigmoid", s.Activation)
	case !slices.Contains([]Scaling{Unscaled, MaxDegree, Normalized}, s.Scaling):
		return fmt.Errorf("bad Scaling %q: it must be none, max-degree or normalized", s.Scaling)
	case !slices.Contains([]string{natural, "rcm", "nd", "amd"}, s.Reordering):
		return fmt.Errorf("bad Reordering %q: it must be natural, rcm, nd or amd", s.Reordering)
	}
	return nil
}

// Parameters counts the parameters of the network as published, with a row of
// weights for each of the Size² entries of the Laplacian.
func (s MLPSpec) Parameters() int { return (s.Size*s.Size + 1 + s.Size) * s.Hidden }

// Inputs returns the length of the folded input.
func (s MLPSpec) Inputs() int { return s.Size * (s.Size + 1) / 2 }

// Index returns the place of the Laplacian's entry (i, j) in the folded input,
// which lists the diagonal and then the upper triangle row by row.
func (s MLPSpec) Index(i, j int) int {
	if i == j {
		return i
	}
	return pairIndex(s.Size, min(i, j), max(i, j))
}

func pairIndex(n, low, high int) int { return n - 1 + (low*(2*n-3-low))>>1 + high }

// Fold writes to dst, of length [MLPSpec.Inputs], what the network reads of g:
// the scaled Laplacian of its pattern, renumbered by order as in [MLP.Estimate].
func (s MLPSpec) Fold(dst []float32, g *graph.Graph, order []int) error {
	if err := s.Validate(); err != nil {
		return err
	}
	if len(dst) != s.Inputs() {
		return fmt.Errorf("room for %d inputs, expected %d", len(dst), s.Inputs())
	}
	var r reader
	if err := r.start(s, g, order); err != nil {
		return err
	}
	clear(dst)
	r.read(func(terms []packed.Term) {
		for _, term := range terms {
			dst[term.Row] = term.Factor
		}
	})
	return nil
}

// reader lists the nonzero entries of a graph's folded input. Training and
// inference share it, so that they cannot disagree on scaling or numbering.
type reader struct {
	graph *graph.Graph
	// rank is each vertex's new number.
	rank [MaxSize]int32
	// The scaled Laplacian is F·L·F for this diagonal matrix F.
	factor [MaxSize]float32
	terms  [4 * MaxSize]packed.Term
}

func (r *reader) start(s MLPSpec, g *graph.Graph, order []int) error {
	switch {
	case g == nil:
		return errors.New("the graph is nil")
	case g.NumVertices() != s.Size:
		return fmt.Errorf("the graph has %d vertices, and the model takes %d", g.NumVertices(), s.Size)
	case order == nil && s.Reordering != natural:
		return fmt.Errorf("the model reads graphs in %s order, and no order was given", s.Reordering)
	case order != nil && len(order) != s.Size:
		return fmt.Errorf("an order of %d vertices for a graph of %d", len(order), s.Size)
	}
	r.graph = g
	r.scale(s.Scaling)
	return r.number(order)
}

func (r *reader) number(order []int) error {
	rank := r.rank[:r.graph.NumVertices()]
	for v := range rank {
		rank[v] = int32(v)
		if order != nil {
			rank[v] = -1
		}
	}
	for place, v := range order {
		if v < 0 || v >= len(rank) || rank[v] >= 0 {
			return fmt.Errorf("the order is not a permutation: entry %d is %d", place, v)
		}
		rank[v] = int32(place)
	}
	return nil
}

func (r *reader) scale(scaling Scaling) {
	factor, degree := r.factor[:r.graph.NumVertices()], 1
	if scaling == MaxDegree {
		for v := range factor {
			degree = max(degree, r.graph.Degree(v))
		}
	}
	for v := range factor {
		if scaling == Normalized {
			degree = max(r.graph.Degree(v), 1)
		}
		factor[v] = 1 / float32(math.Sqrt(float64(float32(degree))))
	}
}

// read hands the entries to use, a bufferful at a time.
func (r *reader) read(use func([]packed.Term)) {
	n := r.graph.NumVertices()
	for u := range n {
		r.terms[u] = packed.Term{Row: r.rank[u], Factor: float32(r.graph.Degree(u)) * r.factor[u] * r.factor[u]}
	}
	count := n
	for u := range n {
		if count+n > len(r.terms) {
			use(r.terms[:count])
			count = 0
		}
		neighbors, own := r.graph.Neighbors(u), int(r.rank[u])
		for i := len(neighbors) - 1; i >= 0 && int(neighbors[i]) > u; i-- {
			v := neighbors[i]
			other := int(r.rank[v])
			r.terms[count] = packed.Term{Row: int32(pairIndex(n, min(own, other), max(own, other))), Factor: -r.factor[u] * r.factor[v]}
			count++
		}
	}
	use(r.terms[:count])
}
