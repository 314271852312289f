package generate

import "math"

// powerLaw picks a vertex in proportion to its degree by picking an end of a
// random earlier edge (Batagelj and Brandes, 2005).
func (m *member) powerLaw() {
	links := m.between(2, 5)
	m.reserve(m.n * (links + 1))
	if m.n > 1 {
		m.join(0, 1)
	}
	for v := 2; m.wants(v); v++ {
		earlier := len(m.arcs.From)
		for range m.between(1, 2*links-1) {
			end, ends := m.random.IntN(2*earlier), m.arcs.From
			if end%2 == 1 {
				ends = m.arcs.To
			}
			m.join(int(ends[end/2]), v)
		}
	}
}

// community plants groups of consecutive vertices, of unequal sizes.
func (m *member) community() {
	links, strayPercent := m.between(4, 9), m.between(1, 8)
	typical := m.n/m.between(4, 8+int(math.Sqrt(float64(m.n)))/4) + 1
	m.reserve(m.n * links)
	for v, lo, hi := 0, 0, 0; m.wants(v); v++ {
		if v == hi {
			lo, hi = hi, min(hi+m.between(typical/3+1, 2*typical), m.n)
		}
		for range links {
			if m.random.IntN(100) < strayPercent {
				m.join(m.random.IntN(m.n), v)
			} else {
				m.join(m.between(lo, hi-1), v)
			}
		}
	}
}

func (m *member) banded() {
	links := m.between(2, 7)
	band := m.between(2*links, 2*links+3*int(math.Sqrt(float64(m.n))))
	m.reserve(m.n * (links + 1))
	for v := 1; m.wants(v); v++ {
		m.join(v-1, v)
		for range links {
			m.join(m.between(max(v-band, 0), v-1), v)
		}
	}
}
