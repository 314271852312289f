package vec

import "slices"

type plainQuads struct{}

// four is a quad that the compiler keeps in registers, as it does no array.
type four struct{ a, b, c, d float64 }

func (q *Quad) get() four { return four{q[0], q[1], q[2], q[3]} }

func (q *Quad) set(f four) { q[0], q[1], q[2], q[3] = f.a, f.b, f.c, f.d }

func (f four) minus(g four) four { return four{f.a - g.a, f.b - g.b, f.c - g.c, f.d - g.d} }

func (f four) times(g four) four { return four{f.a * g.a, f.b * g.b, f.c * g.c, f.d * g.d} }

func (f four) scaled(s float64) four { return four{s * f.a, s * f.b, s * f.c, s * f.d} }

func (f four) plus(s float64, g four) four {
	return four{f.a + s*g.a, f.b + s*g.b, f.c + s*g.c, f.d + s*g.d}
}

func (plainQuads) Laplacian(dst, x []Quad, a *Adjacency, lo, hi int) {
	weights := &Quad{1, 1, 1, 1}
	for v := lo; v < hi; v++ {
		var sum four
		own := x[v].get()
		for group := a.Offsets[v]; group < a.Offsets[v+1]; group++ {
			if len(a.Weights) > 0 {
				weights = &a.Weights[group]
			}
			for k, u := range &a.To[group] {
				sum = sum.plus(weights[k], own.minus(x[u].get()))
			}
		}
		dst[v-lo].set(sum)
	}
}

func (plainQuads) Scatter(x []Quad, a *Sparse) {
	for i, v := range a.Rows {
		own := x[v].get()
		for e := a.Offsets[i]; e < a.Offsets[i+1]; e++ {
			to := &x[a.Columns[e]]
			to.set(to.get().plus(a.Values[e], own))
		}
	}
}

func (plainQuads) Gather(x []Quad, a *Sparse, scale []float64) {
	for i, v := range slices.Backward(a.Rows) {
		sum := x[v].get().scaled(scale[i])
		for e := a.Offsets[i]; e < a.Offsets[i+1]; e++ {
			sum = sum.plus(a.Values[e], x[a.Columns[e]].get())
		}
		x[v].set(sum)
	}
}

func (plainQuads) Grams(x, y, z []Quad) (xy, xz Block) {
	for i := range xy {
		var withY, withZ four
		for v := range x {
			withY, withZ = withY.plus(x[v][i], y[v].get()), withZ.plus(x[v][i], z[v].get())
		}
		xy[i].set(withY)
		xz[i].set(withZ)
	}
	return xy, xz
}

func (plainQuads) Combine(dst, base, x []Quad, m *Block) {
	for v := range x {
		f := x[v].get()
		dst[v].set(base[v].get().plus(f.a, m[0].get()).plus(f.b, m[1].get()).plus(f.c, m[2].get()).plus(f.d, m[3].get()))
	}
}

func (plainQuads) Scale(dst, x []Quad, factor []float64) {
	for v := range x {
		dst[v].set(x[v].get().scaled(factor[v]))
	}
}

func (plainQuads) Sum(x []Quad, weight []float64) (sum Quad) {
	var total four
	for v := range x {
		total = total.plus(weight[v], x[v].get())
	}
	sum.set(total)
	return sum
}

func (plainQuads) Subtract(x []Quad, constant Quad) {
	for v := range x {
		x[v].set(x[v].get().minus(constant.get()))
	}
}

func (plainQuads) Residual(r, y, z []Quad, values Quad, mass []float64) (squares Quad) {
	var total four
	for v := range r {
		residual := y[v].get().minus(values.get().times(z[v].get()))
		r[v].set(residual)
		total = total.plus(1/mass[v], residual.times(residual))
	}
	squares.set(total)
	return squares
}
