package hierarchy

import (
	"context"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

const (
	// entriesPerTask is about how many entries of the fine graph one goroutine
	// contracts at a time.
	entriesPerTask = 1 << 12
	// tasksPerWave is how many tasks run before their rows are moved to the coarse
	// graph. The writers thus stay small, in cache and in use.
	tasksPerWave = 64
)

// Contractor merges clusters into single vertices. The zero value is ready to
// use, and keeps its scratch memory between calls.
type Contractor[W csr.Weight] struct {
	fine, coarse *csr.Graph[W]
	assignment   []int32
	// The vertices of cluster c are members[starts[c]:starts[c+1]].
	starts, members []int32
	writers         []rowWriter[W]
	batches         []batch // of the current wave
	consumed        int     // entries of the fine graph, in all waves so far
}

// A rowWriter collects the coarse rows that one goroutine builds.
type rowWriter[W csr.Weight] struct {
	neighbors []int32
	weights   []W
	// sums holds the weight from the current row to each coarse vertex.
	sums []W
	_    [64]byte // keeps writers on separate cache lines
}

// A batch is a run of coarse rows that lies in a writer from an entry on.
type batch struct {
	lo, hi        int32
	writer, entry int
	consumed      int // entries of the fine graph
}

// Contract sets coarse to the graph of the count clusters in assignment. Edges
// between two clusters add up, and so do the weights of a cluster's vertices.
// A vertex with a negative assignment is left out, and must have no edges.
func (c *Contractor[W]) Contract(fine *csr.Graph[W], assignment []int32, count int, coarse *csr.Graph[W], threads int) {
	c.contract(context.Background(), fine, assignment, count, coarse, threads)
}

// contract leaves coarse unusable if the context ends.
func (c *Contractor[W]) contract(ctx context.Context, fine *csr.Graph[W], assignment []int32, count int, coarse *csr.Graph[W], threads int) {
	c.fine, c.coarse, c.assignment = fine, coarse, assignment
	c.groupMembers(count)
	coarse.Offsets = csr.Resize(coarse.Offsets, count+1)
	coarse.VertexWeights = csr.Resize(coarse.VertexWeights, count)

	coarse.Offsets[0], coarse.TotalWeight = 0, 0
	coarse.Neighbors, coarse.EdgeWeights = coarse.Neighbors[:0], coarse.EdgeWeights[:0]

	tasks := max(1, min(count, len(fine.Neighbors)/entriesPerTask))
	threads = max(1, min(threads, tasks))
	c.prepareWriters(count, threads, len(fine.Neighbors)*min(tasks, tasksPerWave)/tasks)
	c.consumed = 0
	for first := 0; first < tasks && ctx.Err() == nil; first += tasksPerWave {
		c.batches = c.batches[:0]
		for task := first; task < min(first+tasksPerWave, tasks); task++ {
			c.batches = append(c.batches, batch{lo: int32(task * count / tasks), hi: int32((task + 1) * count / tasks)})
		}
		c.runWave(threads)
	}
}

func (c *Contractor[W]) runWave(threads int) {
	for i := range threads {
		w := &c.writers[i]
		w.neighbors, w.weights = w.neighbors[:0], w.weights[:0]
	}
	if threads > 1 {
		parallel.Each(threads, len(c.batches), c.buildRows)
		c.extendCoarse()
		parallel.Each(threads, len(c.batches), c.copyRows)
		return
	}
	// The same without closures, so that one thread allocates nothing.
	for task := range c.batches {
		c.buildRows(0, task)
	}
	c.extendCoarse()
	for task := range c.batches {
		c.copyRows(0, task)
	}
}

// groupMembers sorts the vertices by cluster, by counting.
func (c *Contractor[W]) groupMembers(count int) {
	starts := csr.Zeroed(c.starts, count+2)
	for _, cluster := range c.assignment {
		if cluster >= 0 {
			starts[cluster+2]++
		}
	}
	for cluster := range count {
		starts[cluster+2] += starts[cluster+1]
	}
	members := csr.Resize(c.members, len(c.assignment))
	for v, cluster := range c.assignment {
		if cluster >= 0 {
			members[starts[cluster+1]] = int32(v)
			starts[cluster+1]++
		}
	}
	c.starts, c.members = starts, members
}

func (c *Contractor[W]) prepareWriters(count, threads, entriesPerWave int) {
	for len(c.writers) < threads {
		c.writers = append(c.writers, rowWriter[W]{})
	}
	for i := range threads {
		w, room := &c.writers[i], entriesPerWave/(2*threads)+1
		w.neighbors, w.weights = csr.Resize(w.neighbors, room), csr.Resize(w.weights, room)
		w.sums = csr.Zeroed(w.sums, count)
	}
}

// buildRows leaves the length of each row in the coarse offsets.
func (c *Contractor[W]) buildRows(worker, task int) {
	b, w := &c.batches[task], &c.writers[worker]
	b.writer, b.entry = worker, len(w.neighbors)
	consumed := 0
	for cluster := b.lo; cluster < b.hi; cluster++ {
		members := c.members[c.starts[cluster]:c.starts[cluster+1]]
		var weight int64
		var entries int32
		for _, v := range members {
			weight += c.fine.VertexWeight(v)
			entries += c.fine.Offsets[v+1] - c.fine.Offsets[v]
		}
		c.coarse.VertexWeights[cluster] = weight
		c.coarse.Offsets[cluster+1] = w.writeRow(c.fine, c.assignment, cluster, members, int(entries))
		consumed += int(entries)
	}
	b.consumed = consumed
}

// writeRow appends the row of one cluster and returns its length.
//
// Whether a neighbor is new to the row is close to a coin toss, so the loop does
// not branch on it: it writes every neighbor down, and advances past new ones.
func (w *rowWriter[W]) writeRow(fine *csr.Graph[W], assignment []int32, cluster int32, members []int32, entries int) int32 {
	start := len(w.neighbors)
	if most := start + min(entries, len(w.sums)); most >= cap(w.neighbors) {
		w.neighbors = append(make([]int32, 0, 2*most+1), w.neighbors...)
		w.weights = append(make([]W, 0, 2*most+1), w.weights...)
	}
	neighbors, sums, end := w.neighbors[:cap(w.neighbors)], w.sums, start
	sums[cluster] = 1 // so that the cluster is never new to its own row
	for _, v := range members {
		row, weights := fine.Edges(v)
		for i, u := range row {
			other := assignment[u]
			sum := sums[other]
			sums[other] = sum + csr.At(weights, i)
			neighbors[end] = other
			end += csr.IsZero(sum)
		}
	}
	sums[cluster] = 0
	w.neighbors, w.weights = neighbors[:end], w.weights[:end]
	weights := w.weights[start:]
	for i, other := range neighbors[start:end] {
		weights[i], sums[other] = sums[other], 0
	}
	return int32(end - start)
}

// extendCoarse makes room for a wave's rows. When it must allocate, it expects
// the rest of the graph to shrink somewhat less than the part so far.
func (c *Contractor[W]) extendCoarse() {
	g, end := c.coarse, c.batches[len(c.batches)-1].hi
	for _, b := range c.batches {
		c.consumed += b.consumed
	}
	for v := c.batches[0].lo; v < end; v++ {
		g.Offsets[v+1] += g.Offsets[v]
		g.TotalWeight += g.VertexWeights[v]
	}
	entries := int(g.Offsets[end])
	if entries > min(cap(g.Neighbors), cap(g.EdgeWeights)) {
		survival := min(1, 1.5*float64(entries)/float64(c.consumed))
		room := entries + int(survival*float64(len(c.fine.Neighbors)-c.consumed))
		g.Neighbors = append(make([]int32, 0, room), g.Neighbors...)
		g.EdgeWeights = append(make([]W, 0, room), g.EdgeWeights...)
	}
	g.Neighbors, g.EdgeWeights = g.Neighbors[:entries], g.EdgeWeights[:entries]
}

func (c *Contractor[W]) copyRows(_, task int) {
	b, g := c.batches[task], c.coarse
	lo, hi := g.Offsets[b.lo], g.Offsets[b.hi]
	copy(g.Neighbors[lo:hi], c.writers[b.writer].neighbors[b.entry:])
	copy(g.EdgeWeights[lo:hi], c.writers[b.writer].weights[b.entry:])
}
