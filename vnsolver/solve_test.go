package vnsolver

import (
	"context"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// bruteForce extends a path from vertex 0 in every possible way.
func bruteForce(g *graph.Graph) bool {
	n := g.NumVertices()
	var extend func(end int, visited uint) bool
	extend = func(end int, visited uint) bool {
		if visited == 1<<n-1 {
			return g.EdgeWeight(end, 0) != 0
		}
		for _, v := range g.Neighbors(end) {
			if visited>>v&1 == 0 && extend(int(v), visited|1<<v) {
				return true
			}
		}
		return false
	}
	return n >= 3 && extend(0, 1)
}

func randomGraph(random *rand.Rand, n int, density float64) *graph.Graph {
	var edges [][2]int
	for u := range n {
		for v := range u {
			if random.Float64() < density {
				edges = append(edges, [2]int{u, v})
			}
		}
	}
	return must(graph.FromEdges(n, edges))
}

// generalizedPetersen is GP(n, 2), which has no Hamiltonian cycle exactly when
// n is 5 modulo 6.
func generalizedPetersen(n int) *graph.Graph {
	var edges [][2]int
	for i := range n {
		edges = append(edges, [2]int{i, (i + 1) % n}, [2]int{i, n + i}, [2]int{n + i, n + (i+2)%n})
	}
	return must(graph.FromEdges(2*n, edges))
}

// threeHubsFourCliques is dense and has a 2-factor, but falls into four pieces
// without its hubs.
func threeHubsFourCliques(size int) *graph.Graph {
	var edges [][2]int
	for v := 3; v < 3+4*size; v++ {
		for u := range v {
			if u < 3 || (u-3)/size == (v-3)/size {
				edges = append(edges, [2]int{u, v})
			}
		}
	}
	return must(graph.FromEdges(3+4*size, edges))
}

func TestSolveKnownGraphs(t *testing.T) {
	for name, c := range map[string]struct {
		g    *graph.Graph
		want Verdict
	}{
		"no vertices":       {&graph.Graph{}, None},
		"one edge":          {generate.Path(2), None},
		"no edges":          {generate.Empty(5), None},
		"triangle":          {generate.Cycle(3), Hamiltonian},
		"two triangles":     {generate.Union(generate.Cycle(3), generate.Cycle(3)), None},
		"star":              {generate.Star(6), None},
		"Petersen":          {generate.Petersen(), None},
		"dodecahedron":      {generalizedPetersen(10), Hamiltonian},
		"GP(23, 2)":         {generalizedPetersen(23), None},
		"GP(27, 2)":         {generalizedPetersen(27), Hamiltonian},
		"even grid":         {generate.Grid2D(30, 30), Hamiltonian},
		"odd grid":          {generate.Grid2D(31, 31), None},
		"cliques with hubs": {threeHubsFourCliques(12), None},
		"largest cycle":     {generate.Cycle(MaxVertices), Hamiltonian},
	} {
		shuffled, _ := c.g.Shuffle(1)
		for _, g := range []*graph.Graph{c.g, shuffled} {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			answer, err := Solve(ctx, g)
			cancel()
			if err != nil || answer.Verdict != c.want || (answer.Cycle != nil) != (c.want == Hamiltonian) {
				t.Errorf("%s: got %+v, %v; want %v", name, answer, err, c.want)
			}
		}
	}
}

func TestSolveAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		g := randomGraph(random, random.IntN(10), 0.2+0.7*random.Float64())
		if answer := must(Solve(t.Context(), g)); answer.Verdict == Unknown || (answer.Verdict == Hamiltonian) != bruteForce(g) {
			t.Fatalf("%v: got %+v", g.CSR(), answer)
		}
	}
}

