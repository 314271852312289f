package order

import (
	"context"
	"sync"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/fm"
	"github.com/fiedlernn/fiedlernn/internal/multilevel"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
	"github.com/fiedlernn/fiedlernn/internal/split"
)

const (
	// A piece is a leaf at an eighth of the graph, within these bounds. Below a
	// thousand vertices minimum degree fills about as little as dissection does.
	smallLeaf, largeLeaf = 32, 1000

	// cutShare is the most weight that the bisector may put on one side. A small
	// separator saves more fill than even halves do.
	cutShare = 0.65

	// workPerVertex spaces the progress reports.
	workPerVertex = 64
)

// quickPlan spends less on a cut than the partitioner does, as the separator is
// refined again and there are thousands to find.
var quickPlan = multilevel.Plan{
	Growth: 9, Ball: 5, Coarsest: 15, Heaviest: 1.3, Relax: 0.5, Starts: 2,
	Refine: fm.Effort{Rounds: 1, MinPull: 0.3, Patience: 15, Waste: 0.1},
	Polish: fm.Effort{Rounds: 2, Patience: 15, Waste: 0.5},
}

// dissection orders two halves of a graph, and then the separator between them.
type dissection struct {
	ctx      context.Context
	whole    *sparse
	seed     uint64
	leafSize int

	idle    chan *dissector
	running sync.WaitGroup

	reporting sync.Mutex
	watch     *watch
	done      int
}

// dissector is the memory that one goroutine works in.
type dissector struct {
	bisector  multilevel.Solver[int32]
	separator separator
	leaf      leaf
	sides     []int32
	unsorted  []int32
}

// piece is a subgraph whose vertices take the run of the order that starts at
// first. Until it is ordered, the run lists them as the piece numbers them.
type piece struct {
	graph *sparse
	run   []int32
	first int
}

func nestedDissection(g *sparse, order []int32, options Options, watch *watch) {
	threads := parallel.Threads(options.Threads)
	twins := findTwins(g, threads)
	run := order[:twins.merged.Len()]
	for v := range run {
		run[v] = int32(v)
	}
	watch.total = len(run)
	d := dissection{ctx: watch.ctx, whole: twins.merged, seed: options.Seed, watch: watch}
	d.leafSize = min(max(len(run)/8, smallLeaf), largeLeaf)
	d.idle = make(chan *dissector, min(threads, len(run)/d.leafSize+1))
	for range cap(d.idle) - 1 {
		d.idle <- new(dissector)
	}
	d.work(new(dissector), piece{twins.merged, run, 0})
	d.running.Wait()
	if watch.total = len(order); d.ctx.Err() == nil {
		twins.expand(order)
	}
}

// work orders a piece, and then frees its dissector for other pieces.
func (d *dissection) work(w *dissector, p piece) {
	d.dissect(w, p)
	d.idle <- w
}

// dissect hands one half to an idle goroutine, if there is one. The result does
// not depend on who orders a piece, since its place gives it its seed.
func (d *dissection) dissect(w *dissector, p piece) {
	separated := len(p.run) > d.leafSize && len(p.graph.Neighbors) > 0 && d.separate(w, p)
	if d.ctx.Err() != nil {
		return
	}
	if !separated {
		w.leaf.order(d.whole, p.run, &watch{ctx: d.ctx})
		d.report(len(p.run))
		return
	}
	left, right := w.divide(p, d.leafSize)
	d.report(len(p.run) - len(left.run) - len(right.run))
	select {
	case helper := <-d.idle:
		d.running.Go(func() { d.work(helper, right) })
		d.dissect(w, left)
	default:
		d.dissect(w, left)
		d.dissect(w, right)
	}
}

// separate labels the piece's vertices with their sides, and reports whether
// there are vertices on both.
func (d *dissection) separate(w *dissector, p piece) bool {
	w.sides = csr.Resize(w.sides, len(p.run))
	w.bisector.Threads = cap(d.idle) * len(p.run) / d.whole.Len()
	limit := int64(cutShare*float64(p.graph.TotalWeight)) + 1
	seed := d.seed + uint64(p.first)<<32 + uint64(len(p.run))
	if w.bisector.Partition(d.ctx, p.graph, []int64{limit, limit}, &quickPlan, seed, w.sides) != nil {
		return false // cancelled
	}
	w.separator.fromCut(d.ctx, p.graph, w.sides)
	return w.separator.weights[0] > 0 && w.separator.weights[1] > 0
}

// divide sorts the piece's run by side, the separator last. A half that is
// a leaf needs no graph of its own.
func (w *dissector) divide(p piece, leafSize int) (left, right piece) {
	var sizes [3]int
	for _, side := range w.sides {
		sizes[side]++
	}
	left = piece{run: p.run[:sizes[0]], first: p.first}
	right = piece{run: p.run[sizes[0]:][:sizes[1]], first: p.first + sizes[0]}
	for side, half := range [...]*piece{&left, &right} {
		if len(half.run) > leafSize {
			half.graph, _ = split.Side(p.graph, w.sides, int32(side))
		}
	}
	next := [3]int32{0, int32(sizes[0]), int32(sizes[0] + sizes[1])}
	w.unsorted = append(w.unsorted[:0], p.run...)
	for i, v := range w.unsorted {
		p.run[next[w.sides[i]]] = v
		next[w.sides[i]]++
	}
	return left, right
}

func (d *dissection) report(ordered int) {
	d.reporting.Lock()
	defer d.reporting.Unlock()
	d.done += ordered
	d.watch.stopsAfter(ordered*workPerVertex, d.done)
}
