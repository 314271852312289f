package fm

import (
	"math/bits"
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/csr"
)

// queue hands out vertices by descending gain, the latest first among equals.
// Integer gains within ±span go to buckets, at constant cost; all others go to
// a binary heap.
//
// Nothing is ever updated in place. Each push returns a ticket, and the caller
// skips entries whose ticket is no longer the vertex's latest.
type queue[W csr.Weight] struct {
	entries []entry[W]
	heap    []int32

	span     int
	heads    []int32  // the latest ticket in each bucket
	occupied []uint64 // one bit per bucket
	topWord  int      // no later word of occupied has a bit set
}

type entry[W csr.Weight] struct {
	vertex int32
	below  int32 // the next ticket in the bucket, or none
	gain   W
}

const none = -1

// reset empties the queue and gives it buckets for gains within ±span.
func (q *queue[W]) reset(span int) {
	q.entries, q.heap = q.entries[:0], q.heap[:0]
	q.span, q.topWord = span, 0
	q.heads = csr.Resize(q.heads, 2*span+1)
	q.occupied = csr.Zeroed(q.occupied, len(q.heads)/64+1)
}

// bucket returns the bucket of a gain, and whether it has one.
func (q *queue[W]) bucket(gain W) (int, bool) {
	b := int(gain) + q.span
	return b, csr.IsInteger[W]() && uint(b) < uint(len(q.heads))
}

func (q *queue[W]) push(vertex int32, gain W) (ticket int32) {
	ticket = int32(len(q.entries))
	if len(q.entries) == cap(q.entries) { // append would grow in small steps
		q.entries = slices.Grow(q.entries, len(q.entries)+64)
	}
	b, ok := q.bucket(gain)
	if !ok {
		q.entries = append(q.entries, entry[W]{vertex, none, gain})
		q.pushHeap(ticket)
		return ticket
	}
	word, bit := b>>6, uint64(1)<<(b&63)
	below := q.heads[b]
	if q.occupied[word]&bit == 0 {
		below = none
	}
	q.entries = append(q.entries, entry[W]{vertex, below, gain})
	q.heads[b] = ticket
	q.occupied[word] |= bit
	q.topWord = max(q.topWord, word)
	return ticket
}

// top returns the ticket of the best entry, or none.
func (q *queue[W]) top() int32 {
	for q.topWord > 0 && q.occupied[q.topWord] == 0 {
		q.topWord--
	}
	word := q.occupied[q.topWord]
	if len(q.heap) > 0 && (word == 0 || q.entries[q.heap[0]].gain > 0) {
		return q.heap[0]
	}
	if word == 0 {
		return none
	}
	return q.heads[q.topWord<<6+bits.Len64(word)-1]
}

// pop removes the entry that top returned.
func (q *queue[W]) pop(ticket int32) {
	e := &q.entries[ticket]
	b, ok := q.bucket(e.gain)
	switch {
	case !ok:
		q.popHeap()
	case e.below == none:
		q.occupied[b>>6] &^= 1 << (b & 63)
	default:
		q.heads[b] = e.below
	}
}

func (q *queue[W]) before(a, b int32) bool {
	x, y := q.entries[a].gain, q.entries[b].gain
	return x > y || x == y && a > b
}

func (q *queue[W]) pushHeap(ticket int32) {
	i := len(q.heap)
	q.heap = append(q.heap, ticket)
	for ; i > 0 && q.before(ticket, q.heap[(i-1)/2]); i = (i - 1) / 2 {
		q.heap[i] = q.heap[(i-1)/2]
	}
	q.heap[i] = ticket
}

func (q *queue[W]) popHeap() {
	n := len(q.heap) - 1
	last, i := q.heap[n], 0
	for child := 1; child < n; child = 2*i + 1 {
		if child+1 < n && q.before(q.heap[child+1], q.heap[child]) {
			child++
		}
		if !q.before(q.heap[child], last) {
			break
		}
		q.heap[i], i = q.heap[child], child
	}
	q.heap[i] = last
	q.heap = q.heap[:n]
}
