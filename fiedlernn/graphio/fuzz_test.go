package graphio_test

import (
	"bytes"
	"errors"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

var fuzzedFormats = []graphio.Format{"", graphio.MatrixMarket, graphio.METIS, graphio.EdgeList, graphio.DIMACS, graphio.Graph6}

// FuzzRead checks that any text gives an error that names the file, or a valid
// graph that survives being written and read.
func FuzzRead(f *testing.F) {
	for i, c := range append(goodFiles, badFiles...) {
		f.Add(c.text, uint8(0), i%2 == 0)
	}
	f.Fuzz(func(t *testing.T, text string, format uint8, weights bool) {
		options := graphio.Options{Format: fuzzedFormats[int(format)%len(fuzzedFormats)], Weights: weights, Index: new(0)}
		file, err := readCase{name: "fuzzed", text: text, options: options}.read(t)
		if err != nil {
			if !strings.HasPrefix(err.Error(), "fuzzed:") {
				t.Fatalf("the error %q lacks the file's name", err)
			}
			return
		}
		g := file.Graph
		if _, err := graph.FromCSR(g.CSR()); err != nil || file.Names != nil && len(file.Names) != g.NumVertices() {
			t.Fatalf("read a %v with %d names: %v", g, len(file.Names), err)
		}
		var written bytes.Buffer
		if err := graphio.Write(&written, g, graphio.METIS); err != nil {
			t.Fatal(err)
		}
		if again, err := graphio.Read(t.Context(), &written, "again.graph", none); err != nil || !same(again.Graph, g) {
			t.Fatalf("the graph did not come back: %v", err)
		}
	})
}

// FuzzNumber holds the word-at-a-time number parser to strconv, bit for bit.
func FuzzNumber(f *testing.F) {
	for _, seed := range []string{"1", "+.5", "5.", "12345678", "123456789.12345678", "9007199254740993", "1e22", "1e23", "1.5E-7", "0.000000000000000000001", "1e", ".", "-0.00e5", "0.00000000001", "1e-400", "0.", "1.2.3", "1e5e5", "1e+-5", "-.5e-05", "1.00000000000000000000000000000e1", "0.0000000000000000000000000000000000"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, number string) {
		if strings.Trim(number, "0123456789.+-eE") != "" || strings.ContainsFunc(number, func(r rune) bool { return r <= ' ' || r == 'd' || r == 'D' }) {
			t.Skip()
		}
		want, invalid := strconv.ParseFloat(number, 64)
		file, err := readCase{text: general + "2 2 1\n2 1 " + number + "\n", options: weighted}.read(t)
		if (err != nil) != (invalid != nil) && math.Abs(want) < 1e300 || err == nil && file.Graph.EdgeWeight(0, 1) != math.Abs(want) {
			t.Fatalf("%q gave the error %v, or another weight than %g", number, err, want)
		}
		file, err = readCase{text: general + "2 2 1\n2 1 " + number + "\n"}.read(t)
		if (err != nil) != errors.Is(invalid, strconv.ErrSyntax) || err == nil && (file.Graph.NumEdges() == 0) != (want == 0) {
			t.Fatalf("%q gave the error %v, or the wrong pattern", number, err)
		}
	})
}

func FuzzReadLabels(f *testing.F) {
	for _, c := range labelFiles {
		f.Add(c.text, c.names != nil)
	}
	f.Fuzz(func(t *testing.T, text string, named bool) {
		var names []string
		if named {
			names = threeNames
		}
		labels, err := graphio.ReadLabelsFrom(t.Context(), strings.NewReader(text), "fuzzed", 3, names)
		if err == nil && (len(labels) != 3 || min(labels[0], labels[1], labels[2]) < 0 || max(labels[0], labels[1], labels[2]) > 2) {
			t.Fatalf("read the labels %v for three vertices", labels)
		}
	})
}
