package graphnet

import (
	"math/bits"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// landmarks is the number of lanes that start as distances. The others start
// from the degrees.
const landmarks = 6

// surveyor measures hop distances from landmarks that lie far apart.
type surveyor struct {
	searcher
	// nearest holds the distance to the nearest landmark so far.
	nearest []uint32
}

// survey fills x with the vectors that the network starts from. The landmarks
// lie in the heaviest component, the only one that a bisection may have to
// cut. Each of the others gets arbitrary constants.
func (s *surveyor) survey(x []vec.Row, l *level, seed uint64) {
	n := len(x)
	s.prepare(&l.walk)
	s.nearest = csr.Resize(s.nearest, n)
	root := firstLandmark(l, seed)
	forget(s.nearest)
	for lane := range landmarks {
		forget(s.distance)
		reached := s.search(&l.walk, root)
		if len(reached) < n && lane == 0 {
			root = s.scatterComponents(x, l, root, seed)
			forget(s.distance)
			reached = s.search(&l.walk, root)
		}
		var farthest uint64
		for _, v := range reached {
			x[v][lane] = float32(int32(s.distance[v]))
			s.nearest[v] = min(s.nearest[v], s.distance[v])
			farthest = max(farthest, uint64(s.nearest[v])<<32|uint64(v))
		}
		root = int32(uint32(farthest))
	}
	for v, inertia := range l.inertia {
		loose := inertia / (1 + inertia)
		x[v][landmarks] = loose
		loose *= loose
		x[v][landmarks+1] = loose * loose
	}
}

// firstLandmark is the most loosely tied vertex for seed 0, which does not
// depend on how vertices are numbered, and a random one for other seeds.
func firstLandmark(l *level, seed uint64) (root int32) {
	if seed != 0 {
		return int32(scramble(seed) % uint64(len(l.mass)))
	}
	for v, inertia := range l.inertia {
		if inertia > l.inertia[root] {
			root = int32(v)
		}
	}
	return root
}

func scramble(x uint64) uint64 {
	hi, lo := bits.Mul64(x^0xa0761d6478bd642f, x^0xe7037ed1a0b428db)
	return hi ^ lo
}

// scatterComponents gives every component constant rows, and returns a vertex
// of the heaviest: root, if it is one.
func (s *surveyor) scatterComponents(x []vec.Row, l *level, root int32, seed uint64) (heaviest int32) {
	forget(s.distance)
	var most float32
	for i := range int32(len(x)) {
		v := (root + i) % int32(len(x))
		if s.distance[v] != unreached {
			continue
		}
		var constants vec.Row
		for lane, random := 0, scramble(seed+uint64(v)); lane < landmarks; lane, random = lane+1, random>>8 {
			constants[lane] = float32(int8(random)) / 16
		}
		var mass float32
		for _, u := range s.search(&l.walk, v) {
			x[u] = constants
			mass += l.mass[u]
		}
		if mass > most {
			heaviest, most = v, mass
		}
	}
	return heaviest
}
