//go:build !(goexperiment.simd && amd64)

package graphio

func classify(chunk *[chunkBytes]byte) (blanks, lineEnds uint64) { return classifyPortably(chunk) }

func convert(values []int32, words []uint64) { convertPortably(values, words) }
