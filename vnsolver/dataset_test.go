package vnsolver

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

func writeSet(t *testing.T, hamiltonian, others string) (folder string) {
	folder = t.TempDir()
	for name, text := range map[string]string{"small_hamiltonian.g6": hamiltonian, "small_non_hamiltonian.g6": others} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestLoadLabelsByFileName(t *testing.T) {
	d := must(Load(writeSet(t, "Bw\nC~\n", "IheA@GUAo\n"), Small))
	if len(d.Examples) != 3 {
		t.Fatalf("got %d examples", len(d.Examples))
	}
	for _, example := range d.Examples {
		if example.Hamiltonian != bruteForce(example.Graph) {
			t.Errorf("%s has the wrong label", example.Origin)
		}
	}
}

func TestLoadNamesABadLine(t *testing.T) {
	_, err := Load(writeSet(t, "Bw\n", "Bo\nBo\nIheA\n"), Small)
	if err == nil || !strings.Contains(err.Error(), "small_non_hamiltonian.g6:3:") {
		t.Errorf("got %v", err)
	}
}

func numbered(count int) *Dataset {
	d := &Dataset{}
	for i := range count {
		d.Examples = append(d.Examples, Example{Origin: strconv.Itoa(i)})
	}
	return d
}

func TestSplitsKeepTestGraphsApart(t *testing.T) {
	d, testedIn := numbered(4115), map[Example]int{}
	for repeat := range Repeats {
		split, smaller := must(d.Split(1000, repeat)), must(d.Split(100, repeat))
		if len(split.Train) != 800 || len(split.Validation) != 200 || len(split.Test) != 500 || !slices.Equal(split.Test, smaller.Test) {
			t.Fatalf("repeat %d has %d, %d and %d examples, or its test set varies", repeat, len(split.Train), len(split.Validation), len(split.Test))
		}
		seen := map[Example]bool{}
		for _, example := range slices.Concat(split.Train, split.Validation, split.Test) {
			seen[example] = true
		}
		if len(seen) != 1500 {
			t.Errorf("the parts of repeat %d overlap", repeat)
		}
		for _, example := range split.Test {
			testedIn[example]++
		}
	}
	if len(testedIn) != Repeats*TestSize {
		t.Error("the test sets overlap")
	}
	tuning := must(d.TuningSplit(1000, 1))
	for _, example := range slices.Concat(tuning.Train, tuning.Validation, tuning.Test) {
		if testedIn[example] > 0 {
			t.Fatalf("tuning sees the test graph %s", example.Origin)
		}
	}
}

func TestSplitRefusesWhatTheSetCannotGive(t *testing.T) {
	for _, c := range [][2]int{{501, 0}, {0, 0}, {100, -1}, {100, 2}, {100, 5}} {
		if _, err := numbered(1000).Split(c[0], c[1]); err == nil {
			t.Errorf("no error for %d samples in repeat %d", c[0], c[1])
		}
	}
	if _, err := numbered(1000).TuningSplit(100, 0); err == nil {
		t.Error("no error for tuning on test graphs")
	}
}

func TestGeneratedGraphsAreHardAndRightlyLabelled(t *testing.T) {
	for name, sizes := range map[string][2]int{Small: {10, 20}, Large: {21, 50}} {
		d, hamiltonian := must(Generate(t.Context(), name, 120, 1)), 0
		for _, f := range must(d.ShuffleIDs(1).Audit(t.Context(), time.Minute, nil)) {
			s := must(Measure(f.Example.Graph))
			if f.Disagrees() || !s.Biconnected || s.MinDegree < 3 || s.Vertices < sizes[0] || s.Vertices > sizes[1] {
				t.Errorf("%s: %+v is %v", f.Example.Origin, s, f.Answer.Verdict)
			}
			if s.Vertices <= 13 && bruteForce(f.Example.Graph) != f.Example.Hamiltonian {
				t.Errorf("%s: brute force disagrees on %v", f.Example.Origin, f.Example.Graph.CSR())
			}
			if f.Example.Hamiltonian {
				hamiltonian++
			}
		}
		if hamiltonian != 60 {
			t.Errorf("%s has %d Hamiltonian graphs of 120", name, hamiltonian)
		}
		if d.Hash() != must(Generate(t.Context(), name, 120, 1)).Hash() || d.Hash() == must(Generate(t.Context(), name, 120, 2)).Hash() {
			t.Errorf("%s does not follow its seed", name)
		}
	}
}

func TestGenerateRefusesAndStops(t *testing.T) {
	if _, err := Generate(t.Context(), "medium", 1, 0); err == nil {
		t.Error("no error for an unknown set")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Generate(ctx, Large, maxGenerated, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestInvariantIgnoresVertexIDs(t *testing.T) {
	g := generate.Petersen()
	shuffled, _ := g.Shuffle(3)
	if invariant(g) != invariant(shuffled) || invariant(generalizedPetersen(6)) == invariant(generalizedPetersen(7)) {
		t.Error("the invariant depends on the ids, or not on the graph")
	}
}

func TestMeasure(t *testing.T) {
	for _, c := range []struct {
		g    *graph.Graph
		want Statistics
	}{
		{generate.Complete(4), Statistics{4, 6, 3, 3, 3, 0, true, false, 4, 4}},
		{generate.Petersen(), Statistics{10, 15, 3, 3, 3, 0, true, false, 2, 0}},
		{generate.Path(4), Statistics{4, 3, 1, 2, 1.5, 0.5, false, true, 2 - math.Sqrt2, 0}},
		{&graph.Graph{}, Statistics{Bipartite: true}},
	} {
		got := must(Measure(c.g))
		if math.Abs(got.Lambda2-c.want.Lambda2) < 1e-6 {
			got.Lambda2 = c.want.Lambda2
		}
		if got != c.want {
			t.Errorf("got %+v, want %+v", got, c.want)
		}
	}
}
