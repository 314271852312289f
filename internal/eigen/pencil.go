package eigen

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// dependent is the share of a vector's squared length that must lie outside
// the vectors before it. Less than that drowns in rounding error.
const dependent = 1e-11

// pencil holds VᵀLV and VᵀMV for a few vectors V.
type pencil struct{ stiffness, mass *mat.Dense }

func newPencil(size int) pencil {
	return pencil{mat.NewDense(size, size, nil), mat.NewDense(size, size, nil)}
}

// addBlock adds the products of panels i and j, on one side of the diagonal.
func (p pencil) addBlock(i, j int, stiffness, mass *vec.Block) {
	scale := 1.0
	if i == j {
		scale = 0.5 // take adds the transpose
	}
	for row := range stiffness {
		add((*vec.Quad)(p.stiffness.RawRowView(4*i + row)[4*j:]), stiffness[row], scale)
		add((*vec.Quad)(p.mass.RawRowView(4*i + row)[4*j:]), mass[row], scale)
	}
}

// take adds part and its transpose to p, and clears part.
func (p pencil) take(part pencil) {
	for _, pair := range [][2]*mat.Dense{{p.stiffness, part.stiffness}, {p.mass, part.mass}} {
		sum, term, size := pair[0].RawMatrix().Data, pair[1].RawMatrix().Data, pair[0].RawMatrix().Rows
		for i := range size {
			for j := range size {
				sum[i*size+j] += term[i*size+j] + term[j*size+i]
			}
		}
		clear(term)
	}
}

// restrict returns the pencil of the combinations in the rows of c.
func (p pencil) restrict(c *mat.Dense) pencil {
	return pencil{congruence(c, p.stiffness), congruence(c, p.mass)}
}

func congruence(c, m *mat.Dense) *mat.Dense {
	var half, whole mat.Dense
	half.Mul(c, m)
	whole.Mul(&half, c.T())
	return &whole
}

// lowest returns, as rows, the combinations of unit mass with the lowest
// Rayleigh quotients. Rows beyond the rank are zero, and it returns nil if
// there is none.
//
// It looks for the largest eigenvalues of M against L + shift·M, because
// rounding errors are then relative to the shift, and not to the quotient of
// the roughest vector, which can be 10¹² times as large.
func (p pencil) lowest(count int, shift float64) *mat.Dense {
	var energy mat.Dense
	energy.Scale(shift, p.mass)
	energy.Add(&energy, p.stiffness)
	basis := orthonormalize(&energy)
	if basis == nil {
		return nil
	}
	rank, size := basis.Dims()
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(rank, congruence(basis, p.mass).RawMatrix().Data), true) {
		return nil
	}
	var vectors, all mat.Dense
	eigen.VectorsTo(&vectors)
	all.Mul(vectors.T(), basis)
	lowest := mat.NewDense(count, size, nil)
	for i := range min(count, rank) {
		row := all.RowView(rank - 1 - i)
		if length := mat.Inner(row, p.mass, row); length > 0 {
			floats.ScaleTo(lowest.RawRowView(i), 1/math.Sqrt(length), all.RawRowView(rank-1-i))
		}
	}
	return lowest
}

// orthonormalize returns, as rows, combinations that are orthonormal under
// gram. It skips a vector that depends on the earlier ones.
func orthonormalize(gram *mat.Dense) *mat.Dense {
	size, _ := gram.Dims()
	rows := make([]float64, 0, size*size)
	for i := range size {
		next, left := rows[len(rows):len(rows)+size], gram.At(i, i)
		clear(next)
		next[i] = 1
		for at := 0; at < len(rows); at += size {
			overlap := floats.Dot(rows[at:at+size], gram.RawRowView(i))
			floats.AddScaled(next, -overlap, rows[at:at+size])
			left -= overlap * overlap
		}
		// Rounding errors of gram grow with the coefficients.
		var noise float64
		for j, coefficient := range next {
			noise += coefficient * coefficient * gram.At(j, j)
		}
		if left > dependent*math.Abs(noise) && left < math.Inf(1) {
			floats.Scale(1/math.Sqrt(left), next)
			rows = rows[:len(rows)+size]
		}
	}
	if len(rows) == 0 {
		return nil
	}
	return mat.NewDense(len(rows)/size, size, rows)
}
