//go:build goexperiment.simd && amd64

package vec

import (
	"simd/archsimd"
	"unsafe"
)

func init() {
	if archsimd.X86.AVX2() && archsimd.X86.FMA() {
		Quads = avx2Quads{}
	}
}

type avx2Quads struct{}

type quad = archsimd.Float64x4

func (q *Quad) load() quad { return archsimd.LoadFloat64x4Array((*[4]float64)(q)) }

func (q *Quad) store(x quad) { x.StoreArray((*[4]float64)(q)) }

func spread(x float64) quad { return archsimd.BroadcastFloat64x4(x) }

// at is &x[v] without the bounds check.
func at(x *Quad, v int32) *Quad {
	return (*Quad)(unsafe.Add(unsafe.Pointer(x), uintptr(v)*unsafe.Sizeof(*x)))
}

// swaps returns x with lane j holding x[j XOR s], for s = 1, 2 and 3. With x
// they pair every lane with every other, in three shuffles and no broadcast.
func swaps(x quad) (one, two, three quad) {
	two = x.ConcatPermute128Scalars(1, 0, x)
	return x.ConcatPermuteScalarsGrouped(1, 0, x), two, two.ConcatPermuteScalarsGrouped(1, 0, two)
}

// reindex turns a block into the form that goes with swaps, and back.
func (b *Block) reindex() (other Block) {
	for s := range b {
		for j := range b {
			other[s][j] = b[j^s][j]
		}
	}
	return other
}

func (avx2Quads) Laplacian(dst, x []Quad, a *Adjacency, lo, hi int) {
	if x = x[:len(a.Offsets)-1]; len(a.Weights) == 0 {
		unitLaplacian(dst[:hi-lo], &x[0], a, lo)
	} else {
		weightedLaplacian(dst[:hi-lo], &x[0], a, lo)
	}
	archsimd.ClearAVXUpperBits()
}

func unitLaplacian(dst []Quad, x *Quad, a *Adjacency, lo int) {
	groups, group := a.To, int(a.Offsets[lo])
	for i, end := range a.Offsets[lo+1:][:len(dst)] {
		var sum quad
		own := at(x, int32(lo+i)).load()
		for ; group < int(end); group++ {
			to := &groups[group]
			first := own.Sub(at(x, to[0]).load()).Add(own.Sub(at(x, to[1]).load()))
			second := own.Sub(at(x, to[2]).load()).Add(own.Sub(at(x, to[3]).load()))
			sum = sum.Add(first.Add(second))
		}
		dst[i].store(sum)
	}
}

func weightedLaplacian(dst []Quad, x *Quad, a *Adjacency, lo int) {
	groups, weights, group := a.To, a.Weights[:len(a.To)], int(a.Offsets[lo])
	for i, end := range a.Offsets[lo+1:][:len(dst)] {
		var first, second quad
		own := at(x, int32(lo+i)).load()
		for ; group < int(end); group++ {
			to, w := &groups[group], &weights[group]
			first = own.Sub(at(x, to[0]).load()).MulAdd(spread(w[0]), first)
			second = own.Sub(at(x, to[1]).load()).MulAdd(spread(w[1]), second)
			first = own.Sub(at(x, to[2]).load()).MulAdd(spread(w[2]), first)
			second = own.Sub(at(x, to[3]).load()).MulAdd(spread(w[3]), second)
		}
		dst[i].store(first.Add(second))
	}
}

func (avx2Quads) Scatter(x []Quad, a *Sparse) {
	first, columns, values, e := &x[0], a.Columns, a.Values[:len(a.Columns)], 0
	rows := a.Rows
	for i, end := range a.Offsets[1 : len(rows)+1] {
		own := at(first, rows[i]).load()
		for ; e < int(end); e++ {
			to := at(first, columns[e])
			to.store(spread(values[e]).MulAdd(own, to.load()))
		}
	}
	archsimd.ClearAVXUpperBits()
}

func (avx2Quads) Gather(x []Quad, a *Sparse, scale []float64) {
	first, offsets, columns, values, e := &x[0], a.Offsets, a.Columns, a.Values[:len(a.Columns)], len(a.Columns)-1
	rows := a.Rows[:len(scale)]
	for i := len(scale) - 1; i >= 0; i-- {
		own := at(first, rows[i])
		sum := own.load().Mul(spread(scale[i]))
		for start := int(offsets[i]); e >= start; e-- {
			sum = sum.Add(spread(values[e]).Mul(at(first, columns[e]).load()))
		}
		own.store(sum)
	}
	archsimd.ClearAVXUpperBits()
}

func (avx2Quads) Grams(x, y, z []Quad) (xy, xz Block) {
	var y0, y1, y2, y3, z0, z1, z2, z3 quad
	y, z = y[:len(x)], z[:len(x)]
	for v := range x {
		x0, yv, zv := x[v].load(), y[v].load(), z[v].load()
		x1, x2, x3 := swaps(x0)
		y0, z0 = x0.MulAdd(yv, y0), x0.MulAdd(zv, z0)
		y1, z1 = x1.MulAdd(yv, y1), x1.MulAdd(zv, z1)
		y2, z2 = x2.MulAdd(yv, y2), x2.MulAdd(zv, z2)
		y3, z3 = x3.MulAdd(yv, y3), x3.MulAdd(zv, z3)
	}
	for s, sums := range [4][2]quad{{y0, z0}, {y1, z1}, {y2, z2}, {y3, z3}} {
		xy[s].store(sums[0])
		xz[s].store(sums[1])
	}
	archsimd.ClearAVXUpperBits()
	return xy.reindex(), xz.reindex()
}

func (avx2Quads) Combine(dst, base, x []Quad, m *Block) {
	diagonals := m.reindex()
	m0, m1, m2, m3 := diagonals[0].load(), diagonals[1].load(), diagonals[2].load(), diagonals[3].load()
	dst, base = dst[:len(x)], base[:len(x)]
	for v := range x {
		x0 := x[v].load()
		x1, x2, x3 := swaps(x0)
		dst[v].store(x3.MulAdd(m3, x2.MulAdd(m2, x1.MulAdd(m1, x0.MulAdd(m0, base[v].load())))))
	}
	archsimd.ClearAVXUpperBits()
}

func (avx2Quads) Scale(dst, x []Quad, factor []float64) {
	dst, factor = dst[:len(x)], factor[:len(x)]
	for v := range x {
		dst[v].store(x[v].load().Mul(spread(factor[v])))
	}
	archsimd.ClearAVXUpperBits()
}

func (avx2Quads) Sum(x []Quad, weight []float64) (sum Quad) {
	var total quad
	for v, w := range weight[:len(x)] {
		total = total.Add(x[v].load().Mul(spread(w)))
	}
	sum.store(total)
	archsimd.ClearAVXUpperBits()
	return sum
}

func (avx2Quads) Subtract(x []Quad, constant Quad) {
	c := constant.load()
	for v := range x {
		x[v].store(x[v].load().Sub(c))
	}
	archsimd.ClearAVXUpperBits()
}

func (avx2Quads) Residual(r, y, z []Quad, values Quad, mass []float64) (squares Quad) {
	var total quad
	lambda := values.load()
	y, z, mass = y[:len(r)], z[:len(r)], mass[:len(r)]
	for v := range r {
		residual := y[v].load().Sub(lambda.Mul(z[v].load()))
		r[v].store(residual)
		total = total.Add(residual.Mul(residual).Div(spread(mass[v])))
	}
	squares.store(total)
	archsimd.ClearAVXUpperBits()
	return squares
}
