package graphio_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

const (
	pattern = "%%MatrixMarket matrix coordinate pattern symmetric\n"
	general = "%%MatrixMarket matrix coordinate real general\n"
)

// describe spells a file's graph out: its order, its edges with any names and
// weights, and any vertex weights.
func describe(file *graphio.File) string {
	g := file.Graph
	name := strconv.Itoa
	if file.Names != nil {
		name = func(v int) string { return file.Names[v] }
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%d:", g.NumVertices())
	for edge := range g.Edges() {
		fmt.Fprintf(&text, " %s-%s", name(edge.U), name(edge.V))
		if g.HasEdgeWeights() {
			fmt.Fprintf(&text, "=%g", edge.Weight)
		}
	}
	if g.HasVertexWeights() {
		fmt.Fprint(&text, " ", g.CSR().VertexWeights)
	}
	return text.String()
}

type readCase struct {
	name, text, want string
	options          graphio.Options
}

var (
	none       = graphio.Options{}
	weighted   = graphio.Options{Weights: true}
	unweighted = graphio.Options{Unweighted: true}
)

// A case's name is also its file's, so only those with an extension give the
// format away.
var goodFiles = []readCase{
	{"lax matrix", "%%MatrixMarket MATRIX Coordinate Pattern Symmetric\n\n 3 3 2\n\n2 1\n3 2\n\n", "3: 0-1 1-2", none},
	{"one percent sign", pattern[1:] + "2 2 1\n2 1", "2: 0-1", none},
	{"title above banner", "My matrix\n" + pattern + "2 2 1\n2 1 % note\n", "2: 0-1", none},
	{"matrix gives its pattern", general + "3 3 4\n1 2 -2.5\n2 1 1\n3 1 0.0e5\n3 3 7\n", "3: 0-1", none},
	{"matrix with weights", general + "3 3 3\n1 2 -2.5\n2 1 1\n3 2 1.5D+01\n", "3: 0-1=2.5 1-2=15", weighted},
	{"repeats add with signs", general + "2 2 2\n1 2 3\n1 2 -1\n", "2: 0-1=2", weighted},
	{"repeats cancel", general + "3 3 3\n1 2 0.25\n2 3 1\n1 2 -0.25\n", "3: 1-2", none},
	{"pattern of non-finite values", general + "3 3 2\n1 2 nan\n2 3 -Inf\n", "3: 0-1 1-2", none},
	{"complex", "%%MatrixMarket matrix coordinate complex hermitian\n3 3 2\n2 1 3 -4\n3 1 0 0\n", "3: 0-1=5", weighted},
	{"array", "%%MatrixMarket matrix array integer general\n3 3\n1\n0\n0\n2\n1\n0\n0\n-3\n1\n", "3: 0-1=2 1-2=3", weighted},
	{"symmetric array", "%%MatrixMarket matrix array real symmetric\n3 3\n1\n0\n2\n1\n3\n1\n", "3: 0-2=2 1-2=3", weighted},
	{"skew array", "%%MatrixMarket matrix array real skew-symmetric\n3 3\n1\n0\n3\n", "3: 0-1=1 1-2=3", weighted},
	{"empty matrix", pattern + "0 0 0\n", "0:", none},

	{"isolated vertices", "4 1\n2\n1\n\n\n", "4: 0-1", none},
	{"isolated vertex first", "3 1\n\n3\n2\n\n\n", "3: 1-2", none},
	{"comments between vertices", "% a\n2 1\n% b\n2\n# c\n1\n% d", "2: 0-1", none},
	{"double-spaced", "3 2\n\n2\n\n3 1\n\n2\n", "3: 0-1 1-2", none},
	{"title above header.graph", "2024 mesh of a wing\n2 1\n2\n1\n", "2: 0-1", none},
	{"cycle", "4 4\n2 4\n1 3\n2 4\n1 3\n", "4: 0-1 0-3 1-2 2-3", none},
	{"edge weights", "3 2 1\n2 5\n3 0.5\t1 5\n2 0.5\n", "3: 0-1=5 1-2=0.5", none},
	{"edge weights ignored", "2 1 011\n4 2 5\n6 1 5\n", "2: 0-1 [4 6]", unweighted},
	{"sizes and two weights", "2 1 111 2\n9 1 2 2 7\n\n9 3 4 1 7\n", "2: 0-1=7 [1 2 3 4]", none},
	{"no vertices.graph", "0 0\n", "0:", none},

	{"directed", "0 1\n1 0\n1 2\n2 2\n2 3", "4: 0-1 1-2 2-3", none},
	{"repeats add up", "1 2 1\n1 2 2\n2 1 2.5\n2 3 0\n", "3: 1-2=3", none},
	{"sparse ids", "2000000000 7\n7 30\n", "3: 7-30 7-2000000000", none},
	{"sparse ids and words", "2000000000 x\nx 30\n30 2000000000\n", "3: 30-2000000000 30-x 2000000000-x", none},
	{"64-bit ids", "9007199254740993 9007199254740992\n9007199254740992 5\n", "3: 5-9007199254740992 9007199254740993-9007199254740992", none},
	{"leading zeros", "007,7\n7,-7\n", "3: 7-007 7--7", none},
	{"SNAP", "# Directed graph\n# FromNodeId\tToNodeId\n1\t17\n17\t2\n", "3: 1-17 2-17", none},
	{"SNAP with times", "# src dst time\n1 2 1400000000\n", "2: 1-2", none},
	{"KONECT", "% sym weighted\n% 2 3 3\n1 2 4 1400000000\n2 3 5 1400000001\n", "3: 1-2=4 2-3=5", none},
	{"KONECT bipartite", "% bip unweighted\n1 1\n2 1\n", "3: left:1-right:1 right:1-left:2", none},
	{"NetworkX", "a b {'color': 'red', 'weight': 2}\nb c {}\nc d {'weight': np.float64(3.0)}\n", "4: a-b=2 b-c=1 c-d=3", none},
	{"NetworkX bare", "0 1 {}\n1 2 {}\n", "3: 0-1 1-2", none},
	{"names", "a b\nb c\n", "3: a-b b-c", none},
	{"one edge", "ann,bob\n", "2: ann-bob", none},
	{"header", "Source,Target\nann,bob\ncy,di\n", "4: ann-bob cy-di", none},
	{"columns by name", "Weight,Type,To,From\n2,x,b,a\n", "2: a-b=2", none},
	{"unknown header above numbers", "Quelle;Ziel;Gewicht\na;b;1,5\nb;c;1,250\n", "3: a-b=1.5 b-c=1.25", none},
	{"unknown header above ids", "left right\n1 2\n", "2: 1-2", none},
	{"paired header", "gene1\tgene2\nTP53\tMDM2\n", "2: TP53-MDM2", none},
	{"paired names", "node1,node2\nnode2,node3\n", "3: node1-node2 node2-node3", none},
	{"no weight column", "from,to,year\n1,2,1999\n", "2: 1-2", none},
	{"row numbers", "\"\",\"u\",\"v\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n", "3: a-b b-c", none},
	{"bare pandas table", ",0,1\n0,5,6\n1,6,7\n", "3: 5-6 6-7", none},
	{"title and empty rows", "sep=;\nFriends, 2024;;\n;;\nsource;target;weight\na;b;2\n;;\nb;c;3\n", "3: a-b=2 b-c=3", none},
	{"title above numbers", "Edges of the club\n1 2\n2 3\n", "3: 1-2 2-3", none},
	{"quotes", "from,to,note\n\"Doe, J\", \"the \"\"K\"\"\",\"two\nlines\"\n\"#x\",'Doe',\n", `4: Doe, J-the "K" #x-Doe`, none},
	{"names with spaces and commas", "Doe, J\tNew York\nNew York\tRoe, R\n", "3: Doe, J-New York New York-Roe, R", none},
	{"joined files", "source,target\n1,2\nsource,target\n2,3\n", "3: 1-2 2-3", none},
	{"padded", " 1 , 2 \n 2 , 3 # note\n", "3: 1-2 2-3", none},
	{"decimal commas", "a b 0,5\nb c 2,25\n", "3: a-b=0.5 b-c=2.25", none},
	{"header by option", "left,right\na,b\n", "2: a-b", graphio.Options{Header: new(true)}},
	{"no header by option", "from,to\na,b\n", "4: from-to a-b", graphio.Options{Header: new(false)}},
	{"columns by option", "n,a,b,flow\n1,x,y,3\n", "2: y-x=3", graphio.Options{Columns: []string{"B", "2", "flow"}}},
	{"weight column ignored", "1 2 -1\n", "2: 1-2", unweighted},
	{"format by option.graph", "3 1\n1 2\n", "3: 1-2 1-3", graphio.Options{Format: graphio.EdgeList}},

	{"DIMACS", "c note\np edge 4 2\ne 1 2\nc note\ne 2 3\n", "4: 0-1 1-2", none},
	{"DIMACS both ways", "p col 2 1\nn 2 5\ne 1 2\ne 2 1\n", "2: 0-1 [1 5]", none},
	{"DIMACS paths", "p sp 2 2\na 1 2 7\na 2 1 9\n", "2: 0-1=9", none},
	{"DIMACS flow", "p max 2 1\nn 1 s\nn 2 t\na 1 2 7\n", "2: 0-1=7", none},
	{"PACE", "p tw 3 1\n1 3\n", "3: 0-2", none},

	{"graph6", ">>graph6<<DQc\n", "5: 0-2 0-4 1-3 3-4", none},
	{"graph6 by index", "Two graphs\nA_\n\nBw\n", "3: 0-1 0-2 1-2", graphio.Options{Index: new(1)}},
}

// savings are ways to save a text that must not change its graph.
var savings = map[string]func(string) string{
	"plain": func(text string) string { return text },
	"CRLF":  func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	"CR":    func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
	"BOM":   func(text string) string { return "\ufeff" + text },
	"UTF-16": func(text string) string {
		encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	},
	"gzip": zip,
}

func zip(text string) string {
	var zipped bytes.Buffer
	w, _ := gzip.NewWriterLevel(&zipped, gzip.BestSpeed)
	fmt.Fprint(w, text)
	w.Close()
	return zipped.String()
}

func (c readCase) read(t *testing.T) (*graphio.File, error) {
	return graphio.Read(t.Context(), strings.NewReader(c.text), c.name, c.options)
}

// A pipe cannot be read twice, has no size, and may give a byte at a time.
func TestGoodFilesThroughAPipe(t *testing.T) {
	for _, c := range goodFiles {
		file, err := graphio.Read(t.Context(), iotest.OneByteReader(strings.NewReader(c.text)), c.name, c.options)
		if err != nil {
			t.Error(err)
		} else if got := describe(file); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestGoodFiles(t *testing.T) {
	for _, c := range goodFiles {
		for saving, save := range savings {
			saved := c
			saved.text = save(c.text)
			file, err := saved.read(t)
			if err != nil {
				t.Errorf("%s: %v", saving, err)
			} else if got := describe(file); got != c.want {
				t.Errorf("%s, %s: got %s, want %s", c.name, saving, got, c.want)
			}
		}
	}
}

// The want of a bad file is a pattern for its error, from the line number on.
var badFiles = []readCase{
	{"empty", " \n", "1: the file is empty", none},
	{"only comments", "# a\n", "1: .*only comments", none},
	{"binary", "PK\x03\x04\x00", "1: a NUL byte", none},

	{"truncated", pattern + "3 3 2\n2 1\n", "2: .*expected 2, found 1", none},
	{"too many entries", pattern + "3 3 1\n2 1\n3 1\n", "2: .*expected 1, found 2", none},
	{"rectangular", general + "%\n2 3 0\n", `3: the matrix is rectangular \(2 x 3\)`, none},
	{"no banner.mtx", "3 3 1\n2 1\n", "1: the banner is missing", none},
	{"no size", pattern, "1: the size line is missing", none},
	{"unknown field", "%%MatrixMarket matrix coordinate text general\n", `1: the field "text"`, none},
	{"index 0", pattern + "3 3 1\n0 1\n", "3: vertex 0 is outside 1 to 3", none},
	{"huge index", pattern + "3 3 1\n18446744073709551617 1\n", "3: .*more than the limit", none},
	{"no value", general + "2 2 1\n2 1\n", "3: the value is missing", none},
	{"bad value", general + "2 2 1\n2 1 1,5\n", `3: the value is "1,5"`, none},
	{"NaN as weight", general + "2 2 1\n2 1 NaN\n", "3: .*not finite", weighted},
	{"semicolons in a matrix", pattern + "2 2 1\n2;1\n", `3: .*"2;1"`, none},
	{"unbacked vertices", pattern + "1000000000 1000000000 1\n2 1\n", "2: .*would have no entry", none},
	{"unbacked entries", general + "1000000000 1000000000 1000000000\n2 1 1\n", "2: .*expected 1000000000, found 1", none},
	{"unbacked array", "%%MatrixMarket matrix array real general\n30000 30000\n1\n", "2: .*expected 900000000, found 1", none},

	{"lying header.graph", "3 3000000000\n2\n1 3\n2\n", "1: the number of edges .* more than the limit", none},
	{"lying header", "3 3000000000\n2\n1 3\n2\n", "1: the number of edges .* more than the limit", none},
	{"unbacked edges.graph", "3 1000000000\n2\n1 3\n2\n", "1: .*edges: expected 1000000000, found 2", none},
	{"unbacked lines.graph", "1000000000 1 010 4000\n", "1: .*lines: expected 1000000000, found 0", none},
	{"one-directional", "3 2\n% note\n2\n3\n\n", "3: edge 1–2 is listed at its first end only", none},
	{"fault after blank lines", "3 2\n\n2\n\n% note\n1 3\n\n2 3\n", "8: edge 3–3 is a loop", none},
	{"unequal weights", "2 1 1\n2 5\n1 6\n", "2: edge 1–2 weighs 5 at one end and 6", none},
	{"negative weight", "2 1 1\n2 -5\n1 -5\n", "2: the edge weight -5 is negative", none},
	{"negative vertex weight.graph", "2 1 10\n1 2\n-1 1\n", `3: a vertex weight is "-1"`, none},
	{"missing weight.graph", "2 1 1\n2 5\n1\n", "3: an edge weight is missing", none},
	{"neighbor out of range", "2 1\n2\n3\n", "3: vertex 3 is outside 1 to 2", none},
	{"too many lines.graph", "2 1\n2\n1\n1\n", "4: .*expected 2, found 3", none},
	{"unclear blank lines.graph", "3 1\n\n2\n\n1\n", "1: .*cannot tell which of the 2 blank lines", none},
	{"bad code.graph", "2 1 2\n2\n1\n", "1: the format code is 2", none},

	{"one column", "1 2\n2 3\n3 4\n4 5\n5\n", "5: wrong number of columns: expected 2, found 1", none},
	{"stray column", "a,b,weight\nx,y,1,5\ny,z,2\n", "2: wrong number of columns: expected 3, found 4", none},
	{"short header", "from to\n1 5 6\n2 6 7\n", "2: wrong number of columns", none},
	{"infinite weight", "1 2 1\n2 3 inf\n", "2: .*not finite", none},
	{"weight out of range", "1 2 1e999\n", "1: .*not finite", none},
	{"NaN first", "a b nan\nc d 1\n", "1: .*not finite", none},
	{"negative", "a,b,1\nb,c,-2\n", "2: the edge weight -2 is negative", none},
	{"word for a weight", "a,b,NA\nb,c,1\n", `1: the edge weight is "NA"`, none},
	{"empty weight", "from,to,weight\na,b,\n", "2: the edge weight is missing", none},
	{"thousands", "a\tb\t1,234\n", "1: .*decimals or thousands", none},
	{"empty name", "a,b\n,b\n", "2: a vertex name is empty", none},
	{"open quote", "a,b\nb,\"c\n", "2: a quote is never closed", none},
	{"header or edge", "left,right\na,b\nb,c\n", "1: cannot tell whether .*--header", none},
	{"title or edge", "Figure 3\n1 2\n2 3\n", "1: cannot tell whether", none},
	{"counts or edge.edges", "4 5\n0 1\n1 2\n2 3\n3 0\n0 2\n", "1: cannot tell whether", none},
	{"comment or edge", "from,to\na,b\n#go,b\n", "3: .*a comment or an edge", none},
	{"unclear columns", "Meetings,Person,Friend\n3,ann,bob\n", "1: cannot tell which columns", none},
	{"header alone", "source,target\n", "1: the file holds no edge", none},
	{"no such column", "a,b\n1,2\n", `1: there is no column "c"`, graphio.Options{Columns: []string{"a", "c"}}},

	{"truncated DIMACS", "p edge 3 2\ne 1 2\n", "1: .*expected 2, found 1", none},
	{"DIMACS vertex", "p edge 3 1\ne 1 4\n", "2: vertex 4 is outside", none},
	{"DIMACS line", "p edge 3 1\nq 1 2\n", `2: a line starts with "q"`, none},
	{"unbacked DIMACS", "p edge 1000000000 0\n", "1: .*would have no entry", none},

	{"short graph6", "A_\nA_\nD?\n", "3: wrong length .* expected 3 characters, found 2", none},
	{"bad character.g6", "A_\nB1\n", `2: "B1" is not graph6`, none},
	{"sparse6", ":Fa@x^\n", "1: sparse6", none},
}

func TestBadFiles(t *testing.T) {
	for _, c := range badFiles {
		for saving, save := range savings {
			saved := c
			saved.text = save(c.text)
			_, err := saved.read(t)
			fault, ok := errors.AsType[*graphio.ParseError](err)
			if !ok || !regexp.MustCompile("^"+c.name+":"+c.want).MatchString(fault.Error()) {
				t.Errorf("%s, %s: got the error %v, want %s", c.name, saving, err, c.want)
			}
		}
	}
}

func TestFaultsWithoutALine(t *testing.T) {
	for _, c := range []readCase{
		{"many", "A_\nBw\n", "holds 2 graphs: pick one with --index", none},
		{"index", "A_\nBw\n", "no graph has the index 2", graphio.Options{Index: new(2)}},
		{"format", "1 2\n", `unknown format "pajek"`, graphio.Options{Format: "pajek"}},
		{"club.gml", "graph [\n", ".gml files are not supported", none},
		{"floats", "1,2.0\n2,3.0\n", `"2" and "2.0" are the same number`, none},
	} {
		if _, err := c.read(t); err == nil || !strings.HasPrefix(err.Error(), c.name+": ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got the error %v, want %s", c.name, err, c.want)
		}
	}
}

func TestUnsupportedIsNotMalformed(t *testing.T) {
	for text, want := range map[string]bool{general + "2 3 0\n": true, "p cnf 3 1\n": true, general + "2 2 1\n": false} {
		if _, err := (readCase{text: text}).read(t); err == nil || errors.Is(err, errors.ErrUnsupported) != want {
			t.Errorf("%q: got the error %v, want unsupported to be %v", text, err, want)
		}
	}
}

func TestReport(t *testing.T) {
	for _, c := range []readCase{
		{"directed", "0 1\n1 0\n1 2\n2 2\n2 3", "edge weights: none in the file; repeats merged: 1; loops dropped: 1", none},
		{"table", "Title\nfrom,to,Weight\na,b,0\n", `edge weights: from the column "Weight"; zeros dropped: 1; title or header lines skipped: 1 2`, none},
		{"matrix", general + "2 2 3\n1 1 1\n1 2 0\n2 1 5\n", "edge weights: none, the matrix's pattern is used; loops dropped: 1; zeros dropped: 1", none},
		{"weighted matrix", general + "2 2 2\n1 2 1\n2 1 5\n", "edge weights: max(|aij|, |aji|); repeats merged: 1", weighted},
		{"accents", "Zo\u00eb,b\nb,zoe\u0308\n", `edge weights: none in the file; warning: "Zo\u00eb" and "zoe\u0308" look alike, but are two vertices`, none},
		{"totals", "1 2\n3 4\n5 6\n7 8\n9 1\nTotal 5\n", `edge weights: none in the file; warning: the vertex "Total" is a word among numbers`, none},
		{"ignored", "2 1 1\n2 5\n1 5\n", "edge weights: ignored", unweighted},
	} {
		file, err := c.read(t)
		if err != nil {
			t.Fatal(err)
		}
		if got := file.Report.String(); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestAnAccentCountsHoweverItIsEncoded(t *testing.T) {
	text := "source,target\nann,zoe\u0308\nzo\u00eb,bob\nbob,7\n"
	file, err := graphio.Read(t.Context(), strings.NewReader(text), "names.csv", graphio.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"7", "ann", "zoe\u0308", "bob"}; !slices.Equal(file.Names, want) || !file.Graph.Connected() || file.Report.Warning != "" {
		t.Errorf("got the names %+q and the report %q, want a path through %+q", file.Names, file.Report, want)
	}
}
