//go:build goexperiment.simd && amd64

package graphio

import "simd/archsimd"

// classify is [classifyPortably], with AVX2 where the CPU has it.
func classify(chunk *[chunkBytes]byte) (blanks, lineEnds uint64) {
	if !archsimd.X86.AVX2() {
		return classifyPortably(chunk)
	}
	space, lineEnd := archsimd.BroadcastUint8x32(' '), archsimd.BroadcastUint8x32('\n')
	low, high := archsimd.LoadUint8x32(chunk[:32]), archsimd.LoadUint8x32(chunk[32:])
	blanks = uint64(low.Min(space).Equal(low).ToBits()) | uint64(high.Min(space).Equal(high).ToBits())<<32
	lineEnds = uint64(low.Equal(lineEnd).ToBits()) | uint64(high.Equal(lineEnd).ToBits())<<32
	archsimd.ClearAVXUpperBits()
	return blanks, lineEnds
}

// convert is [convertPortably], with AVX2 where the CPU has it. The number of
// words is a multiple of 4.
func convert(values []int32, words []uint64) {
	if !archsimd.X86.AVX2() {
		convertPortably(values, words)
		return
	}
	var zero archsimd.Uint64x4
	space, zeroDigit := archsimd.BroadcastUint8x32(' '), archsimd.BroadcastUint8x32('0')
	eight, nine, one := archsimd.BroadcastUint8x32(8), archsimd.BroadcastUint8x32(9), archsimd.BroadcastUint64x4(1)
	tens := archsimd.BroadcastUint16x16(1<<8 | 10).ReshapeToUint8s().BitsToInt8()
	hundreds := archsimd.BroadcastUint32x8(1<<16 | 100).ReshapeToUint16s().BitsToInt16()
	myriads := archsimd.BroadcastUint32x8(10000)
	evenLanes := archsimd.LoadUint32x8Array(&[8]uint32{0, 2, 4, 6})
	values = values[:len(words)]
	for i := 0; i+4 <= len(words); i += 4 {
		text := archsimd.LoadUint64x4(words[i : i+4]).ReshapeToUint8s()
		blanks := text.Min(space).Equal(text).ToInt8x32().ToBits().ReshapeToUint64s()
		inField := blanks.Sub(one).AndNot(blanks).ReshapeToUint8s()
		// Shifting a field to the top of its word puts zeros in front of it.
		shift := eight.AndNot(inField).SumOf8AbsDiff(zero.ReshapeToUint8s())
		digits := text.Xor(zeroDigit).ReshapeToUint64s().ShiftLeft(shift).ReshapeToUint8s()
		short := digits.SubSaturated(nine).ReshapeToUint64s().Equal(zero).ToInt64x4().AndNot(blanks.Equal(zero).ToInt64x4())
		fours := digits.DotProductPairsSaturated(tens).DotProductPairs(hundreds).ToBits()
		value := fours.MulWidenEven(myriads).Add(fours.ReshapeToUint64s().ShiftAllRight(32)).Or(short.Not().ToBits())
		value.ReshapeToUint32s().BitsToInt32().Permute(evenLanes).GetLo().Store(values[i : i+4])
	}
	archsimd.ClearAVXUpperBits()
}