// The first stages settle nearly all small graphs, so the later ones are tried
// alone: none may reject a Hamiltonian graph, and the search must be exact.
func TestEachStageAgreesWithBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var withoutFactor, scattered int
	for range 10_000 {
		g := randomGraph(random, 3+random.IntN(10), 0.25+0.3*random.Float64())
		want, e := bruteForce(g), newEdges(g)
		b, f := newBlocks(e), newFactor(e)
		hasFactor, scatters := f.exists(), b.findScatteringSet(t.Context())
		if want && (!hasFactor || scatters || !b.biconnected()) {
			t.Fatalf("%v: a necessary condition fails on a Hamiltonian graph", g.CSR())
		}
		if !hasFactor {
			withoutFactor++
		}
		if scatters {
			scattered++
		}
		s := newSearch(t.Context(), e, newRotator(g))
		s.tests = []test{{passes: f.exists}, {passes: b.biconnected}}
		var answer Answer
		if e.propagateAll() {
			answer = s.run(1 << 30)
		}
		if (answer.Verdict == Hamiltonian) != want || want && Verify(g, answer.Cycle) != nil {
			t.Fatalf("%v: the search gives %+v", g.CSR(), answer)
		}
	}
	if withoutFactor == 0 || scattered == 0 {
		t.Errorf("%d graphs had no factor and %d scattered", withoutFactor, scattered)
	}
}

func TestSolveStops(t *testing.T) {
	tooHard := generalizedPetersen(497)
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if answer, err := Solve(ctx, tooHard); err != nil || answer.Verdict != Unknown {
		t.Errorf("at the deadline: got %+v, %v", answer, err)
	}
	ctx, cancel = context.WithCancel(t.Context())
	cancel()
	if answer, err := Solve(ctx, tooHard); !errors.Is(err, context.Canceled) || answer.Verdict != Unknown {
		t.Errorf("when cancelled: got %+v, %v", answer, err)
	}
}

func TestSolveRefusesBadGraphs(t *testing.T) {
	for _, g := range []*graph.Graph{nil, generate.Cycle(MaxVertices + 1)} {
		if _, err := Solve(t.Context(), g); err == nil {
			t.Errorf("no error for %v", g)
		}
	}
}

func TestVerify(t *testing.T) {
	square := generate.Cycle(4)
	if err := Verify(square, []int{2, 1, 0, 3}); err != nil {
		t.Error(err)
	}
	for _, cycle := range [][]int{nil, {0, 1, 2}, {0, 1, 0, 1}, {0, 2, 1, 3}, {0, 1, 2, 4}, {-1, 1, 2, 3}} {
		if Verify(square, cycle) == nil {
			t.Errorf("accepted %v", cycle)
		}
	}
	if Verify(generate.Path(4), []int{0, 1, 2, 3}) == nil {
		t.Error("accepted a path that does not close")
	}
}

func TestAuditFindsAWrongLabel(t *testing.T) {
	d := Dataset{Examples: []Example{{Graph: generate.Cycle(5), Hamiltonian: true}, {Graph: generate.Petersen(), Hamiltonian: true}}}
	if findings := must(d.Audit(t.Context(), time.Minute, nil)); findings[0].Disagrees() || !findings[1].Disagrees() {
		t.Errorf("got %+v", findings)
	}
}

func TestRealLabels(t *testing.T) {
	folder := filepath.Join(os.Getenv("FIEDLERNN_DATA"), "hamiltonian")
	if _, err := os.Stat(folder); err != nil {
		t.Skip("FIEDLERNN_DATA has no folder named hamiltonian")
	}
	for name, count := range map[string]int{Small: 4115, Large: 13192} {
		findings := must(must(Load(folder, name)).ShuffleIDs(7).Audit(t.Context(), time.Minute, nil))
		if len(findings) != count {
			t.Errorf("%s has %d graphs, want %d", name, len(findings), count)
		}
		for _, f := range findings {
			if f.Disagrees() || f.Answer.Verdict == Unknown {
				t.Errorf("%s: got %v", f.Example.Origin, f.Answer.Verdict)
			}
		}
	}
}
