package datasets_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
)

func Example() {
	mine := datasets.Collection{Name: "shapes", Matrices: []datasets.Matrix{
		{Name: "grid", Graph: generate.Grid2D(8, 8)},
		{Name: "short path", Graph: generate.Path(10)},
		{Name: "path", Graph: generate.Path(100)},
		{Name: "long path", Graph: generate.Path(200)},
		{Name: "two rings", Graph: generate.Union(generate.Cycle(32), generate.Cycle(32))},
	}}
	corpus, err := datasets.Build(context.Background(), mine, datasets.Options{Size: 16, Orders: []order.Method{order.Natural}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(corpus.Name)
	fmt.Printf("%#v\n", corpus.Counts)
	// Output:
	// shapes corpus of 2 graphs
	// datasets.Counts{Ignored:0, Matrices:5, WrongSize:1, InTable2:0, Selected:4, Filtered:4, Disconnected:1, Duplicates:1}
}

// small builds in a moment.
var small = datasets.Options{Generated: true, Size: 32, Limit: 8}

func must[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func build(t *testing.T, options datasets.Options) *datasets.Corpus {
	t.Helper()
	return must(datasets.Build(t.Context(), must(datasets.Open(t.Context(), options))(t), options))(t)
}

// write puts a graph, or else text, in a file below the folder.
func write(t *testing.T, folder, name string, content any) {
	t.Helper()
	path := filepath.Join(folder, name)
	err := os.MkdirAll(filepath.Dir(path), 0o755)
	if g, ok := content.(*graph.Graph); ok {
		err = errors.Join(err, graphio.WriteFile(path, g))
	} else {
		err = errors.Join(err, os.WriteFile(path, fmt.Append(nil, content), 0o644))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestSamplesAreConnectedWithTheirFiedlerVectors(t *testing.T) {
	c := build(t, small)
	families, orders := map[string]bool{}, map[order.Method]bool{}
	for _, s := range c.Samples {
		families[s.Family], orders[s.Order] = true, true
		if s.Graph.NumVertices() != small.Size || !s.Graph.Connected() {
			t.Fatalf("%s is a %v, or disconnected", s.Name, s.Graph)
		}
		var energy float64
		for edge := range s.Graph.Edges() {
			energy += (s.Fiedler[edge.U] - s.Fiedler[edge.V]) * (s.Fiedler[edge.U] - s.Fiedler[edge.V])
		}
		if want := must(spectral.Eigh(s.Graph))(t).Value; math.Abs(energy-want) > 1e-9 {
			t.Errorf("%s: xᵀLx = %g, want λ₂ = %g", s.Name, energy, want)
		}
	}
	if len(families) != 8 || len(orders) != 4 || !strings.HasPrefix(c.Name, "generated") {
		t.Errorf("%s has the families %v and the orders %v", c.Name, families, orders)
	}
}

func TestTheSeedChangesTheCorpusAndThreadsDoNot(t *testing.T) {
	var reports []float64
	one, many, other := small, small, small
	one.Threads, many.Threads, other.Seed = 1, 8, 1
	many.Progress = func(done float64) { reports = append(reports, done) }
	if hash := build(t, one).Hash; hash != build(t, many).Hash || hash == build(t, other).Hash {
		t.Error("want one hash for any number of threads, and another for another seed")
	}
	if len(reports) < 8 || !slices.IsSorted(reports) || reports[len(reports)-1] != 1 {
		t.Errorf("progress %v", reports)
	}
}

func TestAUsersFolderIsListedByNameAndSubfolder(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "my meshes")
	for _, name := range []string{"a.graph", "a.mtx", "wings/left.mtx", "wings/old/right.mtx", ".trash/b.mtx"} {
		write(t, folder, name, generate.Path(3))
	}
	write(t, folder, "README.txt", "Two words")
	write(t, folder, "a.graph.part.2", "0\n1\n1\n")
	c := must(datasets.Open(t.Context(), datasets.Options{Folder: folder}))(t)
	var got []string
	for _, m := range c.Matrices {
		got = append(got, m.Name+" in "+m.Family)
	}
	want := []string{"a in a", "a.mtx in a.mtx", "wings/left in wings", "wings/old/right in wings"}
	if c.Name != "folder my meshes" || !slices.Equal(got, want) || !slices.Equal(c.Ignored, []string{"README.txt", "a.graph.part.2"}) {
		t.Errorf("%s lists %q and ignores %q", c.Name, got, c.Ignored)
	}
}

// likeJagmesh2 has the vertices, edges and extreme degrees of that matrix.
func likeJagmesh2(t *testing.T) *graph.Graph {
	var edges [][2]int
	for _, step := range []int{1, 2, 3} {
		for v := 0; v < 1009 && len(edges) < 2928; v++ {
			if step != 2 || v != 1000 {
				edges = append(edges, [2]int{v, (v + step) % 1009})
			}
		}
	}
	g, _ := must(graph.FromEdges(1009, edges))(t).Shuffle(1)
	return g
}

func TestADataFolderFollowsThePaperAndKeepsTable2Out(t *testing.T) {
	folder, held := t.TempDir(), generate.Mesh2D.Graph(640, 1)
	write(t, folder, "ssstats.csv", "1\ntoday\nHB,kept,513,513,9,1,1,0,0,1,1,mesh\n")
	write(t, folder, "table2/dwt_1005.mtx", held)
	write(t, folder, "suitesparse/kept.mtx", generate.Road.Graph(513, 1))
	write(t, folder, "suitesparse/small.mtx", generate.Road.Graph(512, 1))
	write(t, folder, "suitesparse/can_1054.mtx", generate.Banded.Graph(600, 1))
	write(t, folder, "suitesparse/renumbered.mtx", likeJagmesh2(t))
	write(t, folder, "suitesparse/copy.mtx", held)
	t.Setenv(datasets.FolderEnv, folder)

	c := build(t, datasets.Options{Size: 32})
	if slices.ContainsFunc(c.Samples, func(s datasets.Sample) bool { return s.Name != "kept" || s.Family != "HB" }) ||
		c.Counts.WrongSize != 1 || c.Counts.InTable2 != 2 || !strings.HasPrefix(c.Name, "SuiteSparse") {
		t.Errorf("%s: %v; samples %v", c.Name, c.Counts, c.Samples)
	}
	table := must(datasets.Table2(t.Context(), datasets.Options{}))(t)
	if len(table.Matrices) != 1 || table.Matrices[0].Graph.NumEdges() != held.NumEdges() || len(table.Missing) != 8 {
		t.Errorf("Table II has %v and misses %v", table.Matrices, table.Missing)
	}
}

func TestStandInsSayWhatTheyAre(t *testing.T) {
	t.Setenv(datasets.FolderEnv, "")
	table := must(datasets.Table2(t.Context(), datasets.Options{}))(t)
	if len(table.Matrices) != 9 || !strings.Contains(table.Name, "stand-in") {
		t.Fatalf("%s has %d matrices", table.Name, len(table.Matrices))
	}
	for _, m := range table.Matrices {
		if n := m.Graph.NumVertices(); n < 1000 || n > 1080 || !strings.Contains(m.Kind, "stand-in") {
			t.Errorf("%s, of the kind %q, is a %v", m.Name, m.Kind, m.Graph)
		}
	}
}

func TestBadInputIsNamed(t *testing.T) {
	useOwnCache(t)
	folder := t.TempDir()
	write(t, folder, "broken/bad.mtx", "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n")
	write(t, folder, "tiny/path.mtx", generate.Path(5))
	write(t, folder, "text/notes.pdf", "")
	write(t, folder, "unindexed/suitesparse/path.mtx", generate.Path(5))
	for want, options := range map[string]datasets.Options{
		"bad.mtx":          {Folder: filepath.Join(folder, "broken")},
		"1 too small":      {Folder: filepath.Join(folder, "tiny")},
		"no graph files":   {Folder: filepath.Join(folder, "text")},
		"ssstats.csv":      {Folder: filepath.Join(folder, "unindexed")},
		"no folder":        {Folder: filepath.Join(folder, "absent")},
		"graph size 1":     {Size: 1},
		"graph size 513":   {Size: 513},
		"limit of -1":      {Limit: -1},
		"both":             {Generated: true, Folder: folder},
		"unknown ordering": {Generated: true, Limit: 1, Orders: []order.Method{7}},
	} {
		if _, err := datasets.Load(t.Context(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error %v, want it to mention %q", err, want)
		}
	}
}
