package graph_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// TestFromArcsMatchesADenseMatrix adds the same arcs into a matrix. The largest
// rounds take the parallel path and have rows too long for the short sort.
func TestFromArcsMatchesADenseMatrix(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		n, count := 1+random.IntN(12), random.IntN(40)
		if round < 5 {
			n, count = 150, 30_000
		}
		weighted, signed := round%3 > 0, round%3 == 2
		arcs, sums := graph.Arcs{Signed: signed}, make([]float64, n*n)
		var want graph.Cleanup
		listed := map[[2]int]bool{}
		pairs := randomPairs(random, n, count, round%5)
		for _, pair := range pairs {
			u, v, weight := pair[0], pair[1], 1.0
			if weighted {
				if weight = float64(random.IntN(3)); signed {
					weight--
				}
				arcs.Weights = append(arcs.Weights, weight)
			}
			arcs.From, arcs.To = append(arcs.From, int32(u)), append(arcs.To, int32(v))
			switch {
			case u == v:
				want.Loops++
			case weight == 0:
				want.Zeros++
			case listed[[2]int{u, v}]:
				want.Repeats++
				fallthrough
			default:
				listed[[2]int{u, v}] = true
				sums[u*n+v] += weight
			}
		}
		g, cleanup, err := graph.FromArcs(n, arcs)
		if err != nil {
			t.Fatal(err)
		}
		if want.Merged = len(pairs) - want.Loops - want.Zeros - g.NumEdges(); cleanup != want {
			t.Fatalf("round %d: cleanup %+v, want %+v", round, cleanup, want)
		}
		checkAgainstSums(t, g, sums, weighted)
	}
}

// randomPairs come in no order for the kinds 0 and 1. The others are sorted:
// kind 2 in one triangle with repeats, kind 3 without them, and kind 4 without
// them in both triangles.
func randomPairs(random *rand.Rand, n, count, kind int) (pairs [][2]int) {
	for range count {
		pair := [2]int{random.IntN(n), random.IntN(n)}
		if kind == 2 || kind == 3 {
			slices.Sort(pair[:])
		}
		pairs = append(pairs, pair)
	}
	if kind >= 2 {
		major := random.IntN(2)
		slices.SortFunc(pairs, func(a, b [2]int) int { return cmp.Or(a[major]-b[major], a[1-major]-b[1-major]) })
	}
	if kind >= 3 {
		pairs = slices.Compact(pairs)
	}
	return pairs
}

func checkAgainstSums(t *testing.T, g *graph.Graph, sums []float64, weighted bool) {
	t.Helper()
	if _, err := graph.FromCSR(g.CSR()); err != nil {
		t.Fatal(err)
	}
	n := g.NumVertices()
	for i := range sums {
		u, v := i/n, i%n
		want := max(math.Abs(sums[u*n+v]), math.Abs(sums[v*n+u]))
		if !weighted {
			want = min(want, 1)
		}
		if got := g.EdgeWeight(u, v); got != want {
			t.Fatalf("edge %d–%d weighs %g, want %g", u, v, got, want)
		}
	}
}

// TestChecksumMissesNoAsymmetry tries every digraph on four vertices, and the
// directed cycles, in which sums over a vertex's arcs in and out agree most.
func TestChecksumMissesNoAsymmetry(t *testing.T) {
	const n = 4
	for arcs := range 1 << (n * n) {
		c, valid := graph.CSR{Offsets: []int32{0}}, true
		for u := range n {
			for v := range n {
				if arcs>>(u*n+v)&1 == 1 {
					c.Neighbors = append(c.Neighbors, int32(v))
					valid = valid && u != v && arcs>>(v*n+u)&1 == 1
				}
			}
			c.Offsets = append(c.Offsets, int32(len(c.Neighbors)))
		}
		if _, err := graph.AdoptCSR(c); (err == nil) != valid {
			t.Fatalf("rows %v: got the error %v", c, err)
		}
	}
	for length := int32(3); length < 500; length++ {
		c := graph.CSR{Offsets: []int32{0}}
		for v := range length {
			c.Offsets, c.Neighbors = append(c.Offsets, v+1), append(c.Neighbors, (v+1)%length)
		}
		if _, err := graph.AdoptCSR(c); err == nil {
			t.Fatalf("a directed cycle of %d passed", length)
		}
	}
}

// Each weight is finite, but a degree would not be. Signs must not cancel.
func TestWeightsThatOverflowTogetherAreRefused(t *testing.T) {
	for weight, refused := range map[float64]bool{1e300: false, 1e308: true} {
		_, fromRows := graph.FromCSR(graph.CSR{
			Offsets: []int32{0, 2, 3, 4}, Neighbors: []int32{1, 2, 0, 0}, EdgeWeights: slices.Repeat([]float64{weight}, 4),
		})
		_, _, fromArcs := graph.FromArcs(3, graph.Arcs{
			From: []int32{0, 0}, To: []int32{1, 2}, Weights: []float64{weight, -weight}, Signed: true,
		})
		if (fromRows != nil) != refused || (fromArcs != nil) != refused {
			t.Errorf("weights of %g: got %v from rows and %v from arcs, want refused = %t", weight, fromRows, fromArcs, refused)
		}
	}
}
