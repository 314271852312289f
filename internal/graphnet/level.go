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
	// focus is the chance that two steps from a vertex take the same edge: one
	// over its number of neighbors, if they weigh the same.
	focus []float32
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
	l.focus, l.sums, l.walk.Ends = csr.Resize(l.focus, n), csr.Resize(l.sums, n), csr.Resize(l.walk.Ends, n)
	l.walk.Steps = csr.Resize(l.walk.Steps, (len(g.Neighbors)+3*n)/4)
	var end int32
	var volume, total float64
	for v := range int32(n) {
		lo, hi := g.Offsets[v], g.Offsets[v+1]
		list := l.walk.Steps[end : end+(hi-lo+3)/4]
		if len(g.EdgeWeights) == 0 {
			l.sums[v], l.focus[v] = float64(hi-lo), listEvenly(list, v, g.Neighbors[lo:hi])
		} else {
			l.sums[v], l.focus[v] = listWeighted(list, v, g.Neighbors[lo:hi], g.EdgeWeights[lo:hi])
		}
		end += int32(len(list))
		l.walk.Ends[v] = end
		volume += l.sums[v]
		total += mass[v]
	}
	volume = max(volume, math.SmallestNonzeroFloat64)
	for v, sum := range l.sums {
		l.mass[v] = float32(max(mass[v]/total*float64(n), minMass))
		l.degree[v] = float32(max(sum/volume*float64(n), minDegree))
		l.inertia[v] = l.mass[v] / l.degree[v]
	}
}

func listEvenly(list []vec.Steps, v int32, neighbors []int32) (focus float32) {
	p := 1 / float32(max(len(neighbors), 1))
	full := len(neighbors) / 4
	for i := range full {
		list[i].To, list[i].Probability = [4]int32(neighbors[4*i:]), [4]float32{p, p, p, p}
	}
	if full < len(list) {
		// Steps to v itself change nothing, whatever their probability.
		last := &list[full]
		last.To, last.Probability = [4]int32{v, v, v, v}, [4]float32{p, p, p, p}
		for i, u := range neighbors[4*full:] {
			last.To[i&3] = u
		}
	}
	return p
}

func listWeighted[W csr.Weight](list []vec.Steps, v int32, neighbors []int32, weights []W) (sum float64, focus float32) {
	if len(list) == 0 {
		return 0, 1
	}
	for _, weight := range weights {
		sum += float64(weight)
	}
	list[len(list)-1] = vec.Steps{To: [4]int32{v, v, v, v}}
	for i, u := range neighbors {
		p := float32(float64(weights[i]) / sum)
		if p < tinyProbability {
			p = 0
		}
		list[i>>2].To[i&3], list[i>>2].Probability[i&3] = u, p
		focus += p * p
	}
	return sum, focus
}

// The features of a vertex, from which each layer computes its gates.
const (
	featureOne = iota
	featureInertia
	featureFocus
	featureMass
	// The next three are the neighbors' mean of the last three, less the
	// vertex's own.
	featureNearbyInertia
	featureNearbyFocus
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
		f[featureInertia], f[featureFocus] = (inertia-1)/(inertia+1), l.focus[v]
		f[featureMass], f[featureGap] = (l.mass[v]-1)/(l.mass[v]+1), gap
	}
	vec.Rows.Diffuse(scratch, features, l.walk, 0, 0.5)
	for v := range features {
		f, nearby := &features[v], &scratch[v]
		f[featureNearbyInertia], f[featureNearbyFocus], f[featureNearbyMass] = nearby[featureInertia], nearby[featureFocus], nearby[featureMass]
	}
}
