package graph

import "slices"

// row is a run of entries of a [CSR]. Its weights are nil if the graph's are.
type row struct {
	neighbors []int32
	weights   []float64
}

func (c *CSR) row(lo, hi int32) row {
	if c.EdgeWeights == nil {
		return row{neighbors: c.Neighbors[lo:hi]}
	}
	return row{c.Neighbors[lo:hi], c.EdgeWeights[lo:hi]}
}

// ascending reports whether each neighbor is greater than the one before.
func ascending(neighbors []int32) bool {
	for i := 1; i < len(neighbors); i++ {
		if neighbors[i] <= neighbors[i-1] {
			return false
		}
	}
	return true
}

// sortRows sorts the neighbors of the vertices in [lo, hi).
func (c *CSR) sortRows(lo, hi int) {
	var sorter rowSorter
	for v := lo; v < hi; v++ {
		sorter.sort(c.row(c.Offsets[v], c.Offsets[v+1]))
	}
}

// rowSorter sorts rows, reusing its memory from one to the next.
type rowSorter struct {
	keys    []int64
	weights []float64
}

// sort orders r by neighbor in place and returns it. Entries for one neighbor
// keep their order, so that both ends of an edge add them up to the same bits.
func (s *rowSorter) sort(r row) row {
	if slices.IsSorted(r.neighbors) {
		return r
	}
	if r.weights == nil {
		sortIntegers(r.neighbors)
		return r
	}
	s.keys, s.weights = s.keys[:0], append(s.weights[:0], r.weights...)
	for i, v := range r.neighbors {
		s.keys = append(s.keys, int64(v)<<32|int64(i))
	}
	sortIntegers(s.keys)
	for i, key := range s.keys {
		r.neighbors[i], r.weights[i] = int32(key>>32), s.weights[uint32(key)]
	}
	return r
}

// maxShortRow is the length up to which a sort without branches wins.
const maxShortRow = 32

// sortIntegers sinks each element of a short slice all the way down with min
// and max. That is twice the steps of an insertion sort, but none of them can
// be mispredicted, and mispredictions are most of the cost on short rows.
func sortIntegers[T int32 | int64](s []T) {
	if len(s) > maxShortRow {
		slices.Sort(s)
		return
	}
	for i := 1; i < len(s); i++ {
		sinking := s[i]
		for j := i; j > 0; j-- {
			s[j], sinking = max(s[j-1], sinking), min(s[j-1], sinking)
		}
		s[0] = sinking
	}
}
