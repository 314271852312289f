//go:build goexperiment.simd && amd64

package vec

import (
	"math"
	"simd/archsimd"
	"unsafe"
)

func init() {
	if archsimd.X86.AVX2() {
		Rows = avx2Rows{}
	}
}

// avx2Rows clears the upper register halves on every return. Go's scalar code
// is SSE, which some processors run slowly while they are in use.
type avx2Rows struct{}

type row = archsimd.Float32x8

func (r *Row) load() row { return archsimd.LoadFloat32x8Array((*[Lanes]float32)(r)) }

func (r *Row) store(x row) { x.StoreArray((*[Lanes]float32)(r)) }

func splat(x float32) row { return archsimd.BroadcastFloat32x8(x) }

// onePlusAbs takes its constants in registers, because the compiler would
// otherwise build them again for every vertex.
func onePlusAbs(x, one, sign row) row {
	return one.Add(x.ToBits().AndNot(sign.ToBits()).BitsToFloat32())
}

func signBit() row { return archsimd.BroadcastUint32x8(1 << 31).BitsToFloat32() }

// gather is x[v] without the bounds check, which costs a third of a sparse
// product.
func gather(x *Row, v int32) row {
	return archsimd.LoadFloat32x8Array((*[Lanes]float32)(unsafe.Add(unsafe.Pointer(x), uintptr(v)*unsafe.Sizeof(*x))))
}

func (avx2Rows) Diffuse(dst, x []Row, walk *Walk, keep, step float32) {
	n := len(walk.Ends)
	if len(walk.Probability) == 0 {
		diffuseEvenly(dst[:n], x[:n], walk, splat(keep), splat(step))
	} else {
		diffuseWeighted(dst[:n], x[:n], walk, splat(keep), splat(step))
	}
	archsimd.ClearAVXUpperBits()
}

func diffuseEvenly(dst, x []Row, walk *Walk, keep, step row) {
	at, first, groups, even := 0, &x[0], walk.To, walk.Even[:len(dst)]
	for v, end := range walk.Ends[:len(dst)] {
		var sum row
		own := gather(first, int32(v))
		for ; at < int(end); at++ {
			to := &groups[at]
			a, b := own.Sub(gather(first, to[0])), own.Sub(gather(first, to[1]))
			c, d := own.Sub(gather(first, to[2])), own.Sub(gather(first, to[3]))
			sum = sum.Add(a.Add(b).Add(c.Add(d)))
		}
		dst[v].store(own.Mul(keep).Sub(sum.Mul(step.Mul(splat(even[v])))))
	}
}

func diffuseWeighted(dst, x []Row, walk *Walk, keep, step row) {
	at, first, groups, probability := 0, &x[0], walk.To, walk.Probability[:len(walk.To)]
	for v, end := range walk.Ends[:len(dst)] {
		var sum row
		own := gather(first, int32(v))
		for ; at < int(end); at++ {
			to, p := &groups[at], &probability[at]
			a, b := own.Sub(gather(first, to[0])).Mul(splat(p[0])), own.Sub(gather(first, to[1])).Mul(splat(p[1]))
			c, d := own.Sub(gather(first, to[2])).Mul(splat(p[2])), own.Sub(gather(first, to[3])).Mul(splat(p[3]))
			sum = sum.Add(a.Add(b).Add(c.Add(d)))
		}
		dst[v].store(own.Mul(keep).Sub(sum.Mul(step)))
	}
}

func (avx2Rows) Mix(dst, x []Row, m *Matrix) {
	m0, m1, m2, m3 := m[0].load(), m[1].load(), m[2].load(), m[3].load()
	m4, m5, m6, m7 := m[4].load(), m[5].load(), m[6].load(), m[7].load()
	dst = dst[:len(x)]
	for v := range x {
		r := &x[v]
		low := splat(r[0]).Mul(m0).Add(splat(r[1]).Mul(m1)).Add(splat(r[2]).Mul(m2).Add(splat(r[3]).Mul(m3)))
		high := splat(r[4]).Mul(m4).Add(splat(r[5]).Mul(m5)).Add(splat(r[6]).Mul(m6).Add(splat(r[7]).Mul(m7)))
		dst[v].store(low.Add(high))
	}
	archsimd.ClearAVXUpperBits()
}

func (avx2Rows) Gram(x, y []Row, weight []float32) (gram Matrix) {
	var g0, g1, g2, g3, g4, g5, g6, g7 row
	y, weight = y[:len(x)], weight[:len(x)]
	for v := range x {
		left, right := &x[v], y[v].load().Mul(splat(weight[v]))
		g0, g1 = g0.Add(splat(left[0]).Mul(right)), g1.Add(splat(left[1]).Mul(right))
		g2, g3 = g2.Add(splat(left[2]).Mul(right)), g3.Add(splat(left[3]).Mul(right))
		g4, g5 = g4.Add(splat(left[4]).Mul(right)), g5.Add(splat(left[5]).Mul(right))
		g6, g7 = g6.Add(splat(left[6]).Mul(right)), g7.Add(splat(left[7]).Mul(right))
	}
	for i, sum := range [...]row{g0, g1, g2, g3, g4, g5, g6, g7} {
		gram[i].store(sum)
	}
	archsimd.ClearAVXUpperBits()
	return gram
}

