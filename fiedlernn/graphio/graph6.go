package graphio

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/bits"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// In graph6, nauty's format, a line is a graph: its order, then the upper
// triangle of its adjacency matrix by columns, six bits to a character.
const (
	graph6Prefix = ">>graph6<<"
	graph6Zero   = '?'
	graph6Long   = '~' // announces an order of three characters, or twice, of six
	// maxGraph6Vertices is the most whose line is within MaxRowBytes.
	maxGraph6Vertices = 40_000
)

// ParseGraph6 decodes one line of graph6.
func ParseGraph6(line string) (*graph.Graph, error) {
	n, triangle, err := splitGraph6([]byte(line))
	if err != nil {
		return nil, err
	}
	return decodeGraph6(n, triangle)
}

// FormatGraph6 encodes the pattern of g as one line of graph6, without the
// line end. Its length grows with the square of the number of vertices, of
// which there may be 40,000.
func FormatGraph6(g *graph.Graph) (string, error) {
	n := g.NumVertices()
	if n > maxGraph6Vertices {
		return "", unsupported("%d vertices are more than the limit of %d for graph6", n, maxGraph6Vertices)
	}
	line := []byte{byte(n)}
	if n >= graph6Long-graph6Zero {
		line = []byte{graph6Long - graph6Zero, byte(n >> 12), byte(n >> 6 & 63), byte(n & 63)}
	}
	start := len(line)
	line = append(line, make([]byte, triangleLength(n))...)
	for edge := range g.Edges() {
		bit := edge.V*(edge.V-1)/2 + edge.U
		line[start+bit/6] |= 32 >> (bit % 6)
	}
	for i := range line {
		line[i] += graph6Zero
	}
	return string(line), nil
}

func triangleLength(n int) int { return (n*(n-1)/2 + 5) / 6 }

// splitGraph6 checks a line and returns its order and its triangle.
func splitGraph6(line []byte) (n int, triangle []byte, err error) {
	line = bytes.TrimPrefix(bytes.TrimSpace(line), []byte(graph6Prefix))
	if len(line) == 0 {
		return 0, nil, errors.New("the graph6 line is empty")
	}
	if line[0] == ':' || line[0] == '&' || bytes.HasPrefix(line, []byte(">>")) {
		return 0, nil, unsupported("sparse6 and digraph6 are not supported: nauty's copyg and underlyingg convert them to graph6")
	}
	for i, char := range line {
		if char < graph6Zero || char > graph6Long {
			return 0, nil, fmt.Errorf("%s is not graph6, which has no %s", quote(line), quote(line[i:i+1]))
		}
	}
	order, triangle := line[:1], line[1:]
	if line[0] == graph6Long && len(line) >= 4 {
		order, triangle = line[1:4], line[4:]
	}
	for _, char := range order {
		n = n<<6 | int(char-graph6Zero)
	}
	if n > maxGraph6Vertices {
		return 0, nil, fmt.Errorf("the graph6 line has more vertices than the limit of %d", maxGraph6Vertices)
	}
	if len(triangle) != triangleLength(n) {
		return 0, nil, fmt.Errorf("wrong length for a graph6 line of %d vertices: expected %d characters, found %d",
			n, len(line)-len(triangle)+triangleLength(n), len(line))
	}
	return n, triangle, nil
}

func decodeGraph6(n int, triangle []byte) (*graph.Graph, error) {
	edges := 0
	for _, char := range triangle {
		edges += bits.OnesCount8(char - graph6Zero)
	}
	arcs := arcList{graph.Arcs{From: make([]int32, 0, edges), To: make([]int32, 0, edges)}}
	column, columnStart := 1, 0
	for i, char := range triangle {
		for set := char - graph6Zero; set != 0; {
			highest := bits.Len8(set) - 1
			set &^= 1 << highest
			bit := 6*i + 5 - highest
			for ; bit >= columnStart+column; column++ {
				columnStart += column
			}
			if column < n { // else the bit is padding
				arcs.add(int32(bit-columnStart), int32(column))
			}
		}
	}
	g, _, err := graph.FromArcs(n, arcs.Arcs)
	return g, err
}

// graph6Line is a checked line, whose graph is nil until someone needs it.
type graph6Line struct {
	n        int
	triangle []byte
	graph    *graph.Graph
}

func startsLongGraph6(line []byte) bool {
	return bytes.HasPrefix(bytes.TrimPrefix(line, []byte(graph6Prefix)), []byte{graph6Long})
}

// startsGraph6 tells a graph, even a damaged one, from a title.
func startsGraph6(c *cursor) bool { return c.more() && len(c.word()) > 0 && !c.more() }

func readGraph6(in *input, options Options) (*File, error) {
	in.seekHeader(startsGraph6)
	in.lineLimit = MaxRowBytes
	file, wanted := &File{Report: Report{Weights: weightsNone}}, 0
	if options.Index != nil {
		wanted = *options.Index
	}
	parse := func(c *cursor, lines *[]graph6Line) { *lines = parseGraph6Block(c, (*lines)[:0], options.Visit != nil) }
	err := parseBlocks(in, parse, func(_ *cursor, lines *[]graph6Line) (err error) {
		if i := wanted - file.Count; i >= 0 && i < len(*lines) {
			file.Graph, err = decodeGraph6((*lines)[i].n, (*lines)[i].triangle)
		}
		file.Count += len(*lines)
		for i := 0; i < len(*lines) && options.Visit != nil; i++ {
			options.Visit((*lines)[i].graph)
		}
		return err
	})
	if err == nil && file.Count == 0 {
		err = errorAt(1, "the file holds no graph")
	}
	return file, err
}

func parseGraph6Block(c *cursor, lines []graph6Line, decode bool) []graph6Line {
	for ; c.seekContent(); c.endLine("the graph") {
		word := c.word()
		if string(word) == graph6Prefix {
			continue
		}
		n, triangle, err := splitGraph6(word)
		line := graph6Line{n: n, triangle: triangle}
		if err == nil && decode {
			line.graph, err = decodeGraph6(n, triangle)
		}
		if err != nil {
			c.fail("%w", err)
		}
		lines = append(lines, line)
	}
	return lines
}

// looksLikeGraph6 reports whether most of the first lines belong to nauty's
// formats.
func looksLikeGraph6(c cursor) bool {
	var lines, valid int
	for ; lines < sampleRows && c.seekContent(); c.nextLine() {
		lines++
		word := c.word()
		if _, _, err := splitGraph6(word); !c.more() && (err == nil || errors.Is(err, errors.ErrUnsupported)) {
			valid++
		}
	}
	return valid > 0 && 2*valid >= lines
}

func writeGraph6(w io.Writer, g *graph.Graph) error {
	if g.HasEdgeWeights() || g.HasVertexWeights() {
		return unsupported("graph6 cannot hold weights: write METIS, or the graph's Pattern")
	}
	line, err := FormatGraph6(g)
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, line+"\n")
	return err
}
