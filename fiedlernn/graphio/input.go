package graphio

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// blockBytes lets a block and what is parsed from it share a core's cache.
	blockBytes = 128 << 10
	// padding follows every block, so that a whole word or chunk can be loaded
	// anywhere in it.
	padding = chunkBytes + 8
	// The head of a file holds headLines lines that are not comments, unless
	// they take more than maxHeadBytes.
	headLines    = 32
	maxHeadBytes = 16 << 20
	// maxTitleLines is how many lines of prose may stand above a header.
	maxTitleLines = 20
)

var (
	gzipMagic   = []byte{0x1f, 0x8b}
	errLongLine = errors.New("the line is longer than the limit")
)

// input cuts a stream into blocks of whole lines, each ended by '\n'.
type input struct {
	// head is the first block. Format detection looks at it, and a reader
	// takes its header from it and leaves the rest to [parseBlocks].
	head       cursor
	skipped    []int // lines taken for a title or header
	lineLimit  int
	canRestart bool // a reader may return errRestart

	ctx       context.Context
	progress  func(float64)
	raw       *countingReader
	size      int64 // of raw, or 0 if unknown
	text      io.Reader
	blockSize int
	carry     []byte // read, but part of the next block
	line      int    // the number of the next block's first line
	eof       bool
}

type countingReader struct {
	io.Reader
	count int64
}

func (r *countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.count += int64(n)
	return n, err
}

func newInput(ctx context.Context, r io.Reader, progress func(float64)) (*input, error) {
	in := &input{ctx: ctx, progress: progress, raw: &countingReader{Reader: r}, size: sizeOf(r), line: 1, lineLimit: MaxLineBytes}
	in.blockSize = blockBytes
	if in.size > 0 { // a small file gets small buffers, with room to be unpacked
		in.blockSize = int(min(blockBytes, 8*in.size))
	}
	buffered := bufio.NewReaderSize(in.raw, in.blockSize/2)
	in.text = buffered
	magic, err := buffered.Peek(len(gzipMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if bytes.Equal(magic, gzipMagic) {
		if in.text, err = gzip.NewReader(buffered); err != nil {
			return nil, errorAt(1, "the gzip header is damaged: %w", err)
		}
	}
	in.text = transform.NewReader(in.text, unicode.BOMOverride(transform.Nop))
	return in, in.readHead()
}

func sizeOf(r io.Reader) int64 {
	switch r := r.(type) {
	case *os.File:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	case interface{ Len() int }:
		return int64(r.Len())
	}
	return 0
}

func (in *input) readHead() error {
	for content := 0; !in.eof && content < headLines && len(in.head.text) < maxHeadBytes; {
		block, err := in.next(nil)
		if errors.Is(err, errLongLine) && in.head.text != nil {
			break // the reader may allow it
		}
		if errors.Is(err, errLongLine) && in.lineLimit < MaxRowBytes && startsLongGraph6(in.carry) {
			in.lineLimit = MaxRowBytes
			continue
		}
		if err != nil {
			return err
		}
		for c := block; content < headLines && c.seekContent(); c.nextLine() {
			content++
		}
		if in.head.text != nil {
			joined := append(append(in.head.text, block.text...), make([]byte, padding)...)
			block.text, block.line = joined[:len(joined)-padding], 1
		}
		in.head = block
	}
	if len(bytes.TrimSpace(in.head.text)) == 0 && in.eof {
		return errorAt(1, "the file is empty")
	}
	return nil
}

// next reads a block, into buffer if that is large enough.
func (in *input) next(buffer []byte) (cursor, error) {
	buffer = append(buffer[:0], in.carry...)
	end := 0
	for size := len(buffer) + in.blockSize; end == 0 && !in.eof; size = min(4*size, in.lineLimit+1) {
		if len(buffer) > in.lineLimit {
			in.carry = buffer
			return cursor{}, errorAt(in.line, "%w of %d bytes", errLongLine, in.lineLimit)
		}
		var err error
		if buffer, err = in.fill(buffer, size); err != nil {
			return cursor{}, err
		}
		end = blockEnd(buffer)
	}
	if in.eof {
		if len(buffer) > 0 && buffer[len(buffer)-1] != '\n' && buffer[len(buffer)-1] != '\r' {
			buffer = append(buffer, '\n')
		}
		end = len(buffer)
	}
	in.carry = append(in.carry[:0], buffer[end:]...)
	block := cursor{text: buffer[:end], line: in.line, share: 1}
	unifyLineEnds(block.text)
	in.line += bytes.Count(block.text, []byte{'\n'})
	if in.size > 0 {
		block.share = min(1, float64(in.raw.count)/float64(in.size))
		if in.progress != nil {
			in.progress(block.share)
		}
	}
	return block, nil
}

// fill reads until buffer holds size bytes or the input ends.
func (in *input) fill(buffer []byte, size int) ([]byte, error) {
	if cap(buffer) < size+padding {
		const spare = 4 << 10 // for the next block, whose carry may be longer
		buffer = append(make([]byte, 0, size+spare), buffer...)
	}
	start := len(buffer)
	for len(buffer) < size && !in.eof {
		if err := in.ctx.Err(); err != nil {
			return nil, err
		}
		n, err := in.text.Read(buffer[len(buffer):size])
		buffer, in.eof = buffer[:len(buffer)+n], errors.Is(err, io.EOF)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			err = fmt.Errorf("the file is cut short: %w", err)
		}
		if err != nil && !in.eof {
			return nil, errorAt(in.lineAfter(buffer), "%w", err)
		}
	}
	if at := bytes.IndexByte(buffer[start:], 0); at >= 0 {
		return nil, errorAt(in.lineAfter(buffer[:start+at]),
			"a NUL byte shows that this is not text: unpack an archive, or save the file as UTF-8 or as UTF-16 with a byte-order mark")
	}
	return buffer, nil
}

func (in *input) lineAfter(text []byte) int { return in.line + bytes.Count(text, []byte{'\n'}) }

// blockEnd returns the length of the whole lines in text. A final '\r' ends no
// line yet, since a '\n' may follow, and a line end between quotes is passed
// over if there is another.
func blockEnd(text []byte) int {
	end := lastLineEnd(bytes.TrimRight(text, "\r"))
	quotes := bytes.Count(text[:end], []byte{'"'})
	for at := end; at > 0; {
		if quotes%2 == 0 {
			return at
		}
		previous := lastLineEnd(bytes.TrimRight(text[:at], "\r\n"))
		quotes -= bytes.Count(text[previous:at], []byte{'"'})
		at = previous
	}
	return end
}

func lastLineEnd(text []byte) int {
	if len(text) > 2*blockBytes && bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') < 0 {
		return 0 // forward searches are vectorized, which tells on a huge line
	}
	return bytes.LastIndexAny(text, "\r\n") + 1
}

