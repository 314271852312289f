package generate_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

func Example() {
	fmt.Println(generate.Grid2D(4, 3))
	mesh := generate.Mesh2D.Graph(1000, 1)
	fmt.Println(mesh.NumVertices(), mesh.Connected())
	// Output:
	// graph of 12 vertices and 17 edges
	// 1000 true
}

func TestShapes(t *testing.T) {
	for name, test := range map[string]struct {
		g                                      *graph.Graph
		vertices, edges, components, maxDegree int
	}{
		"empty":         {generate.Empty(3), 3, 0, 3, 0},
		"path":          {generate.Path(5), 5, 4, 1, 2},
		"negative path": {generate.Path(-1), 0, 0, 0, 0},
		"cycle":         {generate.Cycle(5), 5, 5, 1, 2},
		"cycle of two":  {generate.Cycle(2), 2, 1, 1, 1},
		"star":          {generate.Star(6), 6, 5, 1, 5},
		"complete":      {generate.Complete(6), 6, 15, 1, 5},
		"barbell":       {generate.Barbell(5, 3), 8, 14, 1, 5},
		"half barbell":  {generate.Barbell(-2, 3), 3, 3, 1, 2},
		"grid":          {generate.Grid3D(3, 4, 5), 60, 133, 1, 6},
		"negative grid": {generate.Grid2D(-3, -4), 0, 0, 0, 0},
		"Petersen":      {generate.Petersen(), 10, 15, 1, 3},
		"union":         {generate.Union(generate.Cycle(3), generate.Empty(1), generate.Star(4)), 8, 6, 3, 3},
		"random":        {generate.Random(4, 200, 1), 4, 6, 1, 3},
	} {
		_, components := test.g.Components()
		got := []int{test.g.NumVertices(), test.g.NumEdges(), components, maxDegree(test.g)}
		if want := []int{test.vertices, test.edges, test.components, test.maxDegree}; !slices.Equal(got, want) {
			t.Errorf("%s: vertices, edges, components and top degree are %v, want %v", name, got, want)
		}
	}
}

func maxDegree(g *graph.Graph) (most int) {
	for v := range g.NumVertices() {
		most = max(most, g.Degree(v))
	}
	return most
}

func TestMembersAreConnectedAndOfTheGivenSize(t *testing.T) {
	for _, family := range generate.Families() {
		for n := range 140 {
			g, points, err := generate.New(t.Context(), family, n, uint64(n))
			if err != nil || g.NumVertices() != n || g.Connected() != (n > 0) || points != nil && len(points) != n {
				t.Fatalf("%v of %d vertices: %v with %d points, error %v", family, n, g, len(points), err)
			}
		}
	}
}

func TestTheSeedDecidesTheGraph(t *testing.T) {
	for _, family := range generate.Families() {
		g := family.Graph(500, 1)
		if !reflect.DeepEqual(g, family.Graph(500, 1)) || reflect.DeepEqual(g, family.Graph(500, 2)) {
			t.Errorf("%v: want the same graph from one seed and another from the next", family)
		}
	}
}

func TestDegreesAreThoseOfTheFamily(t *testing.T) {
	for family, want := range map[generate.Family][2]float64{
		generate.Mesh2D: {5.5, 6}, generate.Mesh3D: {11, 14}, generate.FiniteElement: {15, 35}, generate.NearestNeighbor: {5.5, 14.5},
		generate.Road: {2, 2.5}, generate.PowerLaw: {3.8, 10.2}, generate.Community: {7, 18}, generate.Banded: {4.5, 16},
	} {
		for seed := range uint64(5) {
			g := family.Graph(5000, seed)
			if degree := 2 * float64(g.NumEdges()) / 5000; degree < want[0] || degree > want[1] {
				t.Errorf("%v, seed %d: average degree %.2f, want it in %v", family, seed, degree, want)
			}
			if hasHub := maxDegree(g) > 70; hasHub != (family == generate.PowerLaw) {
				t.Errorf("%v, seed %d: top degree %d", family, seed, maxDegree(g))
			}
		}
	}
}

func TestNearestNeighborsMatchBruteForce(t *testing.T) {
	g, points, err := generate.New(t.Context(), generate.NearestNeighbor, 300, 4)
	if err != nil {
		t.Fatal(err)
	}
	others := make([]int, len(points))
	for v := range others {
		others[v] = v
	}
	for v, p := range points {
		distance := func(u int) float64 { return math.Hypot(points[u].X-p.X, points[u].Y-p.Y) }
		slices.SortFunc(others, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
		for _, u := range others[1:6] {
			if g.EdgeWeight(u, v) == 0 {
				t.Fatalf("vertex %d is among the five nearest to %d, but not joined to it", u, v)
			}
		}
	}
}

func TestNewRefuses(t *testing.T) {
	for _, bad := range [][2]int{{-1, 5}, {99, 5}, {0, -1}, {0, generate.MaxVertices + 1}} {
		if _, _, err := generate.New(t.Context(), generate.Family(bad[0]), bad[1], 0); err == nil {
			t.Errorf("family %d with %d vertices: no error", bad[0], bad[1])
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, family := range generate.Families() {
		if _, _, err := generate.New(ctx, family, 10000, 0); !errors.Is(err, context.Canceled) {
			t.Errorf("%v after cancellation: error %v", family, err)
		}
	}
}
