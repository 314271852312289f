package graphio

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// maxWorkers is about where reading and collecting, which take turns, become
// the bottleneck.
const maxWorkers = 12

// parseBlocks parses the rest of the input. Blocks go through parse in
// parallel, each into the batch of its worker, and then through collect one at
// a time in the file's order, so that the first fault in the file is returned.
func parseBlocks[Batch any](in *input, parse func(*cursor, *Batch), collect func(*cursor, *Batch) error) error {
	workers := 1
	if !in.eof {
		workers = min(parallel.Threads(0), maxWorkers)
	}
	queue := blockQueue{in: in}
	var fault error // belongs to the worker whose turn it is
	parallel.Each(workers, workers, func(_, _ int) {
		var batch Batch
		var buffer []byte
		for t := queue.take(buffer); t != nil; t = queue.take(buffer) {
			buffer = t.block.text
			parse(&t.block, &batch)
			t.awaitTurn()
			if fault == nil {
				if fault = t.block.err; fault == nil {
					fault = collect(&t.block, &batch)
				}
				queue.stopped.Store(fault != nil)
			}
			close(t.collected)
		}
	})
	return fault
}

// blockQueue hands out the blocks of an input in order.
type blockQueue struct {
	mutex   sync.Mutex
	in      *input
	last    chan struct{}
	stopped atomic.Bool
}

// ticket is a block with its place in the order of collection.
type ticket struct {
	block               cursor
	previous, collected chan struct{}
}

// awaitTurn returns once the block before is collected. That is nearly always
// sooner than a sleeping core would wake.
func (t *ticket) awaitTurn() {
	collected := func() bool {
		select {
		case <-t.previous:
			return true
		default:
			return false
		}
	}
	if t.previous != nil && !parallel.Spin(collected) {
		<-t.previous
	}
}

// take returns the next block, or nil if there is none.
func (q *blockQueue) take(buffer []byte) *ticket {
	if !parallel.Spin(q.mutex.TryLock) {
		q.mutex.Lock()
	}
	defer q.mutex.Unlock()
	t := &ticket{block: q.in.head, previous: q.last, collected: make(chan struct{})}
	if t.previous != nil {
		if q.in.eof || q.stopped.Load() {
			return nil
		}
		var err error
		if t.block, err = q.in.next(buffer); err != nil {
			t.block.err, q.in.eof = err, true
		}
	}
	q.last = t.collected
	return t
}

// extend appends a block's items to all, which the header says will reach the
// length claimed (0 for no claim). share is the part of the file read so far.
//
// The claim is believed once the text so far, scaled up to the whole file,
// backs a quarter of it. An honest file then gets its final array at once, and
// a lying one no more than its size warrants.
func extend[T any](all, items []T, claimed int, share float64) []T {
	const trust, maxScale = 4, 1024
	need := len(all) + len(items)
	if need <= cap(all) {
		return append(all, items...)
	}
	expected := int(float64(need) * min(1/share, maxScale))
	capacity := max(expected+expected/8, 2*len(all))
	if claimed >= need {
		for capacity = claimed; capacity/trust >= expected; {
			capacity /= trust
		}
	}
	return append(append(make([]T, 0, capacity), all...), items...)
}

// arcList is a growing list of arcs, for a block or for the whole file.
type arcList struct{ graph.Arcs }

func (a *arcList) reset() { a.From, a.To, a.Weights = a.From[:0], a.To[:0], a.Weights[:0] }

func (a *arcList) reserve(arcs int) {
	a.From, a.To = slices.Grow(a.From, arcs), slices.Grow(a.To, arcs)
}

func (a *arcList) add(u, v int32) { a.From, a.To = append(a.From, u), append(a.To, v) }

// collect appends the arcs parsed from a block.
func (a *arcList) collect(block *cursor, batch *arcList, claimed int) error {
	if len(a.From)+len(batch.From) > graph.MaxEdges {
		return errorAt(block.line-1, "the file has more entries than the limit of %d", graph.MaxEdges)
	}
	a.From = extend(a.From, batch.From, claimed, block.share)
	a.To = extend(a.To, batch.To, claimed, block.share)
	a.Weights = extend(a.Weights, batch.Weights, claimed, block.share)
	return nil
}

// checkBacked refuses a header that declares far more vertices than its
// entries can mention.
func checkBacked(line, vertices, entries int) error {
	if vertices-2*entries > MaxUnlistedVertices {
		return errorAt(line, "%d vertices with %d entries: more than the limit of %d vertices would have no entry",
			vertices, entries, MaxUnlistedVertices)
	}
	return nil
}