// unifyLineEnds turns each '\r' before a '\n' into a space, and every other
// into '\n'.
func unifyLineEnds(text []byte) {
	for {
		start := bytes.IndexByte(text, '\r')
		if start < 0 {
			return
		}
		end := start + 1
		for end < len(text) && text[end] == '\r' {
			end++
		}
		replacement := byte('\n')
		if end < len(text) && text[end] == '\n' {
			replacement = ' '
		}
		for i := start; i < end; i++ {
			text[i] = replacement
		}
		text = text[end:]
	}
}

// seekHeader moves the head to the first line that starts a header, passing
// over comments and a title, and reports whether there is one.
func (in *input) seekHeader(starts func(*cursor) bool) bool {
	c := in.head
	var titles []int
	for ; !c.done() && len(titles) <= maxTitleLines; c.nextLine() {
		content := c.more()
		if probe := c; starts(&probe) {
			in.head, in.skipped = c, titles
			return true
		}
		if content && !c.atDIMACSComment() {
			titles = append(titles, c.line)
		}
	}
	return false
}

// explain adds to a fault the guesses that may have led to it.
func (in *input) explain(err error, format Format, guessed bool) error {
	fault, ok := errors.AsType[*ParseError](err)
	if ok && len(in.skipped) > 0 && format == METIS {
		fault.Err = fmt.Errorf("%w (line %d is no header and was taken for a title)", fault.Err, in.skipped[0])
	}
	if ok && guessed {
		fault.Err = fmt.Errorf("%w (read as %s; --format or Options.Format chooses another)", fault.Err, format)
	}
	return err
}
