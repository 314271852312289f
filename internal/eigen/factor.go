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
// It is exact on trees. Its quality does not depend on hubs or on the spread
// of the weights, as that of a cycle over clusters does.
type factor struct {
	vec.Sparse
	// inversePivots is D⁻¹, with 0 for the last vertex.
	inversePivots []float64
	// order lists the vertices as they were eliminated, and place inverts it.
	order, place []int32
	// levels holds the ends of runs of rows that do not depend on each other.
	levels []int
}

func newFactor(g *csr.Graph[float64]) *factor {
	n, entries := g.Len(), 3*len(g.Neighbors)/2
	return &factor{
		Sparse:        vec.Sparse{Offsets: make([]int32, 1, n+1), Columns: make([]int32, 0, entries), Values: make([]float64, 0, entries)},
		inversePivots: make([]float64, 0, n),
		order:         make([]int32, 0, n),
		place:         make([]int32, n),
		levels:        []int{0},
	}
}

func (f *factor) add(v int32, star []edge, pivot float64) {
	var inverse float64
	if pivot > 0 {
		inverse = 1 / pivot
	}
	for _, spoke := range star {
		f.Columns, f.Values = append(f.Columns, spoke.to), append(f.Values, float64(spoke.weight)*inverse)
	}
	f.place[v] = int32(len(f.order))
	f.order, f.inversePivots = append(f.order, v), append(f.inversePivots, inverse)
	f.Offsets = append(f.Offsets, int32(len(f.Columns)))
}

// renumber numbers the columns in the order of elimination, as the solver's
// vectors are, so that each level is one stretch of memory.
func (f *factor) renumber() {
	for e, v := range f.Columns {
		f.Columns[e] = f.place[v]
	}
}

// permute returns the scaled adjacency matrix of g in the order of elimination.
func (f *factor) permute(g *csr.Graph[float64], scale float64, threads int) vec.Adjacency {
	a := vec.Adjacency{Offsets: make([]int32, len(g.Offsets))}
	for i, v := range f.order {
		a.Offsets[i+1] = a.Offsets[i] + int32(len(g.Row(v))+3)/4
	}
	a.To = make([][4]int32, a.Offsets[g.Len()])
	if len(g.EdgeWeights) > 0 {
		a.Weights = make([]vec.Quad, len(a.To))
	}
	parallel.Ranges(threads, g.Len(), taskRows, func(_, lo, hi int) {
		for v := int32(lo); v < int32(hi); v++ {
			i := f.place[v]
			start, end := a.Offsets[i], a.Offsets[i+1]
			groups := a.To[start:end]
			groups[len(groups)-1] = [4]int32{i, i, i, i}
			for k, u := range g.Row(v) {
				groups[k>>2][k&3] = f.place[u]
			}
			if len(a.Weights) > 0 {
				for k, weight := range g.EdgeWeights[g.Offsets[v]:g.Offsets[v+1]] {
					a.Weights[int(start)+k>>2][k&3] = scale * weight
				}
			}
		}
	})
	return a
}

// temper shifts the factor toward that of L + σM, for a σ far below the
// count-th eigenvalue. Without that, an almost disconnected graph's first
// eigenvector would drown out the later ones in every solution.
func (f *factor) temper(mass []float64, count int) {
	// A pivot over the mass that its vertex has gathered is roughly an
	// eigenvalue.
	gathered, values := make([]vec.Quad, len(mass)), make([]float64, len(mass)-1)
	for i := range gathered {
		gathered[i][0] = mass[i]
	}
	vec.Quads.Scatter(gathered, &f.Sparse, 0, len(mass))
	for i := range values {
		values[i] = 1 / (f.inversePivots[i] * gathered[i][0])
	}
	slices.Sort(values)
	shift := 1e-3 * values[count-1]
	for i := range values {
		f.inversePivots[i] /= 1 + shift*gathered[i][0]*f.inversePivots[i]
	}
}

// solve replaces x by an approximate solution of Ly = x.
func (f *factor) solve(x []vec.Quad, threads int) {
	vec.Quads.Scatter(x, &f.Sparse, 0, len(x))
	// Levels too small to share out are run together.
	end := len(x)
	for level := len(f.levels) - 1; level > 0; level-- {
		if start, size := f.levels[level-1], f.levels[level]-f.levels[level-1]; size >= 2*taskRows {
			vec.Quads.Gather(x, &f.Sparse, f.inversePivots, start+size, end)
			parallel.Ranges(threads, size, taskRows, func(_, lo, hi int) {
				vec.Quads.Gather(x, &f.Sparse, f.inversePivots, start+lo, start+hi)
			})
			end = start
		}
	}
	vec.Quads.Gather(x, &f.Sparse, f.inversePivots, 0, end)
}
