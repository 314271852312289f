package graph

import (
	"fmt"
	"math"

	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// Arcs lists directed pairs From[i] → To[i], as edge lists and coordinate
// matrices do.
type Arcs struct {
	From, To []int32
	// Weights runs parallel to From. Nil means that the graph is unweighted.
	Weights []float64
}

// Cleanup counts the arcs that did not become an edge of their own.
type Cleanup struct {
	Loops  int // dropped for joining a vertex to itself
	Zeros  int // dropped for weighing 0
	Merged int // merged with a repeat or with the opposite direction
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
	c, cleanup, err := arcs.scatter(n)
	if err != nil {
		return nil, Cleanup{}, err
	}
	kept := len(c.Neighbors) / 2
	parallel.Ranges(parallel.Threads(0), n, rowsPerTask, func(_, lo, hi int) { c.sortRows(lo, hi) })
	c.mergeRepeats()
	cleanup.Merged = kept - len(c.Neighbors)/2
	return wrap(c), cleanup, nil
}

// countEnds returns offsets shifted by one place, so that scatter can advance
// them into their final values.
func (a *Arcs) countEnds(n int) (offsets []int32, cleanup Cleanup, err error) {
	offsets = make([]int32, n+2)
	for i, u := range a.From {
		v := a.To[i]
		switch {
		case uint(u) >= uint(n) || uint(v) >= uint(n):
			return nil, cleanup, &EdgeError{int(u), int(v), outOfRange(n)}
		case a.Weights != nil && !(a.Weights[i] >= 0 && a.Weights[i] <= math.MaxFloat64):
			return nil, cleanup, &EdgeError{int(u), int(v), fmt.Sprintf("has the weight %g, which is negative or not finite", a.Weights[i])}
		case u == v:
			cleanup.Loops++
		case a.Weights != nil && a.Weights[i] == 0:
			cleanup.Zeros++
		default:
			offsets[u+2]++
			offsets[v+2]++
		}
	}
	for v := range n {
		offsets[v+2] += offsets[v+1]
	}
	return offsets, cleanup, nil
}

func (a *Arcs) checkShape(n int) error {
	if len(a.From) != len(a.To) || a.Weights != nil && len(a.Weights) != len(a.From) {
		return fmt.Errorf("arcs have %d starts, %d ends and %d weights", len(a.From), len(a.To), len(a.Weights))
	}
	if len(a.From) > MaxEdges {
		return fmt.Errorf("%d arcs are more than the limit of %d", len(a.From), MaxEdges)
	}
	if err := checkVertexCount(n); err != nil {
		return err
	}
	return checkWeightSum(a.Weights)
}

// scatter lists each arc at both ends. At the head its weight is negated,
// which lets mergeRepeats tell the directions apart.
func (a *Arcs) scatter(n int) (CSR, Cleanup, error) {
	if err := a.checkShape(n); err != nil {
		return CSR{}, Cleanup{}, err
	}
	offsets, cleanup, err := a.countEnds(n)
	if err != nil {
		return CSR{}, cleanup, err
	}
	c := CSR{Offsets: offsets[:n+1], Neighbors: make([]int32, offsets[n+1])}
	if a.Weights != nil {
		c.EdgeWeights = make([]float64, len(c.Neighbors))
	}
	next := offsets[1:]
	for i, u := range a.From {
		v := a.To[i]
		if u == v || a.Weights != nil && a.Weights[i] == 0 {
			continue
		}
		c.Neighbors[next[u]], c.Neighbors[next[v]] = v, u
		if a.Weights != nil {
			c.EdgeWeights[next[u]], c.EdgeWeights[next[v]] = a.Weights[i], -a.Weights[i]
		}
		next[u]++
		next[v]++
	}
	return c, cleanup, nil
}

// mergeRepeats compacts sorted rows from scatter to one entry per neighbor.
func (c *CSR) mergeRepeats() {
	var read, write int32
	for v := 1; v < len(c.Offsets); v++ {
		for end := c.Offsets[v]; read < end; write++ {
			first, neighbor := read, c.Neighbors[read]
			for read++; read < end && c.Neighbors[read] == neighbor; {
				read++
			}
			c.Neighbors[write] = neighbor
			if c.EdgeWeights != nil {
				c.EdgeWeights[write] = heavierDirection(c.EdgeWeights[first:read])
			}
		}
		c.Offsets[v] = write
	}
	c.Neighbors = c.Neighbors[:write]
	if c.EdgeWeights != nil {
		c.EdgeWeights = c.EdgeWeights[:write]
	}
}

func heavierDirection(signed []float64) float64 {
	var out, in float64
	for _, weight := range signed {
		if weight > 0 {
			out += weight
		} else {
			in -= weight
		}
	}
	return max(out, in)
}
