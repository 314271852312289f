package graphio

import (
	"bytes"
	"math"
	"strconv"
)

// cursor reads the fields of a block, which ends in '\n'. It keeps its first
// fault and then jumps to the block's last byte, so that loops over fields and
// lines end without checking for errors.
type cursor struct {
	text  []byte
	at    int
	line  int
	share float64 // of the file that ends with this block; 1 if unknown
	err   error
}

func (c *cursor) fail(format string, args ...any) {
	if c.err == nil {
		c.err = errorAt(c.line, format, args...)
	}
	c.at = len(c.text) - 1
}

func (c *cursor) done() bool { return c.at >= len(c.text) }

func isComment(first byte) bool { return first == '%' || first == '#' }

// more moves to the line's next field and reports whether there is one. A
// comment ends the line.
func (c *cursor) more() bool {
	for c.text[c.at] <= ' ' {
		if c.text[c.at] == '\n' {
			return false
		}
		c.at++
	}
	return !isComment(c.text[c.at])
}

func (c *cursor) nextLine() {
	if c.text[c.at] != '\n' {
		c.at += bytes.IndexByte(c.text[c.at:], '\n')
	}
	c.at++
	c.line++
}

// seekContent passes over blank lines and comments, and reports whether a line
// with a field follows.
func (c *cursor) seekContent() bool {
	for !c.done() {
		if c.more() {
			return true
		}
		c.nextLine()
	}
	return false
}

// endLine moves to the next line, which must be all that follows what.
func (c *cursor) endLine(what string) {
	if c.more() {
		c.fail("unexpected %s after %s", quote(c.word()), what)
	}
	c.nextLine()
}

// rest returns the rest of the line, without moving.
func (c *cursor) rest() []byte { return c.text[c.at : c.at+bytes.IndexByte(c.text[c.at:], '\n')] }

// word takes the text up to the next blank.
func (c *cursor) word() []byte {
	c.more()
	start := c.at
	for c.text[c.at] > ' ' {
		c.at++
	}
	return c.text[start:c.at]
}

// field is [cursor.word] where one must follow.
func (c *cursor) field(what string) []byte {
	if !c.more() {
		c.fail("%s is missing", what)
	}
	return c.word()
}

// count takes a whole number from 0 to limit.
func (c *cursor) count(what string, limit int64) int64 {
	if c.more() {
		if value, end := scanDigits(c.text, c.at); end > c.at && end-c.at <= maxDigits && c.text[end] <= ' ' && value <= uint64(limit) {
			c.at = end
			return int64(value)
		}
	}
	word := c.field(what)
	value, err := strconv.ParseFloat(string(word), 64)
	switch {
	case value > float64(limit):
		c.fail("%s is %s, more than the limit of %d", what, quote(word), limit)
	case err != nil || value != math.Trunc(value) || value < 0:
		c.fail("%s is %s, not a whole number of at least 0", what, quote(word))
	default:
		return int64(value)
	}
	return 0
}

// vertex takes a number from 1 to n and returns it counted from 0.
func (c *cursor) vertex(n int) int32 {
	word := load(c.text, c.at)
	if length := countDigits(word); length > 0 && c.text[c.at+length] <= ' ' {
		if value := digitsValue(word, length) - 1; value < uint64(n) {
			if c.at += length; c.text[c.at] == ' ' {
				c.at++
			}
			return int32(value)
		}
	}
	value := c.count("a vertex number", 1<<53)
	if value < 1 || value > int64(n) {
		c.fail("vertex %d is outside 1 to %d", value, n)
	}
	return int32(value - 1)
}

// number takes a real number, as [scanNumber] does.
func (c *cursor) number(what string, rough bool) float64 {
	if c.more() {
		if value, end, ok := scanNumber(c.text, c.at, rough); ok {
			c.at = end
			return value
		}
	}
	c.fail("%s is %s, not a number", what, quote(c.field(what)))
	return 0
}

// weight takes an edge weight.
func (c *cursor) weight() float64 { return c.checkWeight(c.number("an edge weight", false)) }

func (c *cursor) checkWeight(weight float64) float64 {
	if !(weight >= 0 && weight <= math.MaxFloat64) {
		c.fail("the edge weight %g is negative or not finite", weight)
	}
	return weight
}
