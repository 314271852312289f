// Package packed multiplies sparse vectors by a matrix held in 16 bits.
//
// Such a product reads a few long rows and does little with them, so its time
// is that of the memory. Each row is stored as integers with one scale, which
// is half the size of float32 and 16 to 32 times as precise as float16 on the
// row's largest entries.
package packed

import (
	"errors"
	"math"
	"sync/atomic"

	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

const (
	// lanes is the multiple to which rows are padded.
	lanes = 16
	// rowsPerTask is how many rows one goroutine packs at a time.
	rowsPerTask = 256
)

type chunk = [lanes]int16

// Matrix is an immutable matrix, exact to 1/65534 of each row's largest entry.
type Matrix struct {
	chunks []chunk
	scales []float32
	stride int // chunks per row
}

// Term is one nonzero entry of a sparse vector.
type Term struct {
	Row    int32
	Factor float32
}

// New packs a row-major matrix.
func New(values []float32, columns int) (*Matrix, error) {
	rows, stride := len(values)/columns, (columns+lanes-1)/lanes
	m := &Matrix{make([]chunk, rows*stride), make([]float32, rows), stride}
	var faulty atomic.Bool
	parallel.Ranges(parallel.Threads(0), rows, rowsPerTask, func(_, lo, hi int) {
		for row := lo; row < hi; row++ {
			if !m.pack(row, values[row*columns:][:columns]) {
				faulty.Store(true)
			}
		}
	})
	if faulty.Load() {
		return nil, errors.New("a weight is not finite")
	}
	return m, nil
}

// pack stores a row and reports whether it is finite.
func (m *Matrix) pack(row int, values []float32) bool {
	// Magnitudes order as their bits do, with infinity and NaN on top.
	var top uint32
	for _, value := range values {
		top = max(top, math.Float32bits(value)<<1)
	}
	largest := float64(math.Float32frombits(top >> 1))
	if largest == 0 || !(largest <= math.MaxFloat32) {
		return largest == 0
	}
	m.scales[row] = float32(largest / math.MaxInt16)
	// Adding this leaves the nearest integer in a float64's low bits.
	const rounder = 3 << 51
	factor, chunks := math.MaxInt16/largest, m.row(int32(row))
	for column, value := range values {
		chunks[uint(column)/lanes][uint(column)%lanes] = int16(math.Float64bits(float64(value)*factor + rounder))
	}
	return true
}

// Remainder returns what rounding took from m, whose values are given again.
// Adding a row of both matrices is as exact as float32.
func (m *Matrix) Remainder(values []float32, columns int) (*Matrix, error) {
	lost := make([]float32, len(values))
	for at, value := range values {
		row, column := at/columns, at%columns
		lost[at] = float32(float64(value) - float64(m.scales[row])*float64(m.row(int32(row))[column/lanes][column%lanes]))
	}
	return New(lost, columns)
}

func (m *Matrix) row(number int32) []chunk { return m.chunks[int(number)*m.stride:][:m.stride] }

// Width returns the number of columns with their padding of zeros.
func (m *Matrix) Width() int { return m.stride * lanes }

// AddRows adds each term's multiple of its row to sum, which has
// [Matrix.Width] entries.
func (m *Matrix) AddRows(sum []float32, terms []Term) {
	sum = sum[:m.Width()]
	var g group
	for ; len(terms) > 0; terms = terms[min(groupSize, len(terms)):] {
		for i := range groupSize {
			// The last group repeats a row with the factor 0.
			term := Term{Row: terms[0].Row}
			if i < len(terms) {
				term = terms[i]
			}
			g.rows[i], g.factors[i] = m.row(term.Row), term.Factor*m.scales[term.Row]
		}
		g.addTo(sum)
	}
}

// groupSize rows share each load and store of the sum, and their cache misses
// overlap.
const groupSize = 8

type group struct {
	rows    [groupSize][]chunk
	factors [groupSize]float32
}

func (g *group) addToPlain(sum []float32) {
	for i := 0; i < groupSize; i += 4 {
		r, f := g.rows[i:i+4], g.factors[i:i+4]
		f0, f1, f2, f3 := f[0], f[1], f[2], f[3]
		for at := range r[0] {
			a, b, c, d, s := &r[0][at], &r[1][at], &r[2][at], &r[3][at], (*[lanes]float32)(sum[at*lanes:])
			for lane := range s {
				s[lane] += f0*float32(a[lane]) + f1*float32(b[lane]) + (f2*float32(c[lane]) + f3*float32(d[lane]))
			}
		}
	}
}
