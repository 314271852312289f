package graphnet

import (
	"math"
	"math/bits"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// landmarks is the number of lanes that start as distances. The others start
// from the degrees.
const landmarks = 6

const unreached = math.MaxUint32

// surveyor measures hop distances from landmarks that lie far apart.
type surveyor struct {
	distance, nearest []uint32
	queue             []int32
}

// survey fills x with the vectors that the network starts from. The landmarks
// lie in the heaviest component, the only one that a bisection may have to
// cut. Each of the others gets arbitrary constants.
func (s *surveyor) survey(x []vec.Row, l *level, seed uint64) {
	n := len(x)
	s.distance, s.nearest, s.queue = csr.Resize(s.distance, n), csr.Resize(s.nearest, n), csr.Resize(s.queue, n+1)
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

func forget(distances []uint32) {
	for v := range distances {
		distances[v] = unreached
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

// search is a breadth-first search that returns the vertices it reached. It
// writes every neighbor to the queue and keeps only the new ones, because a
// branch on that would be mispredicted once per vertex.
func (s *surveyor) search(walk *vec.Walk, root int32) []int32 {
	distance, queue, ends, groups := s.distance, s.queue, walk.Ends, walk.To
	distance[root], queue[0] = 0, root
	tail := 1
	for head := 0; head < tail && tail < len(distance); head++ {
		v := queue[head]
		var start int32
		if v > 0 {
			start = ends[v-1]
		}
		next := distance[v] + 1
		visit := func(u int32) {
			known := distance[u]
			distance[u], queue[tail] = min(known, next), u
			tail += int(known >> 31)
		}
		for at := start; at < ends[v]; at++ {
			to := &groups[at]
			visit(to[0])
			visit(to[1])
			visit(to[2])
			visit(to[3])
		}
	}
	return queue[:tail]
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
