package order

import (
	"math"
	"slices"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

func TestHousekeepingDoesNotChangeTheOrder(t *testing.T) {
	for _, family := range generate.Families() {
		g := pattern(family.Graph(400, 3))
		want, got := make([]int32, g.Len()), make([]int32, g.Len())
		var q quotient
		q.order(g, want, &watch{ctx: t.Context()})

		q.load(g, g.Len())
		q.floor = math.MaxInt32 - 1000
		for q.left > 0 {
			q.compact()
			q.eliminate()
		}
		if q.number(got); !slices.Equal(got, want) {
			t.Errorf("%v: the order changes with compaction at every step and a floor that wraps", family)
		}
	}
}

func TestTheSeparatorSeparatesAndIsNoLargerThanTheRim(t *testing.T) {
	for _, family := range generate.Families() {
		g := family.Graph(2000, 5)
		sides, rims := make([]int32, g.NumVertices()), [2]map[int]bool{{}, {}}
		for v := 1000; v < len(sides); v++ {
			sides[v] = 1
		}
		for edge := range g.Edges() {
			if sides[edge.U] != sides[edge.V] {
				rims[0][edge.U], rims[1][edge.V] = true, true
			}
		}
		var s separator
		s.fromCut(t.Context(), pattern(g), sides)
		for edge := range g.Edges() {
			if sides[edge.U]+sides[edge.V] == 1 {
				t.Fatalf("%v: the edge %v joins the halves", family, edge)
			}
		}
		var weights [3]int64
		for _, side := range sides {
			weights[side]++
		}
		if rim := min(len(rims[0]), len(rims[1])); weights != s.weights || int(weights[between]) > rim || family == generate.PowerLaw && int(weights[between]) == rim {
			t.Errorf("%v: sides of %v, counted as %v, from a rim of %d", family, weights, s.weights, rim)
		}
	}
}

func TestTwinsAreMergedAndStayTogether(t *testing.T) {
	// A path of four cliques of three vertices, numbered across the cliques.
	var edges [][2]int
	for u := range 12 {
		for v := range 12 {
			if step := v%4 - u%4; step == 0 || step == 1 {
				edges = append(edges, [2]int{u, v})
			}
		}
	}
	g, err := graph.FromEdges(12, edges)
	if err != nil {
		t.Fatal(err)
	}
	twins := findTwins(pattern(g), 1)
	order := append([]int32{3, 0, 2, 1}, make([]int32, 8)...)
	twins.expand(order)
	if want := []int32{3, 7, 11, 0, 4, 8, 2, 6, 10, 1, 5, 9}; len(twins.merged.Neighbors) != 6 || !slices.Equal(order, want) {
		t.Errorf("merged to %v and expanded to %v, want a path of four and %v", twins.merged, order, want)
	}
}
