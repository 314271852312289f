package graphio

import (
	"errors"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
)

// WriteFile writes g in the format that path's extension names: .mtx, .graph,
// .metis or .g6, gzipped if .gz follows. A failure leaves path as it was.
func WriteFile(path string, g *graph.Graph) error {
	return writeFile(path, func(w io.Writer) error { return Write(w, g, Format(extension(path))) })
}

// Write writes g as [MatrixMarket], [METIS] or [Graph6]. It fails if the format
// cannot hold g's weights. A matrix's weights come back with [Options.Weights].
func Write(w io.Writer, g *graph.Graph, format Format) error {
	if g == nil {
		return errors.New("the graph is nil")
	}
	switch formatNamed(string(format)) {
	case MatrixMarket:
		return writeMatrixMarket(w, g)
	case METIS:
		return writeMETIS(w, g)
	case Graph6:
		return writeGraph6(w, g)
	default:
		return unsupported("cannot write the format %q: choose mtx, metis or graph6", string(format))
	}
}

// writeFile writes a file atomically, through gzip if its name asks for it.
func writeFile(path string, fill func(io.Writer) error) error {
	return atomicfile.Write(path, func(w io.Writer) error {
		if !strings.HasSuffix(strings.ToLower(path), ".gz") {
			return fill(w)
		}
		zipped := gzip.NewWriter(w)
		if err := fill(zipped); err != nil {
			return err
		}
		return zipped.Close()
	})
}

// lineWriter writes lines of fields that are one space apart. It keeps its
// first error for flush.
type lineWriter struct {
	w      io.Writer
	buffer []byte
	inLine bool
	err    error
}

func (l *lineWriter) startField() {
	if l.inLine {
		l.buffer = append(l.buffer, ' ')
	}
	l.inLine = true
}

func (l *lineWriter) text(field string) {
	l.startField()
	l.buffer = append(l.buffer, field...)
}

func (l *lineWriter) integers(fields ...int) {
	for _, field := range fields {
		l.startField()
		l.buffer = appendInteger(l.buffer, field)
	}
}

// appendInteger spares most labels the call to strconv and its copy.
func appendInteger(text []byte, x int) []byte {
	switch {
	case uint(x) < 10:
		return append(text, '0'+byte(x))
	case uint(x) < 100:
		return append(text, '0'+byte(x)/10, '0'+byte(x)%10)
	}
	return strconv.AppendInt(text, int64(x), 10)
}

// number writes the fewest digits that read back as x, and whole numbers
// without an exponent, which METIS could not read.
func (l *lineWriter) number(x float64) {
	l.startField()
	if x == math.Trunc(x) && math.Abs(x) <= 1<<53 {
		l.buffer = strconv.AppendInt(l.buffer, int64(x), 10)
	} else {
		l.buffer = strconv.AppendFloat(l.buffer, x, 'g', -1, 64)
	}
}

func (l *lineWriter) endLine() {
	l.buffer, l.inLine = append(l.buffer, '\n'), false
	if len(l.buffer) >= 32<<10 {
		l.err = l.flush()
	}
}

func (l *lineWriter) flush() error {
	if l.err == nil {
		_, l.err = l.w.Write(l.buffer)
	}
	l.buffer = l.buffer[:0]
	return l.err
}
