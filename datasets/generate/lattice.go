package generate

import "math"

// cell is a place on the integer lattice, or a step between two places.
type cell struct{ x, y, z int }

// lattice describes a mesh as the first cells, in reading order, of a column
// that is bounded in x and z and endless in y.
type lattice struct {
	width, depth int
	unknowns     int               // vertices per cell
	has          func(cell) bool   // whether the cell belongs to the mesh
	steps        func(cell) []cell // from a cell to the earlier ones that it joins
	mostSteps    int
}

// The steps of each kind of element.
var (
	squareSteps      = []cell{{-1, 0, 0}, {0, -1, 0}}
	quadSteps        = []cell{{-1, 0, 0}, {0, -1, 0}, {-1, -1, 0}, {1, -1, 0}}
	tetrahedronSteps = []cell{{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}, {-1, -1, 0}, {-1, 0, -1}, {0, -1, -1}, {-1, -1, -1}}
)

func always(steps []cell) func(cell) []cell { return func(cell) []cell { return steps } }

func (m *member) mesh2D() {
	width, salt := m.plateWidth(m.n), m.random.Uint64()
	steps := make([]cell, 0, len(quadSteps))
	triangles := func(c cell) []cell {
		steps = append(steps[:0], squareSteps...)
		if c.hash(salt)%2 == 0 {
			steps = append(steps, cell{-1, -1, 0})
		}
		if (cell{c.x + 1, c.y, 0}).hash(salt)%2 != 0 {
			steps = append(steps, cell{1, -1, 0})
		}
		return steps
	}
	m.fill(lattice{width: width, depth: 1, unknowns: 1, has: m.holes(width, false), steps: triangles, mostSteps: 3})
}

func (m *member) mesh3D() {
	side := int(math.Cbrt(float64(m.n)) + 0.5)
	width, depth := m.between(side/2+1, side+1), m.between(side/2+1, side+1)
	m.fill(lattice{width: width, depth: depth, unknowns: 1, has: m.holes(width, true), steps: always(tetrahedronSteps), mostSteps: 7})
}

func (m *member) finiteElement() {
	unknowns := m.between(2, 4)
	width := m.plateWidth(m.n / unknowns)
	m.fill(lattice{width: width, depth: 1, unknowns: unknowns, has: m.holes(width, false), steps: always(quadSteps), mostSteps: 4})
}

// road keeps the lattice lines that bound city blocks, less a quarter of the
// streets between junctions. The first avenue is whole, so that a stranded
// junction always has a neighbor to its left to be connected to.
func (m *member) road() {
	block, salt := m.between(3, 8), m.random.Uint64()
	paved := func(c cell) bool {
		street := cell{c.x / block, c.y / block, 0}
		switch onAvenue, onStreet := c.x%block == 0, c.y%block == 0; {
		case onAvenue == onStreet:
			return onAvenue
		case onAvenue:
			street.z = 1
		}
		return c.x == 0 || street.hash(salt)%4 != 0
	}
	m.fill(lattice{width: m.plateWidth(m.n * block * 2 / 3), depth: 1, unknowns: 1, has: paved, steps: always(squareSteps), mostSteps: 2})
}

// plateWidth draws the width of a plate of the given area, from a ninth of its
// length to twice its length.
func (m *member) plateWidth(area int) int {
	side := int(math.Sqrt(float64(area)))
	return m.between(side/3+1, side*7/5+1)
}

// holes tiles the lattice and cuts a round hole in some of the tiles.
func (m *member) holes(width int, solid bool) func(cell) bool {
	tile, salt := max(width/m.between(1, 4), 1), m.random.Uint64()
	return func(c cell) bool {
		// Lengths are doubled, so that the tile's center is a whole number.
		diameter := tile * (int(cell{c.x / tile, c.y / tile, c.z / tile}.hash(salt)%12) - 4) / 10
		dx, dy, dz := 2*(c.x%tile)+1-tile, 2*(c.y%tile)+1-tile, 0
		if solid {
			dz = 2*(c.z%tile) + 1 - tile
		}
		return diameter < 2 || dx*dx+dy*dy+dz*dz >= diameter*diameter
	}
}

// fill numbers the lattice's cells until there are enough vertices. It keeps
// two layers only, which is as far back as a step reaches.
func (m *member) fill(l lattice) {
	m.reserve(m.n * (l.mostSteps*l.unknowns + l.unknowns/2))
	m.points = make([]Point, 0, m.n)
	layer := l.width * l.depth
	firstVertex := make([]int32, 2*layer)
	slot := func(c cell) *int32 { return &firstVertex[c.y%2*layer+c.z*l.width+c.x] }
	for c := (cell{}); m.wants(len(m.points)); c = l.next(c) {
		*slot(c) = -1
		if !l.has(c) {
			continue
		}
		lo, hi := len(m.points), min(len(m.points)+l.unknowns, m.n)
		*slot(c) = int32(lo)
		for _, step := range l.steps(c) {
			to := cell{c.x + step.x, c.y + step.y, c.z + step.z}
			if min(to.x, to.y, to.z) >= 0 && to.x < l.width && *slot(to) >= 0 {
				m.block(int(*slot(to)), l.unknowns, lo, hi)
			}
		}
		m.clique(lo, hi)
		for range hi - lo {
			m.points = append(m.points, m.jitter(c, l.depth > 1))
		}
	}
}

// block joins count vertices, starting at first, to each vertex in [lo, hi).
func (m *member) block(first, count, lo, hi int) {
	for v := lo; v < hi; v++ {
		for u := first; u < first+count; u++ {
			m.join(u, v)
		}
	}
}

func (m *member) jitter(c cell, solid bool) Point {
	bits := m.random.Uint64()
	shift := func(at int, by uint64) float64 { return float64(at) + float64(int16(by))/(5<<15) }
	p := Point{X: shift(c.x, bits), Y: shift(c.y, bits>>16)}
	if solid {
		p.Z = shift(c.z, bits>>32)
	}
	return p
}

func (l *lattice) next(c cell) cell {
	switch {
	case c.x+1 < l.width:
		return cell{c.x + 1, c.y, c.z}
	case c.z+1 < l.depth:
		return cell{0, c.y, c.z + 1}
	}
	return cell{0, c.y + 1, 0}
}

// hash gives each cell a random number of its own, which its neighbors can
// work out too.
func (c cell) hash(salt uint64) uint64 {
	h := salt
	for _, coordinate := range [...]int{c.x, c.y, c.z} {
		h = (h ^ uint64(coordinate)) * 0x9e3779b97f4a7c15
		h ^= h >> 31
	}
	return h
}
