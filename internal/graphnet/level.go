package graphnet

import (
	"math"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// level is a graph as the layers read it. Masses and degrees are scaled to the
// mean 1, so the network is blind to the units of both kinds of weight.
type level struct {
	walk                  vec.Walk
	mass, degree, inertia []float32
	// sums holds the degrees before scaling, which may not fit a float32.
	sums []float64
}

// Floors on the scaled masses and degrees keep their ratios finite.
const (
	minMass   = 1e-6
	minDegree = 1e-12
)

// tinyProbability is the least chance of a step that is kept. Smaller ones
// would lead to subnormal products, which are slow.
const tinyProbability = 1e-15

// load reads g with the given masses.
func load[W csr.Weight](l *level, g *csr.Graph[W], mass []float64) {
	n := g.Len()
	l.mass, l.degree, l.inertia = csr.Resize(l.mass, n), csr.Resize(l.degree, n), csr.Resize(l.inertia, n)
	l.sums, l.walk.Ends, l.walk.Even = csr.Resize(l.sums, n), csr.Resize(l.walk.Ends, n), csr.Resize(l.walk.Even, n)
	l.group(g.Offsets, g.Neighbors)
	l.walk.Probability = l.walk.Probability[:0]
	if len(g.EdgeWeights) > 0 {
		weigh(l, g)
	}
	var volume, total float64
	for v, sum := range l.sums {
		volume += sum
		total += mass[v]
	}
	volume = max(volume, math.SmallestNonzeroFloat64)
	for v, sum := range l.sums {
		l.mass[v] = float32(max(mass[v]/total*float64(n), minMass))
		l.degree[v] = float32(max(sum/volume*float64(n), minDegree))
		l.inertia[v] = l.mass[v] / l.degree[v]
	}
}

// group lists the neighbors in fours, as if all edges weighed 1.
func (l *level) group(offsets, neighbors []int32) {
	groups := csr.Resize(l.walk.To, (len(neighbors)+3*len(l.sums))/4)[:0]
	for v := range l.sums {
		lo, hi := offsets[v], offsets[v+1]
		for ; lo+4 <= hi; lo += 4 {
			groups = append(groups, [4]int32(neighbors[lo:]))
		}
		if lo < hi {
			second, third := neighbors[min(lo+1, hi-1)], neighbors[hi-1]
			if hi-lo < 2 {
				second = int32(v)
			}
			if hi-lo < 3 {
				third = int32(v)
			}
			groups = append(groups, [4]int32{neighbors[lo], second, third, int32(v)})
		}
		degree := hi - offsets[v]
		l.walk.Ends[v], l.walk.Even[v], l.sums[v] = int32(len(groups)), 1/float32(max(degree, 1)), float64(degree)
	}
	l.walk.To = groups
}

// weigh sets the probabilities from the edge weights. Even becomes the chance
// that two steps take the same edge, which is what it is without weights too.
func weigh[W csr.Weight](l *level, g *csr.Graph[W]) {
	l.walk.Probability = csr.Zeroed(l.walk.Probability, len(l.walk.To))
	var start int32
	for v, end := range l.walk.Ends {
		weights, groups := g.EdgeWeights[g.Offsets[v]:g.Offsets[v+1]], l.walk.Probability[start:end]
		var sum, collision float64
		for _, weight := range weights {
			sum += float64(weight)
		}
		for i, weight := range weights {
			if p := float64(weight) / sum; p > tinyProbability {
				groups[i>>2][i&3] = float32(p)
				collision += p * p
			}
		}
		if start < end {
			l.sums[v], l.walk.Even[v] = sum, float32(collision)
		}
		start = end
	}
}

// The features of a vertex, from which each layer computes its gates.
const (
	featureOne = iota
	featureInertia
	featureCollision
	featureMass
	// The next three are the neighbors' mean of the last three, less the
	// vertex's own.
	featureNearbyInertia
	featureNearbyCollision
	featureNearbyMass
	// featureGap is the same for all vertices. It grows with λ₂, and so tells
	// a mesh from an expander.
	featureGap
)

// describe fills in the features. All lie between −1 and 1.
func (l *level) describe(features, scratch []vec.Row, lowestValue float32) {
	gap := lowestValue/(lowestValue+0.1) - 0.5
	for v, inertia := range l.inertia {
		f := &features[v]
		*f = vec.Row{featureOne: 1}
		f[featureInertia], f[featureCollision] = (inertia-1)/(inertia+1), l.walk.Even[v]
		f[featureMass], f[featureGap] = (l.mass[v]-1)/(l.mass[v]+1), gap
	}
	vec.Rows.Diffuse(scratch, features, &l.walk, 0, 0.5)
	for v := range features {
		f, nearby := &features[v], &scratch[v]
		f[featureNearbyInertia], f[featureNearbyCollision], f[featureNearbyMass] = nearby[featureInertia], nearby[featureCollision], nearby[featureMass]
	}
}
