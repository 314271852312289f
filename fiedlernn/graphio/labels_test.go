package graphio_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

var threeNames = []string{"ann", "bob b", "7"}

var labelFiles = []struct {
	text  string
	names []string
	want  string // the labels, or the start of the error
}{
	{"0\n1\n2\n", nil, "[0 1 2]"},
	{"My parts\npart\n 0 \n\n# note\n1.000e+00\n\"2\"", nil, "[0 1 2]"},
	{"0;;\n1;;\n2;;\n", nil, "[0 1 2]"},
	{"2 0\n0 1\n1 1\n", nil, "[1 1 0]"},
	{"vertex,part\n3,0\n1,1\n2,1\n", nil, "[1 1 0]"},
	{"0\n1\n0\n", threeNames, "[0 1 0]"},
	{"Parts in 2024\nname;part\n7;2\nann;0\nbob b;1\n", threeNames, "[0 1 2]"},
	{"part,vertex,note\n2,7,x\n0,ann,y\n1,bob b,z\n", threeNames, "[0 1 2]"},
	{",part\n0,1\n1,0\n2,1\n", nil, "[1 0 1]"},
	{"0\n1\n", nil, "parts:2: wrong number of labels: expected 3, found 2"},
	{"x\n0\n1\n", nil, "parts:1: wrong number of labels below this title"},
	{"0\n-1\n1\n", nil, `parts:2: the label is "-1"`},
	{"0\n1\n3\n", nil, `parts:3: the label is "3"`},
	{"0\n0.5\n1\n", nil, `parts:2: the label is "0.5"`},
	{"0 0\n1 0\n3 1\n", nil, "parts:3: the graph has no vertex 3"},
	{"ann\t0\ncy\t1\n7\t1\n", threeNames, `parts:2: the graph has no vertex "cy"`},
	{"ann\t0\n7\t1\n7\t1\n", threeNames, "parts:3: the vertex already has a label, on line 2"},
}

func TestReadLabels(t *testing.T) {
	for _, c := range labelFiles {
		for saving, save := range savings {
			labels, err := graphio.ReadLabelsFrom(t.Context(), strings.NewReader(save(c.text)), "parts", 3, c.names)
			got := fmt.Sprint(labels)
			if err != nil {
				got = err.Error()
			}
			if !strings.HasPrefix(got, c.want) {
				t.Errorf("%q, %s: got %s, want %s", c.text, saving, got, c.want)
			}
		}
	}
}

func TestAwkwardNamesComeBack(t *testing.T) {
	names := []string{"#tag", "a, b", "tab\there", `say "hi"`, "two\nlines", "=1+1", "-5", "'q'", "a;b", "Zoë 12", "1 # 2"}
	labels := make([]int, len(names))
	for v := range labels {
		labels[v] = v * 7 % len(names)
	}
	for _, name := range []string{"parts", "parts.csv", "parts.csv.gz"} {
		path := filepath.Join(t.TempDir(), name)
		if err := graphio.WriteLabels(path, labels, names); err != nil {
			t.Fatal(err)
		}
		if got, err := graphio.ReadLabels(path, len(names), names); !slices.Equal(got, labels) {
			t.Errorf("%s: got %v and the error %v, want %v", name, got, err, labels)
		}
	}
}

func TestCSVKeepsNamesAsText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "vector.csv")
	if err := graphio.WriteVector(path, []float64{0.1, -2, 1e-300}, []string{"=cmd()", "-5", "a,b"}); err != nil {
		t.Fatal(err)
	}
	if got, want := string(must(os.ReadFile(path))), "\"'=cmd()\",0.1\n-5,-2\n\"a,b\",1e-300\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
