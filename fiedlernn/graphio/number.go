package graphio

import (
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
	"strconv"
	"strings"
)

// Numbers are read eight bytes at a time. A loop over digits would mispredict
// its exit at every change of length, which costs more than the digits do.

const (
	eachByte          = 0x0101010101010101
	lowBits, highBits = 0x7f * eachByte, 0x80 * eachByte
	// Multiplying highBits by gatherHighBits lines them up in the top byte.
	gatherHighBits = 0x0002040810204081
	// maxDigits is the most digits that always fit a uint64.
	maxDigits = 19
)

// load returns eight bytes of a block, with digits turned into their values.
// It may reach into the block's padding.
func load(text []byte, at int) uint64 {
	return binary.LittleEndian.Uint64(text[at:at+8]) ^ '0'*eachByte
}

// countDigits returns how many bytes of a loaded word lead with a digit.
func countDigits(word uint64) int {
	return bits.TrailingZeros64((word+(0x80-10)*eachByte|word)&highBits) >> 3
}

// digitsValue returns the number in the first 1 to 8 bytes of a loaded word,
// by joining neighboring digits, then pairs, then fours.
func digitsValue(word uint64, length int) uint64 {
	word <<= uint(64-8*length) & 63
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32
}

var powersOfTen = [...]uint64{1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8}

// scanDigits returns the run of digits at a place in a block, and where it
// ends. Past [maxDigits] the value overflows.
func scanDigits(text []byte, at int) (value uint64, end int) { return appendDigits(0, text, at) }

func appendDigits(value uint64, text []byte, at int) (uint64, int) {
	for {
		word := load(text, at)
		length := countDigits(word)
		if length == 0 {
			return value, at
		}
		value = value*powersOfTen[length] + digitsValue(word, length)
		if at += length; length < 8 {
			return value, at
		}
	}
}

// scanSign returns 1 for a minus and else 0. Signs are as good as random, so
// it does not branch on them.
func scanSign(text []byte, at int) (minus, end int) {
	char := uint(text[at])
	minus, plus := int(((char^'-')-1)>>(bits.UintSize-1)), int(((char^'+')-1)>>(bits.UintSize-1))
	return minus, at + minus + plus
}

// scanNumber reads the field at a place in a block. If rough, a number other
// than zero may come back as 1.
func scanNumber(text []byte, at int, rough bool) (value float64, end int, ok bool) {
	if rough {
		if end, ok = skipNonzero(text, at); ok && text[end] <= ' ' {
			return 1, end, true
		}
	}
	if value, end, ok = scanDecimal(text, at); ok && text[end] <= ' ' {
		return value, end, true
	}
	for end = at; text[end] > ' '; {
		end++
	}
	value, ok = parseNumber(text[at:end])
	return value, end, ok
}

// skipNonzero passes over a number whose first digits show that it is not zero.
// It steps through a mask of the bytes that are no digits, and not through the
// text, so that no step waits for a load.
func skipNonzero(text []byte, at int) (end int, ok bool) {
	const longest = 32
	_, at = scanSign(text, at)
	number := (*[longest + 8]byte)(text[at : at+longest+8])
	stops := nonDigits(number[0:]) | nonDigits(number[8:])<<8 | nonDigits(number[16:])<<16 | nonDigits(number[24:])<<24
	stop := bits.TrailingZeros32(stops)
	ok = number[0]-'1' < 9
	if number[stop] == '.' {
		point := stop
		stops &= stops - 1
		stop = bits.TrailingZeros32(stops)
		ok = ok || load(number[:], min(point+1, longest))<<uint(64-8*min(stop-point-1, 8)) != 0
	}
	if number[stop]|0x20 == 'e' {
		_, digits := scanSign(number[:], stop+1)
		stop = bits.TrailingZeros32(stops &^ uint32(1<<digits-1))
		ok = ok && stop > digits && stop <= digits+2 // a longer exponent may underflow
	}
	return at + stop, ok && stop < longest
}

// nonDigits has a bit for each of eight bytes that is no digit.
func nonDigits(text []byte) uint32 {
	word := binary.LittleEndian.Uint64(text) ^ '0'*eachByte
	return uint32((word&lowBits + (0x80-10)*eachByte | word) & highBits * gatherHighBits >> 56)
}

// scanDecimal reads a number whose digits and power of ten are both exact in a
// float64, so that one operation rounds it correctly.
func scanDecimal(text []byte, at int) (value float64, end int, ok bool) {
	minus, start := scanSign(text, at)
	mantissa, end := scanDigits(text, start)
	digits, exponent := end-start, 0
	if text[end] == '.' {
		start = end + 1
		mantissa, end = appendDigits(mantissa, text, start)
		digits, exponent = digits+end-start, start-end
	}
	if text[end]|0x20 == 'e' {
		down, start := scanSign(text, end+1)
		var power uint64
		if power, end = scanDigits(text, start); end == start || end > start+3 {
			return 0, 0, false
		}
		exponent += int(power) * (1 - 2*down)
	}
	scale := max(exponent, -exponent)
	if digits == 0 || digits > maxDigits || mantissa > 1<<53 || scale > 22 {
		return 0, 0, false
	}
	if value = float64(mantissa); exponent < 0 {
		value /= math.Pow10(scale)
	} else {
		value *= math.Pow10(scale)
	}
	return value * float64(1-2*minus), end, true
}

// parseNumber reads a whole field as a number, Fortran's 1.5D+02 included. One
// too large for a float64 is infinite.
func parseNumber[T string | []byte](field T) (float64, bool) {
	value, err := strconv.ParseFloat(string(field), 64)
	if errors.Is(err, strconv.ErrSyntax) && strings.ContainsAny(string(field), "dD") {
		value, err = strconv.ParseFloat(strings.Replace(strings.ToLower(string(field)), "d", "e", 1), 64)
	}
	return value, !errors.Is(err, strconv.ErrSyntax)
}

// isNumber reports whether a field is a number written in digits.
func isNumber[T string | []byte](field T) bool {
	_, ok := parseNumber(field)
	return ok && strings.ContainsAny(string(field), "0123456789")
}
