package eigen

import (
	"context"

	"github.com/fiedlernn/fiedlernn/internal/parallel"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

const (
	// taskWork is the least work that is worth handing to a goroutine, in
	// entries of the matrix.
	taskWork = 16384
	// maxTasks bounds the memory for partial sums.
	maxTasks = 64
	// stripRows of every panel fit the first-level cache together. Products
	// with L and M are used strip by strip and never stored.
	stripRows = 128
)

// panel holds four vectors.
type panel = []vec.Quad

// subspace holds the vectors of the iteration, and makes the passes over them.
type subspace struct {
	adjacency vec.Adjacency
	mass      []float64
	unitMass  bool
	threads   int
	// panels holds x, then w, then p: the approximations, their
	// preconditioned residuals, and their last steps.
	panels, x, w, p []panel
	tasks           []task
}

// task is a range of rows with its share of each sum. The ranges depend on the
// graph alone, so sums do not depend on the number of threads.
type task struct {
	lo, hi  int
	grams   pencil
	sums    []vec.Quad
	scratch []panel
}

func newSubspace(adjacency vec.Adjacency, mass []float64, panels, threads int) *subspace {
	n := len(mass)
	s := &subspace{adjacency: adjacency, mass: mass, unitMass: true, threads: threads, panels: newPanels(3*panels, n)}
	s.x, s.w, s.p = s.panels[:panels], s.panels[panels:2*panels], s.panels[2*panels:]
	for _, m := range mass {
		s.unitMass = s.unitMass && m == 1
	}
	// Hubs come early in a breadth-first order, so tasks are cut by work.
	work := func(v int) int { return 8*v + 4*int(adjacency.Offsets[v]) }
	s.tasks = make([]task, min(max(work(n)/taskWork, 1), maxTasks))
	hi := 0
	for i := range s.tasks {
		lo := hi
		for hi < n && work(hi)*len(s.tasks) < work(n)*(i+1) {
			hi++
		}
		s.tasks[i] = task{lo, hi, newPencil(4 * len(s.panels)), make([]vec.Quad, panels), newPanels(2*panels, min(n, stripRows))}
	}
	return s
}

func newPanels(count, n int) []panel {
	panels := make([]panel, count)
	for i := range panels {
		panels[i] = make(panel, n)
	}
	return panels
}

// eachStrip makes one pass over the rows and returns the total of the tasks'
// sums. It stops early if ctx is done, which the caller must check.
func (s *subspace) eachStrip(ctx context.Context, do func(t *task, lo, hi int)) []vec.Quad {
	parallel.Each(s.threads, len(s.tasks), func(_, i int) {
		t := &s.tasks[i]
		clear(t.sums)
		for lo := t.lo; lo < t.hi && ctx.Err() == nil; lo += stripRows {
			do(t, lo, min(lo+stripRows, t.hi))
		}
	})
	total := make([]vec.Quad, len(s.x))
	for _, t := range s.tasks {
		for j := range total {
			add(&total[j], t.sums[j], 1)
		}
	}
	return total
}

func add(sum *vec.Quad, term vec.Quad, scale float64) {
	for lane := range sum {
		sum[lane] += scale * term[lane]
	}
}

// apply returns a strip of the products of a panel with L and with M.
func (s *subspace) apply(t *task, x panel, lo, hi int) (lx, mx panel) {
	lx, mx = t.scratch[0][:hi-lo], x[lo:hi]
	vec.Quads.Laplacian(lx, x, &s.adjacency, lo, hi)
	if !s.unitMass {
		mx = t.scratch[1][:hi-lo]
		vec.Quads.Scale(mx, x[lo:hi], s.mass[lo:hi])
	}
	return lx, mx
}

// project adds a strip of the products of panel j with the panels from first
// up to last to the task's Gram matrices.
func (s *subspace) project(t *task, j int, lx, mx panel, first, last, lo int) {
	for i := first; i < last; i++ {
		stiffness, mass := vec.Quads.Grams(s.panels[i][lo:lo+len(lx)], lx, mx)
		t.grams.addBlock(i, j, &stiffness, &mass)
	}
}

// residuals sets w to Lx − λMx and returns its squared norms. On the way it
// gathers the products of x with x and p.
func (s *subspace) residuals(ctx context.Context, values []vec.Quad) []vec.Quad {
	return s.eachStrip(ctx, func(t *task, lo, hi int) {
		for j, x := range s.x {
			lx, mx := s.apply(t, x, lo, hi)
			s.project(t, j, lx, mx, 0, j+1, lo)
			s.project(t, j, lx, mx, 2*len(s.x), len(s.panels), lo)
			add(&t.sums[j], vec.Quads.Residual(s.w[j][lo:hi], lx, mx, values[j], s.mass[lo:hi]), 1)
		}
	})
}

// projectCorrections gathers the products of w with x, w and p.
func (s *subspace) projectCorrections(ctx context.Context) {
	s.eachStrip(ctx, func(t *task, lo, hi int) {
		for j, w := range s.w {
			lw, mw := s.apply(t, w, lo, hi)
			s.project(t, len(s.x)+j, lw, mw, 0, len(s.x)+j+1, lo)
			s.project(t, len(s.x)+j, lw, mw, 2*len(s.x), len(s.panels), lo)
		}
	})
}

// projectSteps gathers the products of p with itself.
func (s *subspace) projectSteps(ctx context.Context) {
	s.eachStrip(ctx, func(t *task, lo, hi int) {
		for j, p := range s.p {
			lp, mp := s.apply(t, p, lo, hi)
			s.project(t, 2*len(s.x)+j, lp, mp, 2*len(s.x), 2*len(s.x)+j+1, lo)
		}
	})
}

// collect moves the products that the tasks have gathered into grams.
func (s *subspace) collect(grams pencil) {
	for _, t := range s.tasks {
		grams.take(t.grams)
	}
}

// center makes panels orthogonal to the constant vector.
func (s *subspace) center(ctx context.Context, panels []panel, totalMass float64) {
	sums := s.eachStrip(ctx, func(t *task, lo, hi int) {
		for j, x := range panels {
			add(&t.sums[j], vec.Quads.Sum(x[lo:hi], s.mass[lo:hi]), 1/totalMass)
		}
	})
	s.eachStrip(ctx, func(_ *task, lo, hi int) {
		for j, x := range panels {
			vec.Quads.Subtract(x[lo:hi], sums[j])
		}
	})
}

var zeros = make(panel, stripRows)

// advance replaces x by its combination with w and p, where blocks[j][i] maps
// panel i to x[j]. The part that came from w and p becomes the new p.
func (s *subspace) advance(ctx context.Context, blocks [][]vec.Block) {
	count := len(s.x)
	s.eachStrip(ctx, func(t *task, lo, hi int) {
		for j, column := range blocks {
			sum, p, x := zeros, t.scratch[j][:hi-lo], t.scratch[count+j][:hi-lo]
			for i := count; i < len(s.panels); i++ {
				vec.Quads.Combine(p, sum, s.panels[i][lo:hi], &column[i])
				sum = p
			}
			for i := range count {
				vec.Quads.Combine(x, sum, s.x[i][lo:hi], &column[i])
				sum = x
			}
		}
		for j := range count {
			copy(s.p[j][lo:hi], t.scratch[j])
			copy(s.x[j][lo:hi], t.scratch[count+j])
		}
	})
}