func (avx2Rows) Center(x []Row, mass []float32) {
	n := splat(float32(len(x)))
	var sum row
	for v, m := range mass[:len(x)] {
		sum = sum.Add(x[v].load().Mul(splat(m)))
	}
	mean := sum.Div(n)
	for v := range x {
		x[v].store(x[v].load().Sub(mean))
	}
	archsimd.ClearAVXUpperBits()
}

func (avx2Rows) Relax(x, move, pull, gates []Row, gate int, inertia []float32, values Row) {
	one, lambda := splat(1), values.load()
	move, pull, gates, inertia = move[:len(x)], pull[:len(x)], gates[:len(x)], inertia[:len(x)]
	for v := range x {
		own := x[v].load()
		residual := pull[v].load().Add(lambda.Mul(splat(inertia[v])).Min(one).Mul(own))
		step := residual.Mul(splat(gates[v][gate])).Add(move[v].load().Mul(splat(gates[v][gate+1])))
		move[v].store(step)
		x[v].store(own.Add(step))
	}
	archsimd.ClearAVXUpperBits()
}

func (avx2Rows) Squash(side, x []Row) {
	one, sign := splat(1), signBit()
	for v := range side[:len(x)] {
		score := x[v].load()
		side[v].store(score.Div(onePlusAbs(score, one, sign)))
	}
	archsimd.ClearAVXUpperBits()
}

func (avx2Rows) Sharpen(c *Candidates, gates []Row, mass []float32, target float32) {
	n := len(c.Score)
	scores, sides, pulls, lastPulls := c.Score, c.Side[:n], c.Pull[:n], c.LastPull[:n]
	gates, mass = gates[:n], mass[:n]
	count, one, sign, minYield := splat(float32(n)), splat(1), signBit(), splat(MinYield)
	var sum, slope row
	for v := range scores {
		g, side, pull := &gates[v], sides[v].load(), pulls[v].load()
		hidden := side.Mul(splat(g[GateHiddenSide])).Add(pull.Mul(splat(g[GateHiddenPull])))
		hidden = hidden.Div(onePlusAbs(hidden, one, sign))
		own := scores[v].load().Mul(splat(g[GateScore])).Add(side.Mul(splat(g[GateSide])))
		around := pull.Mul(splat(g[GatePull])).Add(lastPulls[v].load().Mul(splat(g[GateLastPull])))
		score := own.Add(around).Add(hidden.Mul(splat(g[GateHidden])))
		scores[v].store(score)
		scale, yield := one.Div(onePlusAbs(score, one, sign)), splat(g[GateYield])
		weighted := scale.Mul(splat(mass[v]))
		sum = sum.Add(score.Mul(weighted))
		slope = slope.Add(scale.Mul(weighted).Mul(yield.Mul(yield).Add(minYield)))
	}
	shift := sum.Sub(splat(target).Mul(count)).Div(slope.Add(splat(Damping).Mul(count)))
	for v := range scores {
		yield := splat(gates[v][GateYield])
		score := scores[v].load().Sub(shift.Mul(yield.Mul(yield).Add(minYield)))
		scores[v].store(score)
		sides[v].store(score.Div(onePlusAbs(score, one, sign)))
	}
	archsimd.ClearAVXUpperBits()
}

func (avx2Rows) Round(side, x []Row, mass []float32, low float32) {
	side, mass = side[:len(x)], mass[:len(x)]
	belowHi, lows, one, minusOne, half := splat(float32(len(x))), splat(low), splat(1), splat(-1), splat(0.5)
	lo, hi := x[0].load(), x[0].load()
	for v := range x {
		lo, hi = lo.Min(x[v].load()), hi.Max(x[v].load())
	}
	hi = hi.Add(hi.Sub(lo).Add(one))
	var belowLo row
	for range halvings {
		var below row
		middle := lo.Add(hi).Mul(half)
		for v := range x {
			below = below.Add(splat(mass[v]).Masked(x[v].load().Less(middle)))
		}
		over := below.Greater(lows)
		hi, belowHi = middle.IfElse(over, hi), below.IfElse(over, belowHi)
		lo, belowLo = lo.IfElse(over, middle), belowLo.IfElse(over, below)
	}
	tied := belowHi.Sub(lows).Sub(lows.Sub(belowLo)).Div(belowHi.Sub(belowLo).Max(splat(math.SmallestNonzeroFloat32)))
	for v := range x {
		score := x[v].load()
		side[v].store(minusOne.IfElse(score.Less(lo), tied.IfElse(score.Less(hi), one)))
	}
	archsimd.ClearAVXUpperBits()
}

func (avx2Rows) Cut(side, pull []Row, degree []float32) (cut Row) {
	var sum row
	one := splat(1)
	pull, degree = pull[:len(side)], degree[:len(side)]
	for v := range side {
		s := side[v].load()
		sum = sum.Add(one.Sub(s.Mul(s)).Sub(s.Mul(pull[v].load())).Mul(splat(degree[v])))
	}
	cut.store(sum.Mul(splat(0.25)))
	archsimd.ClearAVXUpperBits()
	return cut
}
