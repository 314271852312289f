//go:build goexperiment.simd && amd64

package packed

import (
	"simd/archsimd"
	"unsafe"
)

var hasAVX2 = archsimd.X86.AVX2() && archsimd.X86.FMA()

// widen loads eight entries of a row, whose length AddRows has checked.
func widen(row unsafe.Pointer, column int) archsimd.Float32x8 {
	return archsimd.LoadInt16x8Array((*[8]int16)(unsafe.Add(row, 2*column))).ExtendToInt32().ConvertToFloat32()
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
	for at := 0; at+8 <= len(sum); at += 8 {
		part := (*[8]float32)(sum[at : at+8])
		even, odd := widen(r0, at).MulAdd(f0, archsimd.LoadFloat32x8Array(part)), widen(r1, at).Mul(f1)
		even, odd = widen(r2, at).MulAdd(f2, even), widen(r3, at).MulAdd(f3, odd)
		even, odd = widen(r4, at).MulAdd(f4, even), widen(r5, at).MulAdd(f5, odd)
		even, odd = widen(r6, at).MulAdd(f6, even), widen(r7, at).MulAdd(f7, odd)
		even.Add(odd).StoreArray(part)
	}
	archsimd.ClearAVXUpperBits()
}
