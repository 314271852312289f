package neural

import (
	"errors"
	"fmt"
	"math"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/packed"
)

// Fold writes to dst, of length [MLPSpec.Inputs], what the network reads of g:
// the scaled Laplacian of its pattern, with g's vertex numbering[i] in place i.
// Nil keeps g's own numbering.
func (s MLPSpec) Fold(dst []float32, g *graph.Graph, numbering []int) error {
	if err := s.Validate(); err != nil {
		return err
	}
	if len(dst) != s.Inputs() {
		return fmt.Errorf("room for %d inputs, expected %d", len(dst), s.Inputs())
	}
	var r reader
	if err := r.start(s, g, numbering); err != nil {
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

func (r *reader) start(s MLPSpec, g *graph.Graph, numbering []int) error {
	switch {
	case g == nil:
		return errors.New("the graph is nil")
	case g.NumVertices() != s.Size:
		return fmt.Errorf("the graph has %d vertices, and the model takes %d", g.NumVertices(), s.Size)
	case numbering != nil && len(numbering) != s.Size:
		return fmt.Errorf("a numbering of %d vertices for a graph of %d", len(numbering), s.Size)
	}
	r.graph = g
	r.scale(s.Scaling)
	return r.number(numbering)
}

func (r *reader) number(numbering []int) error {
	rank := r.rank[:r.graph.NumVertices()]
	for v := range rank {
		rank[v] = int32(v)
		if numbering != nil {
			rank[v] = -1
		}
	}
	for place, v := range numbering {
		if v < 0 || v >= len(rank) || rank[v] >= 0 {
			return fmt.Errorf("the numbering is not a permutation: entry %d is %d", place, v)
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
