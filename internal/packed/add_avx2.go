//go:build goexperiment.simd && amd64

package packed

import (
	"simd/archsimd"
	"unsafe"
)

var hasAVX2 = archsimd.X86.AVX2() && archsimd.X86.FMA()

// halves is a chunk of the sum in two registers.
type halves struct{ low, high archsimd.Float32x8 }

// plus adds a multiple of the chunk at an offset in bytes into a row, whose
// length AddRows has checked.
func (h halves) plus(row unsafe.Pointer, offset int, factor archsimd.Float32x8) halves {
	c := (*[2][8]int16)(unsafe.Add(row, offset))
	return halves{
		archsimd.LoadInt16x8Array(&c[0]).ExtendToInt32().ConvertToFloat32().MulAdd(factor, h.low),
		archsimd.LoadInt16x8Array(&c[1]).ExtendToInt32().ConvertToFloat32().MulAdd(factor, h.high),
	}
}

// addTo is unrolled by hand, because only named values stay in registers.
func (g *group) addTo(sum []float32) {
	if !hasAVX2 {
		g.addToPlain(sum)
		return
	}
	row := func(i int) (unsafe.Pointer, archsimd.Float32x8) {
		return unsafe.Pointer(unsafe.SliceData(g.rows[i])), archsimd.BroadcastFloat32x8(g.factors[i])
	}
	r0, f0 := row(0)
	r1, f1 := row(1)
	r2, f2 := row(2)
	r3, f3 := row(3)
	r4, f4 := row(4)
	r5, f5 := row(5)
	r6, f6 := row(6)
	r7, f7 := row(7)
	for at := 0; len(sum) >= lanes; at, sum = at+2*lanes, sum[lanes:] {
		low, high := (*[8]float32)(sum), (*[8]float32)(sum[8:])
		h := halves{archsimd.LoadFloat32x8Array(low), archsimd.LoadFloat32x8Array(high)}
		h = h.plus(r0, at, f0).plus(r1, at, f1).plus(r2, at, f2).plus(r3, at, f3)
		h = h.plus(r4, at, f4).plus(r5, at, f5).plus(r6, at, f6).plus(r7, at, f7)
		h.low.StoreArray(low)
		h.high.StoreArray(high)
	}
	archsimd.ClearAVXUpperBits()
}
