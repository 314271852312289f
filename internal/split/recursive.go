package split

import (
	"cmp"
	"context"
	"math"
	"math/bits"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// Task is one bisection within [Recursive].
type Task[W csr.Weight] struct {
	Graph *csr.Graph[W]
	// Target is what side 0 should weigh, and Limits what each side may.
	Target float64
	Limits [2]int64
	// Labels receives the sides, 0 or 1.
	Labels []int32
	// Number tells the tasks apart: the root is 1, and the halves of task i are
	// 2i and 2i+1.
	Number uint64
	// Worker is below the thread count, and no two running tasks share it.
	Worker int
	// Threads is the number of goroutines that this task may use.
	Threads int
}

// piece is a subgraph that must become the parts from first on.
type piece[W csr.Weight] struct {
	graph    *csr.Graph[W]
	original []int32 // its vertices' numbers in the whole graph
	first    int32
	limits   []int64
	number   uint64
}

// Recursive cuts g into len(limits) parts by bisecting it, then its halves, and
// so on. It tells progress, if set, the share of the depths that is done.
func Recursive[W csr.Weight](ctx context.Context, g *csr.Graph[W], limits []int64, labels []int32, threads int, progress func(float64), bisect func(Task[W]) error) error {
	root := piece[W]{graph: g, limits: limits, number: 1}
	if len(limits) == 2 && g.Len() >= 2 { // the usual case needs no bookkeeping
		task := root.task(labels)
		task.Threads = threads
		return bisect(task)
	}
	root.original = make([]int32, g.Len())
	for v := range root.original {
		root.original[v], labels[v] = int32(v), 0
	}
	pieces := []piece[W]{root}
	for done := range depth(len(limits)) {
		halves, faults := make([]piece[W], 2*len(pieces)), make([]error, len(pieces))
		parallel.Each(threads, len(pieces), func(worker, i int) {
			p := &pieces[i]
			if faults[i] = ctx.Err(); faults[i] != nil || len(p.limits) < 2 || p.graph.Len() < 2 {
				return
			}
			task := p.task(make([]int32, p.graph.Len()))
			task.Worker, task.Threads = worker, max(1, threads/len(pieces))
			if faults[i] = bisect(task); faults[i] == nil {
				p.divide(task.Labels, halves[2*i:][:2], labels)
				*p = piece[W]{} // frees its graph
			}
		})
		if err := cmp.Or(faults...); err != nil {
			return err
		}
		pieces = halves
		if progress != nil {
			progress(float64(done+1) / float64(depth(len(limits))))
		}
	}
	return nil
}

// depth is the number of bisections that lead to one of k parts.
func depth(k int) int { return bits.Len(uint(k - 1)) }

func (p *piece[W]) sides() [2][]int64 {
	half := len(p.limits) / 2
	return [2][]int64{p.limits[:half], p.limits[half:]}
}

// task shares the piece's slack evenly among the bisections still to come.
func (p *piece[W]) task(labels []int32) Task[W] {
	var capacity [2]float64
	for side, limits := range p.sides() {
		for _, limit := range limits {
			capacity[side] += float64(limit)
		}
	}
	total, sum := float64(p.graph.TotalWeight), max(capacity[0]+capacity[1], 1)
	task := Task[W]{Graph: p.graph, Target: total * capacity[0] / sum, Labels: labels, Number: p.number}
	for side, limits := range p.sides() {
		later := float64(depth(len(limits))) / float64(depth(len(p.limits)))
		limit := math.Floor(capacity[side] * math.Pow(total/sum, later))
		task.Limits[side] = int64(min(total, max(limit, math.Ceil(total*capacity[side]/sum))))
	}
	return task
}

// divide labels the piece's vertices with the first part of their side, and
// extracts the sides that have further to go.
func (p *piece[W]) divide(sideOf []int32, halves []piece[W], labels []int32) {
	first := p.first
	for side, limits := range p.sides() {
		half := &halves[side]
		*half = piece[W]{first: first, limits: limits, number: 2*p.number + uint64(side)}
		first += int32(len(limits))
		if len(limits) > 1 {
			half.graph, half.original = Side(p.graph, sideOf, int32(side))
			for i, v := range half.original {
				half.original[i] = p.original[v]
			}
		}
	}
	for v, side := range sideOf {
		labels[p.original[v]] = halves[side].first
	}
}

// Side returns the subgraph of the vertices with one label, and their numbers
// in g.
func Side[W csr.Weight](g *csr.Graph[W], labels []int32, label int32) (side *csr.Graph[W], vertices []int32) {
	place, count, entries := make([]int32, g.Len()), int32(0), 0
	for v := range int32(g.Len()) {
		place[v] = -1
		if labels[v] == label {
			place[v] = count
			count++
			entries += len(g.Row(v))
		}
	}
	side = &csr.Graph[W]{Offsets: make([]int32, 1, count+1), Neighbors: make([]int32, 0, entries)}
	if len(g.EdgeWeights) > 0 {
		side.EdgeWeights = make([]W, 0, entries)
	}
	if len(g.VertexWeights) > 0 {
		side.VertexWeights = make([]int64, 0, count)
	}
	vertices = make([]int32, 0, count)
	for v := range int32(g.Len()) {
		if place[v] >= 0 {
			vertices = append(vertices, v)
			appendRow(side, g, v, place)
		}
	}
	return side, vertices
}

func appendRow[W csr.Weight](side, g *csr.Graph[W], v int32, place []int32) {
	for e := g.Offsets[v]; e < g.Offsets[v+1]; e++ {
		if u := place[g.Neighbors[e]]; u >= 0 {
			side.Neighbors = append(side.Neighbors, u)
			if side.EdgeWeights != nil {
				side.EdgeWeights = append(side.EdgeWeights, g.EdgeWeights[e])
			}
		}
	}
	side.Offsets = append(side.Offsets, int32(len(side.Neighbors)))
	side.TotalWeight += g.VertexWeight(v)
	if side.VertexWeights != nil {
		side.VertexWeights = append(side.VertexWeights, g.VertexWeights[v])
	}
}
