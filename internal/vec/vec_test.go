package vec

import (
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"testing"
)

const n = 37

// ring joins each vertex to the next two and the last two, and every third
// vertex also to a group of padding.
func ring() (offsets []int32, to [][4]int32) {
	offsets = []int32{0}
	for v := range int32(n) {
		to = append(to, [4]int32{(v + 1) % n, (v + 2) % n, (v + n - 1) % n, (v + n - 2) % n})
		if v%3 == 0 {
			to = append(to, [4]int32{v, v, v, v})
		}
		offsets = append(offsets, int32(len(to)))
	}
	return offsets, to
}

func fill[T any](count int, draw func() T) []T {
	values := make([]T, count)
	for i := range values {
		values[i] = draw()
	}
	return values
}

// runRows passes seeded data through every kernel and returns all results.
func runRows(k RowKernels) []any {
	random := rand.New(rand.NewPCG(1, 2))
	rows := func() []Row {
		return fill(n, func() Row { return Row(fill(Lanes, func() float32 { return float32(random.NormFloat64()) })) })
	}
	offsets, to := ring()
	mass := fill(n, func() float32 { return 0.5 + random.Float32() })
	even := Walk{Ends: offsets[1:], To: to, Even: mass}
	weighted := Walk{Ends: offsets[1:], To: to, Probability: fill(len(to), func() [4]float32 { return [4]float32(fill(4, random.Float32)) })}
	x, gates, move, sides := rows(), rows(), rows(), rows()
	c := Candidates{rows(), rows(), rows(), rows()}
	k.Diffuse(c.Pull, x, &even, 1, 0.7)
	k.Diffuse(c.LastPull, x, &weighted, 0, -1)
	k.Mix(gates, gates, (*Matrix)(rows()))
	k.Center(x, mass)
	k.Relax(x, move, c.Pull, gates, 2, mass, rows()[0])
	k.Squash(c.Side, x)
	k.Sharpen(&c, gates, mass, 0.2)
	k.Round(sides, c.Score, mass, 11)
	return []any{x, gates, move, sides, c, k.Gram(x, gates, mass), k.Cut(sides, c.Pull, mass)}
}

func TestRowKernelsAgree(t *testing.T) {
	if Rows == RowKernels(plainRows{}) {
		t.Skipf("there is only one implementation in this build for %s", runtime.GOARCH)
	}
	want := runRows(plainRows{})
	for i, got := range runRows(Rows) {
		if !reflect.DeepEqual(got, want[i]) {
			t.Errorf("result %d differs:\n%v\n%v", i, got, want[i])
		}
	}
}

func TestRoundSharesTies(t *testing.T) {
	x, side := make([]Row, 6), make([]Row, 6)
	for v, score := range []float32{-5, 2, 2, 2, 2, 9} {
		x[v][0] = score
	}
	Rows.Round(side, x, slices.Repeat([]float32{1}, 6), 2)
	for v, want := range []float32{-1, 0.5, 0.5, 0.5, 0.5, 1} {
		if side[v][0] != want {
			t.Errorf("vertex %d has the side %g, want %g", v, side[v][0], want)
		}
	}
}

func runQuads(k QuadKernels) []Quad {
	random := rand.New(rand.NewPCG(3, 4))
	quads := func(count int) []Quad { return fill(count, func() Quad { return Quad(fill(4, random.NormFloat64)) }) }
	offsets, to := ring()
	mass := fill(n, func() float64 { return 0.5 + random.Float64() })
	upper := Sparse{Offsets: []int32{0}}
	for v := range int32(n) {
		for u := v + 1; u < min(v+1+v%4, n); u++ {
			upper.Columns, upper.Values = append(upper.Columns, u), append(upper.Values, random.Float64()/2)
		}
		upper.Rows, upper.Offsets = append(upper.Rows, v), append(upper.Offsets, int32(len(upper.Columns)))
	}
	x, y, z, r := quads(n), quads(n), quads(n), quads(n)
	k.Laplacian(y[5:], x, &Adjacency{Offsets: offsets, To: to}, 5, n)
	k.Laplacian(z, x, &Adjacency{offsets, to, quads(len(to))}, 0, n-3)
	k.Scatter(x, &upper)
	k.Gather(x, &upper, mass)
	k.Combine(y, y, x, (*Block)(quads(4)))
	k.Scale(z, z, mass)
	k.Subtract(x, k.Sum(y, mass))
	xy, xz := k.Grams(x, y, z)
	squares := k.Residual(r, y, z, quads(1)[0], mass)
	return slices.Concat(x, y, z, r, xy[:], xz[:], []Quad{squares})
}

func TestQuadKernelsAgree(t *testing.T) {
	if Quads == QuadKernels(plainQuads{}) {
		t.Skipf("there is only one implementation in this build for %s", runtime.GOARCH)
	}
	want := runQuads(plainQuads{})
	for i, got := range runQuads(Quads) {
		for lane := range got {
			if !(math.Abs(got[lane]-want[i][lane]) <= 1e-11*(1+math.Abs(want[i][lane]))) {
				t.Fatalf("quad %d is %v, want %v", i, got, want[i])
			}
		}
	}
}
