package generate

import "math"

// binSide is the side of a square bin. Coordinates are integers, so that every
// machine agrees on which point is nearest.
const binSide = 1 << 16

// scatter holds points numbered bin by bin, in reading order.
type scatter struct {
	columns, rows int
	binStart      []int32
	at            []cell
}

// candidate is a vertex with its squared distance from the one being joined.
type candidate struct{ distance, vertex int }

func (m *member) nearestNeighbor() {
	k := min(m.between(5, 12), max(m.n-1, 0))
	s := m.scatter(m.n*2/(k+1) + 1)
	m.reserve(m.n * k)
	m.points = make([]Point, m.n)
	nearest := make([]candidate, 0, k)
	for v := 0; m.wants(v); v++ {
		m.points[v] = Point{X: float64(s.at[v].x) / binSide, Y: float64(s.at[v].y) / binSide}
		for _, c := range s.nearest(v, nearest) {
			m.join(c.vertex, v)
		}
	}
}

// scatter draws the vertices uniformly in a rectangle of about so many bins.
func (m *member) scatter(bins int) *scatter {
	s := &scatter{columns: m.plateWidth(bins), at: make([]cell, 0, m.n)}
	s.rows = bins/s.columns + 1
	s.binStart = make([]int32, s.columns*s.rows+1)
	for range m.n {
		s.binStart[1+m.random.IntN(s.columns*s.rows)]++
	}
	for bin := range s.columns * s.rows {
		for range s.binStart[bin+1] {
			s.at = append(s.at, cell{x: bin%s.columns*binSide + m.random.IntN(binSide), y: bin/s.columns*binSide + m.random.IntN(binSide)})
		}
		s.binStart[bin+1] += s.binStart[bin]
	}
	return s
}

// nearest fills best to its capacity with the points nearest to v. It widens
// the square of bins around v until nothing outside can be nearer.
func (s *scatter) nearest(v int, best []candidate) []candidate {
	column, row := s.at[v].x/binSide, s.at[v].y/binSide
	for reach := 1; cap(best) > 0; reach++ {
		best = best[:0]
		left, right := max(column-reach, 0), min(column+reach+1, s.columns)
		for r := max(row-reach, 0); r < min(row+reach+1, s.rows); r++ {
			for u := int(s.binStart[r*s.columns+left]); u < int(s.binStart[r*s.columns+right]); u++ {
				dx, dy := s.at[u].x-s.at[v].x, s.at[u].y-s.at[v].y
				if u != v {
					best = offer(best, candidate{dx*dx + dy*dy, u})
				}
			}
		}
		if covered := reach * binSide; len(best) == cap(best) && best[len(best)-1].distance <= covered*covered {
			break
		}
	}
	return best
}

// offer inserts c in the sorted list, whose farthest entry drops out once it is
// at its capacity.
func offer(best []candidate, c candidate) []candidate {
	if len(best) < cap(best) {
		best = append(best, candidate{distance: math.MaxInt})
	}
	at := len(best) - 1
	if c.distance >= best[at].distance {
		return best
	}
	for ; at > 0 && best[at-1].distance > c.distance; at-- {
		best[at] = best[at-1]
	}
	best[at] = c
	return best
}
