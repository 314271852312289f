package graphnet

import (
	"math"

	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// square is a small matrix on the stack. The eigenproblem of this file is not
// left to gonum, which allocates and takes longer than the whole network.
type square [vec.Lanes][vec.Lanes]float64

const (
	// gramBlock rows are summed in float32 before they join a float64 total.
	gramBlock = 256
	// dependent is the share of a lane's squared length that must lie outside
	// the earlier lanes. Less than that is rounding error.
	dependent = 1e-5
	// sweeps of Jacobi rotations leave errors far below those of the estimate.
	sweeps = 3
)

// ritz replaces the lanes of x by the best approximations to eigenvectors in
// their span, with mean square 1, and returns their ascending Rayleigh
// quotients and their number. If the lanes are dependent, the last become zero.
func (l *level) ritz(x, scratch []vec.Row, rotation *vec.Matrix) (values vec.Row, rank int) {
	// Of a constant lane, one pass leaves a constant: the smoothest vector of all.
	vec.Rows.Center(x, l.mass)
	vec.Rows.Center(x, l.mass)
	vec.Rows.Diffuse(scratch, x, &l.walk, 0, -1)
	var mass, stiffness, basis square
	mass.addGram(x, x, l.mass)
	stiffness.addGram(x, scratch, l.degree)
	rank = basis.orthonormalize(&mass)
	stiffness.project(&basis)
	stiffness.diagonalize(&basis)
	*rotation = vec.Matrix{}
	for i := range rank {
		place := 0
		for j := range rank {
			if stiffness[j][j] < stiffness[i][i] || stiffness[j][j] == stiffness[i][i] && j < i {
				place++
			}
		}
		values[place] = float32(max(stiffness[i][i], 0))
		for lane, coefficient := range &basis[i] {
			rotation[lane][place] = float32(coefficient)
		}
	}
	for i := max(rank, 1); i < vec.Lanes; i++ {
		values[i] = values[i-1]
	}
	vec.Rows.Mix(x, x, rotation)
	return values, rank
}

// addGram adds the symmetric part of the mean of weight·xᵀy.
func (s *square) addGram(x, y []vec.Row, weight []float32) {
	scale := 0.5 / float64(len(x))
	for lo := 0; lo < len(x); lo += gramBlock {
		hi := min(lo+gramBlock, len(x))
		part := vec.Rows.Gram(x[lo:hi], y[lo:hi], weight[lo:hi])
		for i := range s {
			for j := range s {
				s[i][j] += scale * float64(part[i][j]+part[j][i])
			}
		}
	}
}

func dot(a, b *[vec.Lanes]float64) float64 {
	return (a[0]*b[0] + a[1]*b[1]) + (a[2]*b[2] + a[3]*b[3]) + ((a[4]*b[4] + a[5]*b[5]) + (a[6]*b[6] + a[7]*b[7]))
}

// orthonormalize fills the first rank rows of s with combinations of the lanes
// that are orthonormal under gram, by Gram–Schmidt.
func (s *square) orthonormalize(gram *square) (rank int) {
	for lane := range gram {
		var next [vec.Lanes]float64
		next[lane] = 1
		left := gram[lane][lane]
		for i := range rank {
			overlap := dot(&s[i], &gram[lane])
			left -= overlap * overlap
			for j := range lane {
				next[j] -= overlap * s[i][j]
			}
		}
		// Rounding errors of the Gram matrix grow with the coefficients.
		var noise float64
		for j := range lane + 1 {
			noise += next[j] * next[j] * gram[j][j]
		}
		if left > dependent*noise/10 && left > 1e-20 {
			scale := 1 / math.Sqrt(left)
			for j := range lane + 1 {
				s[rank][j] = scale * next[j]
			}
			rank++
		}
	}
	return rank
}

// project sets the symmetric s to basis·s·basisᵀ.
func (s *square) project(basis *square) {
	var half square
	for i := range s {
		for j := range s {
			half[i][j] = dot(&basis[i], &s[j])
		}
	}
	for i := range s {
		for j := range i + 1 {
			s[i][j] = dot(&half[i], &basis[j])
			s[j][i] = s[i][j]
		}
	}
}

// diagonalize applies Jacobi rotations to the symmetric s and to the rows of
// basis. The pairs (p, p XOR step) are disjoint, so their rotations overlap in
// the processor.
func (s *square) diagonalize(basis *square) {
	for range sweeps {
		for step := 1; step < vec.Lanes; step++ {
			for p := range vec.Lanes {
				if q := p ^ step; p < q && s[p][q]*s[p][q] > 1e-4*math.Abs(s[p][p]*s[q][q]) {
					s.rotate(basis, p, q)
				}
			}
		}
	}
}

func (s *square) rotate(basis *square, p, q int) {
	a, b, off := &s[p], &s[q], s[p][q]
	half := (b[q] - a[p]) / 2
	tan := off / (half + math.Copysign(math.Sqrt(half*half+off*off), half))
	cos := 1 / math.Sqrt(1+tan*tan)
	sin, pp, qq := tan*cos, a[p]-tan*off, b[q]+tan*off
	u, w := &basis[p], &basis[q]
	for i := range vec.Lanes {
		a[i], b[i] = cos*a[i]-sin*b[i], sin*a[i]+cos*b[i]
		u[i], w[i] = cos*u[i]-sin*w[i], sin*u[i]+cos*w[i]
	}
	a[p], a[q], b[p], b[q] = pp, 0, 0, qq
	for i := range vec.Lanes {
		s[i][p], s[i][q] = a[i], b[i]
	}
}
