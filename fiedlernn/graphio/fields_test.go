package graphio

import (
	"encoding/binary"
	"math/rand/v2"
	"regexp"
	"strconv"
	"testing"
)

// Both versions of each kernel are held to a plain definition.
func TestKernels(t *testing.T) {
	const alphabet = "0123456789012345678901234567890123456789    \n\t/:!\x01\x8a\xa0\xb1"
	random, short := rand.New(rand.NewPCG(5, 6)), regexp.MustCompile(`^(\d{1,7})[\x00- ]`)
	for range 500 {
		var chunk [chunkBytes]byte
		var blanks, lineEnds uint64
		for i := range chunk {
			if chunk[i] = alphabet[random.IntN(len(alphabet))]; chunk[i] <= ' ' && i%8 == 0 {
				chunk[i] = '7' // a field starts each word
			}
			if chunk[i] <= ' ' {
				blanks |= 1 << i
			}
			if chunk[i] == '\n' {
				lineEnds |= 1 << i
			}
		}
		var words [8]uint64
		var want, fast, portable [8]int32
		for i := range words {
			words[i], want[i] = binary.LittleEndian.Uint64(chunk[8*i:]), notShort
			if match := short.FindSubmatch(chunk[8*i : 8*i+8]); match != nil {
				value, _ := strconv.Atoi(string(match[1]))
				want[i] = int32(value)
			}
		}
		convert(fast[:], words[:])
		convertPortably(portable[:], words[:])
		if fast != want || portable != want {
			t.Fatalf("%q: got %v and %v, want %v", chunk, fast, portable, want)
		}
		for _, kernel := range []func(*[chunkBytes]byte) (uint64, uint64){classify, classifyPortably} {
			if gotBlanks, gotEnds := kernel(&chunk); gotBlanks != blanks || gotEnds != lineEnds {
				t.Fatalf("%q: got %x and %x, want %x and %x", chunk, gotBlanks, gotEnds, blanks, lineEnds)
			}
		}
	}
}
