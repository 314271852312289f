// Package generate makes graphs: plain shapes whose answers are known, and
// seeded families that resemble the matrices of real applications. All are
// unweighted, and take time in proportion to their edges.
//
// The shapes and [Family.Graph] are meant for sizes written in code. They treat
// a negative size as 0 and, like make, panic on a size that no graph can have.
// For a size that comes from input, [New] returns an error instead.
package generate

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/await"
)

// MaxVertices is the largest size of a family's member.
const MaxVertices = 1 << 24

// Family is a kind of random graph. A member is connected and has exactly the
// number of vertices asked for. The seed also draws its proportions and
// density, so members differ as the matrices of one application do.
type Family int

// The families, with the range of their average degree.
const (
	Mesh2D          Family = iota // triangles on a plate with holes; 6
	Mesh3D                        // tetrahedra in a block with cavities; 14
	FiniteElement                 // quadrilaterals with 2 to 4 unknowns per node; 17 to 35
	NearestNeighbor               // points in a rectangle, each joined to its 5 to 12 nearest; 6 to 14
	Road                          // streets of many vertices between junctions; 2 to 2.5
	PowerLaw                      // preferential attachment; 4 to 10
	Community                     // dense groups with few edges between them; 8 to 18
	Banded                        // random entries near the diagonal; 5 to 16
)

var families = [...]struct {
	name string
	draw func(*member)
}{
	Mesh2D:          {"mesh2d", (*member).mesh2D},
	Mesh3D:          {"mesh3d", (*member).mesh3D},
	FiniteElement:   {"finite-element", (*member).finiteElement},
	NearestNeighbor: {"nearest-neighbor", (*member).nearestNeighbor},
	Road:            {"road", (*member).road},
	PowerLaw:        {"power-law", (*member).powerLaw},
	Community:       {"community", (*member).community},
	Banded:          {"banded", (*member).banded},
}

// Families lists every family.
func Families() []Family {
	all := make([]Family, len(families))
	for i := range all {
		all[i] = Family(i)
	}
	return all
}

func (f Family) known() bool { return f >= 0 && int(f) < len(families) }

// String returns the family's name, such as "mesh2d".
func (f Family) String() string {
	if !f.known() {
		return fmt.Sprintf("Family(%d)", int(f))
	}
	return families[f].name
}

// Point is the position of a vertex. Z is 0 in the plane.
type Point struct{ X, Y, Z float64 }

// New returns the member of a family with n vertices and the given seed, and
// the position of each vertex. [PowerLaw], [Community] and [Banded] have no
// geometry, and give nil positions.
func New(ctx context.Context, family Family, n int, seed uint64) (*graph.Graph, []Point, error) {
	if !family.known() {
		return nil, nil, fmt.Errorf("unknown graph family %d", int(family))
	}
	if n < 0 || n > MaxVertices {
		return nil, nil, fmt.Errorf("%s graph of %d vertices: the number must be between 0 and %d", family, n, MaxVertices)
	}
	m := member{builder: builder{n: n}, ctx: ctx, random: newRandom(seed, uint64(family)+1)}
	families[family].draw(&m)
	g, err := await.Value(ctx, func() (*graph.Graph, error) {
		m.connect()
		return m.build()
	})
	if err != nil {
		return nil, nil, err
	}
	return g, m.points, nil
}

// Graph is [New] for a size written in code.
func (f Family) Graph(n int, seed uint64) *graph.Graph {
	g, _, err := New(context.Background(), f, max(n, 0), seed)
	if err != nil {
		panic("generate: " + err.Error())
	}
	return g
}

// member is a family's graph while it is being drawn.
type member struct {
	builder
	ctx    context.Context
	random *rand.Rand
	points []Point
}

// wants reports whether a loop over the vertices should go on to v.
func (m *member) wants(v int) bool { return v < m.n && (v%1024 != 0 || m.ctx.Err() == nil) }

// between draws an integer from [lo, hi].
func (m *member) between(lo, hi int) int { return lo + m.random.IntN(hi-lo+1) }
