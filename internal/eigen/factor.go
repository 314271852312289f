package eigen

import (
	"slices"

	"github.com/fiedlernn/fiedlernn/internal/parallel"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// factor is an approximate Cholesky factorization L ≈ (I−F)ᵀ·D·(I−F), after
// Kyng and Sachdeva. A vertex's row of the sparse F holds its neighbors' shares
// of its weight at the time that it was eliminated.
//
// It is exact on paths. Its quality does not depend on hubs or on the spread
// of the weights, as that of a cycle over clusters does.
//
// All stages but the last are independent of each other.
type factor []stage

// stage is a run of rows of a factor, in an order of elimination.
type stage struct {
	vec.Sparse
	// inversePivots is D⁻¹, with 0 for the last vertex of all.
	inversePivots []float64
}

// record is a stage as elimination writes it.
type record struct {
	vertices, offsets []int32
	stars             []edge
}

func (r *record) reserve(rows, entries int) {
	*r = record{make([]int32, 0, rows), make([]int32, 1, rows+1), make([]edge, 0, entries)}
}

func (r *record) add(v int32, star []edge) {
	r.vertices, r.stars = append(r.vertices, v), append(r.stars, star...)
	r.offsets = append(r.offsets, int32(len(r.stars)))
}

func (r *record) star(row int32) []edge { return r.stars[r.offsets[row]:r.offsets[row+1]] }

// wavefront orders the rows so that a solve sweeps through the vertices once,
// where the rounds of elimination swept through them once each. A row runs when
// the sweep has reached both its vertex and the rows that it depends on.
func (r *record) wavefront(due []int32) []int32 {
	const block = 2048
	starts := make([]int32, len(due)/block+2)
	for row, v := range r.vertices {
		due[v] = max(due[v], v/block)
		starts[due[v]+1]++
		for _, spoke := range r.star(int32(row)) {
			due[spoke.to] = max(due[spoke.to], due[v])
		}
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	order := make([]int32, len(r.vertices))
	for row, v := range r.vertices {
		order[starts[due[v]]] = int32(row)
		starts[due[v]]++
	}
	return order
}

// compile turns the record into a stage. due is scratch with a zero for each
// vertex, of which it touches those of the record.
func (r *record) compile(due []int32) stage {
	rows, entries := len(r.vertices), len(r.stars)
	s := stage{vec.Sparse{Rows: r.wavefront(due), Offsets: make([]int32, rows+1), Columns: make([]int32, entries), Values: make([]float64, entries)}, make([]float64, rows)}
	for i, row := range s.Rows {
		star, at := r.star(row), s.Offsets[i]
		var pivot float64
		for _, spoke := range star {
			pivot += float64(spoke.weight)
		}
		if pivot > 0 {
			s.inversePivots[i] = 1 / pivot
		}
		for _, spoke := range star {
			s.Columns[at], s.Values[at] = spoke.to, float64(spoke.weight)*s.inversePivots[i]
			at++
		}
		s.Rows[i], s.Offsets[i+1] = r.vertices[row], at
	}
	*r = record{}
	return s
}

// temper shifts the factor toward that of L + σM, for a σ far below the
// count-th eigenvalue. Without that, an almost disconnected graph's first
// eigenvector would drown out the later ones in every solution.
func (f factor) temper(mass []float64, count int) {
	// A pivot over the mass that its vertex has gathered is roughly an
	// eigenvalue.
	gathered, values := make(panel, len(mass)), make([]float64, 0, len(mass))
	for v := range gathered {
		gathered[v][0] = mass[v]
	}
	f.forward(gathered, 1)
	for _, s := range f {
		for i, v := range s.Rows {
			values = append(values, 1/(s.inversePivots[i]*gathered[v][0]))
		}
	}
	slices.Sort(values)
	shift := 1e-3 * values[count-1]
	for _, s := range f {
		for i, v := range s.Rows {
			s.inversePivots[i] /= 1 + shift*gathered[v][0]*s.inversePivots[i]
		}
	}
}

// solve replaces x by an approximate solution of Ly = x.
func (f factor) solve(x panel, threads int) {
	f.forward(x, threads)
	gather := func(_, i int) { vec.Quads.Gather(x, &f[i].Sparse, f[i].inversePivots) }
	gather(0, len(f)-1)
	parallel.Each(threads, len(f)-1, gather)
}

func (f factor) forward(x panel, threads int) {
	scatter := func(_, i int) { vec.Quads.Scatter(x, &f[i].Sparse) }
	parallel.Each(threads, len(f)-1, scatter)
	scatter(0, len(f)-1)
}
