package graphio

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	chunkBytes = 64 // one bit each in a mask
	// maxListedBytes bounds the memory of a [fieldList].
	maxListedBytes = 4 * blockBytes
	// notShort is the value of a field that is not a number of up to 7 digits.
	notShort = -1
)

// fieldList holds all the fields of a block. A cursor must read one field to
// find the next; a list finds them by bit masks and converts them several at a
// time, in a third of the instructions. Readers try it first, and leave a block
// that has a comment or a fault in it to the cursor.
type fieldList struct {
	text   []byte
	starts []int32 // in text
	values []int32
	ends   []int32 // of each line, in starts and values
}

// scan lists what remains of a block, unless that is nothing or a huge line.
func (f *fieldList) scan(c *cursor) bool {
	if f.text = c.text[c.at:]; len(f.text) == 0 || len(f.text) > maxListedBytes {
		return false
	}
	f.findStarts()
	const batch = 256 // words that stay in the first-level cache
	var words [batch]uint64
	f.values = slices.Grow(f.values[:0], len(f.starts)+batch)[:len(f.starts)]
	for first := 0; first < len(f.starts); first += batch {
		starts := f.starts[first:min(first+batch, len(f.starts))]
		gather(words[:len(starts)], f.text, starts)
		convert(f.values[first:first+batch], words[:(len(starts)+3)&^3])
	}
	return true
}

func (f *fieldList) findStarts() {
	text := f.text
	starts, ends := slices.Grow(f.starts[:0], len(text)/2+chunkBytes+1), slices.Grow(f.ends[:0], bytes.Count(text, []byte{'\n'}))
	afterBlank := uint64(1)
	for at := 0; at < len(text); at += chunkBytes {
		blanks, lineEnds := classify((*[chunkBytes]byte)(text[at : at+chunkBytes]))
		firsts := ^blanks & (blanks<<1 | afterBlank)
		afterBlank = blanks >> 63
		if left := len(text) - at; left < chunkBytes {
			firsts, lineEnds = firsts&(1<<left-1), lineEnds&(1<<left-1)
		}
		for ; lineEnds != 0; lineEnds &= lineEnds - 1 {
			ends = append(ends, int32(len(starts)+bits.OnesCount64(firsts&(lineEnds-1)&^lineEnds)))
		}
		out, count := (*[chunkBytes / 2]int32)(starts[len(starts):len(starts)+chunkBytes/2]), uint(0)
		for ; firsts != 0; firsts &= firsts - 1 {
			out[count%uint(len(out))] = int32(at + bits.TrailingZeros64(firsts))
			count++
		}
		starts = starts[:len(starts)+int(count)]
	}
	f.starts, f.ends = starts, ends
}

func gather(words []uint64, text []byte, starts []int32) {
	text = text[:cap(text)]
	for i, start := range starts[:len(words)] {
		at := int(uint32(start))
		words[i] = binary.LittleEndian.Uint64(text[at : at+8 : at+8]) // a fixed capacity spares a pointer mask
	}
}

// integer returns field i if it is a whole number below 2³¹, and else a
// negative number.
func (f *fieldList) integer(i int) int32 {
	if value := f.values[i]; value != notShort {
		return value
	}
	return f.longInteger(i)
}

func (f *fieldList) longInteger(i int) int32 {
	if value, end, ok := scanID(f.text, int(f.starts[i])); ok && f.text[end] <= ' ' {
		return value
	}
	return notShort
}

// takeVertices moves fields a step apart to the front of values,
// counts them from 0, and reports whether all were from 1 to n.
func (f *fieldList) takeVertices(step, n int) bool {
	values := f.values
	for i := range len(values) / step {
		v := values[i*step] - 1
		if uint32(v) >= uint32(n) {
			if v = f.longInteger(i*step) - 1; uint32(v) >= uint32(n) {
				return false
			}
		}
		values[i] = v
	}
	return true
}

// finish moves a cursor past the listed lines.
func (f *fieldList) finish(c *cursor) { c.at, c.line = len(c.text), c.line+len(f.ends) }

// classifyPortably marks a chunk's bytes up to ' ', and its line ends.
func classifyPortably(chunk *[chunkBytes]byte) (blanks, lineEnds uint64) {
	for at := 0; at < chunkBytes; at += 8 {
		word := binary.LittleEndian.Uint64(chunk[at:])
		other := word ^ '\n'*eachByte
		blanks = blanks>>8 | (highBits&^(word&lowBits+(0x7f-' ')*eachByte|word))*gatherHighBits&(0xff<<56)
		lineEnds = lineEnds>>8 | (highBits&^(other&lowBits+lowBits|other))*gatherHighBits&(0xff<<56)
	}
	return blanks, lineEnds
}

// convertPortably gives the value of the field that each word starts with.
func convertPortably(values []int32, words []uint64) {
	values = values[:len(words)]
	for i, word := range words {
		digits := word ^ '0'*eachByte
		length := countDigits(digits)
		values[i] = int32(digitsValue(digits, length))
		if byte(word>>(8*length&63)) > ' ' { // with 8 digits this is the first
			values[i] = notShort
		}
	}
}
