package graphnet

import (
	"context"
	"math"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// Step sizes for smoothing: one over the roots of the Chebyshev polynomial that
// is smallest on the rough part of the spectrum.
var (
	trunkSteps         = chebyshevSteps(5, 0.15, 2)
	interpolationSteps = chebyshevSteps(3, 0.4, 2)
)

func chebyshevSteps(count int, lo, hi float64) []float32 {
	steps := make([]float32, count)
	for i := range steps {
		steps[i] = float32(2 / (hi + lo + (hi-lo)*math.Cos(math.Pi*(float64(i)+0.5)/float64(count))))
	}
	return steps
}

// layers runs the network on one level. The vectors pass from stage to stage
// in Score.
type layers struct {
	level
	vec.Candidates
	features, gates []vec.Row
	values          vec.Row
	matrix          vec.Matrix
}

// resizeVectors sizes the rows that smoothing uses.
func (l *layers) resizeVectors(n int) {
	l.Score, l.Pull = csr.Resize(l.Score, n), csr.Resize(l.Pull, n)
}

// beginHead sizes the other rows, and computes the features.
func (l *layers) beginHead() {
	for _, rows := range [...]*[]vec.Row{&l.Side, &l.LastPull, &l.features, &l.gates} {
		*rows = csr.Resize(*rows, len(l.Score))
	}
	l.describe(l.features, l.Pull, l.values[0])
}

// averaging is the step of plain smoothing. Below 1 it also damps the vectors
// that alternate on a bipartite graph.
const averaging = 0.8

func (l *layers) smooth(step float32) {
	vec.Rows.Diffuse(l.Pull, l.Score, &l.walk, 1, step)
	l.Score, l.Pull = l.Pull, l.Score
}

// trunk smooths the vectors and turns them into Ritz vectors.
func (l *layers) trunk(m *Model) {
	for range m.Smoothing {
		l.smooth(averaging)
	}
	for _, step := range trunkSteps {
		l.smooth(step)
	}
	l.separate()
}

// separate turns the vectors into Ritz vectors.
func (l *layers) separate() {
	var rank int
	if l.values, rank = l.ritz(l.Score, l.Pull, &l.matrix); rank == 0 {
		// Smoothing has left nothing, as it can on a complete graph.
		l.Score[0][0] = 1
		l.values, _ = l.ritz(l.Score, l.Pull, &l.matrix)
	}
}

// fiedlerHead improves Ritz vectors.
func (l *layers) fiedlerHead(m *Model) {
	l.beginHead()
	vec.Rows.Mix(l.gates, l.features, &m.Fiedler)
	clear(l.LastPull)
	for layer := range FiedlerLayers {
		vec.Rows.Diffuse(l.Pull, l.Score, &l.walk, 0, 1)
		vec.Rows.Relax(l.Score, l.LastPull, l.Pull, l.gates, 2*layer, l.inertia, l.values)
	}
}

// amplitudes weighs each Ritz vector by how smooth it is beside the first. The
// floor keeps the rest alive where the first is constant on components.
func (l *layers) amplitudes() (amplitudes vec.Row) {
	floor := 0.05*l.values[3] + 1e-3*l.values[vec.Lanes-1] + 1e-12
	for i, value := range l.values {
		amplitudes[i] = float32(math.Sqrt(float64((l.values[0] + floor) / (value + floor))))
	}
	return amplitudes
}

// propose turns Ritz vectors into candidate scores.
func (l *layers) propose(m *Model) {
	for i, amplitude := range l.amplitudes() {
		for lane, weight := range &m.Start[i] {
			l.matrix[i][lane] = amplitude * weight
		}
	}
	vec.Rows.Mix(l.Score, l.Score, &l.matrix)
}

// cutHead drives each candidate toward a small cut with the given share of the
// mass on the negative side.
func (l *layers) cutHead(ctx context.Context, weights []vec.Matrix, share float64) error {
	l.beginHead()
	vec.Rows.Squash(l.Side, l.Score)
	clear(l.Pull)
	for layer := range weights {
		if err := ctx.Err(); err != nil {
			return err
		}
		l.Pull, l.LastPull = l.LastPull, l.Pull
		vec.Rows.Diffuse(l.Pull, l.Side, &l.walk, 0, 1)
		vec.Rows.Mix(l.gates, l.features, &weights[layer])
		vec.Rows.Sharpen(&l.Candidates, l.gates, l.mass, float32(1-2*share))
	}
	return nil
}

// rank orders the lanes by the cut of their scores, smallest first.
func (l *layers) rank(share float64) (lanes [vec.Lanes]int) {
	vec.Rows.Round(l.Side, l.Score, l.mass, float32(share*float64(len(l.mass))))
	vec.Rows.Diffuse(l.Pull, l.Side, &l.walk, 0, 1)
	cuts := vec.Rows.Cut(l.Side, l.Pull, l.degree)
	for lane, cut := range cuts {
		at := lane
		for ; at > 0 && cuts[lanes[at-1]] > cut; at-- {
			lanes[at] = lanes[at-1]
		}
		lanes[at] = lane
	}
	return lanes
}

// interpolate copies each cluster's row to its vertices on the finer level,
// and smooths away the steps between clusters.
func (l *layers) interpolate(clusters []int32) {
	l.Score, l.Pull = csr.Resize(l.Pull, len(clusters)), l.Score
	for v, cluster := range clusters {
		l.Score[v] = l.Pull[cluster]
	}
	// The values shrink with the spacing of the vertices.
	for i := range l.values {
		l.values[i] *= float32(len(l.Pull)) / float32(len(clusters))
	}
	l.resizeVectors(len(clusters))
	for _, step := range interpolationSteps {
		l.smooth(step)
	}
}
