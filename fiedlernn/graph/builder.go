package graph

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// builder turns arcs into rows. A row first holds the vertex's incoming arcs
// and then its outgoing ones. The two halves fill on separate cores, and in a
// file sorted by row or by column each comes out sorted.
type builder struct {
	CSR
	threads int
	middles []int32 // where each row's second half starts
	ends    []int32 // where each row ends
}

// count sizes the rows, and leaves each one's offset and end at its middle.
func (b *builder) count(n int, a *Arcs) {
	b.Offsets, b.ends = make([]int32, n+1), make([]int32, n)
	parallel.Each(b.threads, 2, func(_, h int) {
		rows, neighbors, counts := b.half(a, h)
		for i, v := range rows {
			if v != neighbors[i] && (a.Weights == nil || a.Weights[i] != 0) {
				counts[v]++
			}
		}
	})
	var total int32
	for v, outgoing := range b.ends {
		middle := total + b.Offsets[v]
		b.Offsets[v], b.ends[v], total = middle, middle, middle+outgoing
	}
	b.Offsets[n] = total
}

func (b *builder) half(a *Arcs, h int) (rows, neighbors, places []int32) {
	if h == 0 {
		return a.To, a.From, b.Offsets
	}
	return a.From, a.To, b.ends
}

// fill works outward from the middles, which moves the offsets and the ends to
// their places. Going opposite ways keeps the two cores off each other's pages.
func (b *builder) fill(a *Arcs) {
	b.Neighbors = make([]int32, b.Offsets[len(b.ends)])
	if a.Weights != nil {
		b.EdgeWeights = make([]float64, len(b.Neighbors))
	}
	parallel.Each(b.threads, 2, func(_, h int) {
		rows, neighbors, next := b.half(a, h)
		weights, entries, step, before := a.Weights, b.Neighbors, 2*h-1, int32(1-h)
		for i := (1 - h) * (len(rows) - 1); uint(i) < uint(len(rows)); i += step {
			v := rows[i]
			if v == neighbors[i] || weights != nil && weights[i] == 0 {
				continue
			}
			at := next[v] - before
			entries[at], next[v] = neighbors[i], next[v]+int32(step)
			if weights != nil {
				b.EdgeWeights[at] = weights[i]
			}
		}
	})
}

// mergeRows leaves each row sorted, with one entry per neighbor, and returns
// the number of repeated arcs.
func (b *builder) mergeRows(signed bool) int {
	var repeats atomic.Int64
	parallel.Ranges(b.threads, len(b.ends), b.rowsPerTask(), func(_, lo, hi int) {
		var sorter rowSorter
		var incoming, outgoing row
		dropped := 0
		for v := lo; v < hi; v++ {
			start, middle, end := b.Offsets[v], b.middles[v], b.Offsets[v+1]
			whole := b.row(start, end)
			if b.ends[v] = end; !signed && ascending(whole.neighbors) {
				continue
			}
			if half := b.Neighbors[start:middle]; whole.weights == nil && ascending(half) && slices.Equal(half, b.Neighbors[middle:end]) {
				b.ends[v] = middle // as in every row of a sorted symmetric matrix
				continue
			}
			incoming.sumRepeats(sorter.sort(b.row(start, middle)))
			dropped += outgoing.sumRepeats(sorter.sort(b.row(middle, end)))
			b.ends[v] = start + int32(whole.union(&incoming, &outgoing))
		}
		repeats.Add(int64(dropped))
	})
	return int(repeats.Load())
}

// sumRepeats sets r to a sorted row with its repeats added up, and returns
// their number.
func (r *row) sumRepeats(sorted row) (repeats int) {
	r.neighbors, r.weights = r.neighbors[:0], r.weights[:0]
	if sorted.weights == nil {
		r.neighbors = slices.Compact(append(r.neighbors, sorted.neighbors...))
		return len(sorted.neighbors) - len(r.neighbors)
	}
	for i := 0; i < len(sorted.neighbors); {
		v, sum := sorted.neighbors[i], sorted.weights[i]
		for i++; i < len(sorted.neighbors) && sorted.neighbors[i] == v; i++ {
			sum += sorted.weights[i]
			repeats++
		}
		if sum != 0 {
			r.neighbors, r.weights = append(r.neighbors, v), append(r.weights, math.Abs(sum))
		}
	}
	return repeats
}

// union writes the neighbors of two ascending rows to the front of r, with the
// larger weight where both have one, and returns their number.
func (r *row) union(a, b *row) (count int) {
	for i, j := 0, 0; i < len(a.neighbors) || j < len(b.neighbors); count++ {
		u, v := int32(math.MaxInt32), int32(math.MaxInt32)
		if i < len(a.neighbors) {
			u = a.neighbors[i]
		}
		if j < len(b.neighbors) {
			v = b.neighbors[j]
		}
		r.neighbors[count] = min(u, v)
		if r.weights != nil {
			r.weights[count] = max(a.weightIf(u <= v, i), b.weightIf(v <= u, j))
		}
		if u <= v {
			i++
		}
		if v <= u {
			j++
		}
	}
	return count
}

func (r *row) weightIf(taken bool, i int) float64 {
	if !taken {
		return 0
	}
	return r.weights[i]
}

// compact closes the gaps that merging left. It moves to new arrays, so that
// the graph does not hold on to up to twice its size.
func (b *builder) compact() {
	n := len(b.ends)
	if slices.Equal(b.ends, b.Offsets[1:]) {
		return
	}
	packed := CSR{Offsets: make([]int32, n+1)}
	for v, end := range b.ends {
		packed.Offsets[v+1] = packed.Offsets[v] + end - b.Offsets[v]
	}
	packed.Neighbors = make([]int32, packed.Offsets[n])
	if b.EdgeWeights != nil {
		packed.EdgeWeights = make([]float64, packed.Offsets[n])
	}
	parallel.Ranges(b.threads, n, b.rowsPerTask(), func(_, lo, hi int) {
		for v := lo; v < hi; v++ {
			from, to := b.row(b.Offsets[v], b.ends[v]), packed.row(packed.Offsets[v], packed.Offsets[v+1])
			copy(to.neighbors, from.neighbors)
			copy(to.weights, from.weights)
		}
	})
	b.CSR = packed
}
