package eigen

import (
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// factor is an approximate Cholesky factorization L ≈ (I−F)ᵀ·D·(I−F), after
// Kyng and Sachdeva. Row i of the sparse F belongs to the i-th vertex that was
// eliminated, and holds its neighbors' shares of its weight at that time.
//
// It is exact on paths. Its quality does not depend on hubs or on the spread
// of the weights, as that of a cycle over clusters does.
type factor struct {
	// All stages but the last are independent of each other.
	stages []stage
	// order lists the vertices as they were eliminated, and place inverts it.
	// The solver's vectors are stored in that order.
	order, place []int32
}

// stage is a run of rows of a factor. Its rows and columns count from start.
type stage struct {
	vec.Sparse
	start int
	// inversePivots is D⁻¹, with 0 for the last vertex of all.
	inversePivots []float64
	vertices      []int32
}

func (s *stage) reserve(rows, entries int) {
	s.Sparse = vec.Sparse{Offsets: make([]int32, 1, rows+1), Columns: make([]int32, 0, entries), Values: make([]float64, 0, entries)}
	s.inversePivots, s.vertices = make([]float64, 0, rows), make([]int32, 0, rows)
}

func (s *stage) add(v int32, star []edge, pivot float64) {
	var inverse float64
	if pivot > 0 {
		inverse = 1 / pivot
	}
	for _, spoke := range star {
		s.Columns, s.Values = append(s.Columns, spoke.to), append(s.Values, float64(spoke.weight)*inverse)
	}
	s.vertices, s.inversePivots = append(s.vertices, v), append(s.inversePivots, inverse)
	s.Offsets = append(s.Offsets, int32(len(s.Columns)))
}

// newFactor joins stages whose vertex i is original[i] of the graph.
func newFactor(stages []stage, original []int32) *factor {
	f := &factor{stages: stages, order: make([]int32, 0, len(original)), place: make([]int32, len(original))}
	rows := make([]int32, len(original))
	for i := range stages {
		stages[i].start = len(f.order)
		for _, v := range stages[i].vertices {
			rows[v], f.place[original[v]] = int32(len(f.order)), int32(len(f.order))
			f.order = append(f.order, original[v])
		}
	}
	for _, s := range stages {
		for e, v := range s.Columns {
			s.Columns[e] = rows[v] - int32(s.start)
		}
	}
	return f
}

// permute returns the scaled adjacency matrix of g in the order of elimination.
func (f *factor) permute(g *csr.Graph[float64], scale float64) vec.Adjacency {
	a := vec.Adjacency{Offsets: make([]int32, len(g.Offsets))}
	for i, v := range f.order {
		a.Offsets[i+1] = a.Offsets[i] + int32(len(g.Row(v))+3)/4
	}
	a.To = make([][4]int32, a.Offsets[g.Len()])
	if len(g.EdgeWeights) > 0 {
		a.Weights = make([]vec.Quad, len(a.To))
	}
	for v, i := range f.place {
		start, end := a.Offsets[i], a.Offsets[i+1]
		groups := a.To[start:end]
		groups[len(groups)-1] = [4]int32{i, i, i, i}
		for k, u := range g.Row(int32(v)) {
			groups[k>>2][k&3] = f.place[u]
		}
		if len(a.Weights) > 0 {
			for k, weight := range g.EdgeWeights[g.Offsets[v]:g.Offsets[v+1]] {
				a.Weights[int(start)+k>>2][k&3] = scale * weight
			}
		}
	}
	return a
}

// temper shifts the factor toward that of L + σM, for a σ far below the
// count-th eigenvalue. Without that, an almost disconnected graph's first
// eigenvector would drown out the later ones in every solution.
func (f *factor) temper(mass []float64, count int) {
	// A pivot over the mass that its vertex has gathered is roughly an
	// eigenvalue.
	gathered, values := make([]vec.Quad, len(mass)), make([]float64, 0, len(mass))
	for i := range gathered {
		gathered[i][0] = mass[i]
	}
	f.forward(gathered, 1)
	for _, s := range f.stages {
		for i, inverse := range s.inversePivots {
			values = append(values, 1/(inverse*gathered[s.start+i][0]))
		}
	}
	slices.Sort(values)
	shift := 1e-3 * values[count-1]
	for _, s := range f.stages {
		for i, inverse := range s.inversePivots {
			s.inversePivots[i] /= 1 + shift*gathered[s.start+i][0]*inverse
		}
	}
}

// solve replaces x by an approximate solution of Ly = x.
func (f *factor) solve(x []vec.Quad, threads int) {
	f.forward(x, threads)
	gather := func(_, i int) {
		s := &f.stages[i]
		vec.Quads.Gather(x[s.start:], &s.Sparse, s.inversePivots)
	}
	last := len(f.stages) - 1
	gather(0, last)
	parallel.Each(threads, last, gather)
}

func (f *factor) forward(x []vec.Quad, threads int) {
	scatter := func(_, i int) { vec.Quads.Scatter(x[f.stages[i].start:], &f.stages[i].Sparse) }
	last := len(f.stages) - 1
	parallel.Each(threads, last, scatter)
	scatter(0, last)
}
