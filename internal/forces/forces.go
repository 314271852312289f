// Package forces lays out a connected graph by the spring-electrical model: an
// edge of length d pulls with d², and every pair of vertices repels with 1/d.
// It works from the coarsest level of a hierarchy to the finest.
package forces

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/fiedlernn/fiedlernn/fiedlernn/spectral"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/hierarchy"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

const (
	// coarsest is the size at which two eigenvectors give the first layout. They
	// start a mesh without folds, which forces alone seldom undo.
	coarsest = 40

	// speck is the share of a picture below which a component covers too few
	// pixels to show a shape.
	speck = 2e-4

	// levelBudget is the work for one level of a whole picture, in visits to an
	// edge. Repelling a vertex costs about as much as repelCost of them.
	levelBudget = 4e7
	repelCost   = 150

	// A level that cannot afford fewestSteps is finer than the picture, and is
	// only smoothed.
	fewestSteps, mostSteps = 6, 150

	verticesPerTask = 512
)

// Engine holds the memory that layouts reuse. The zero value is ready to use.
type Engine struct {
	// Progress, if set, hears the share of a layout's levels that is done.
	Progress func(done float64)

	levels hierarchy.Hierarchy[int32]
	tree   tree
	next   [][2]float64
}

// Layout returns a place for each vertex of g, with the layout's long axis
// level. The share, up to 1, is how much of the picture g will fill, and bounds
// the effort.
func (e *Engine) Layout(ctx context.Context, g *csr.Graph[int32], share float64, random *rand.Rand) ([][2]float64, error) {
	if g.Len() <= 3 || share < speck {
		return circle(g.Len()), ctx.Err()
	}
	options := hierarchy.Options{Size: coarsest, Growth: 3, Seed: random.Uint64(), Threads: parallel.Threads(0)}
	if err := e.levels.Build(ctx, g, options); err != nil {
		return nil, err
	}
	level := e.levels.Depth()
	points, err := start(ctx, e.levels.Graph(level), random)
	for ; err == nil; level-- {
		if err = e.relax(ctx, e.levels.Graph(level), points, share); err != nil || level == 0 {
			break
		}
		if e.Progress != nil {
			e.Progress(1 - float64(level)/float64(e.levels.Depth()+1))
		}
		points = spread(e.levels.Graph(level), points, e.levels.Map(level-1), random)
	}
	if err != nil {
		return nil, err
	}
	turnLevel(points)
	return points, nil
}

func circle(n int) [][2]float64 {
	points := make([][2]float64, n)
	for i := range points {
		points[i][1], points[i][0] = math.Sincos(2 * math.Pi * float64(i) / float64(n))
	}
	return points
}

// start returns the first layout, shaken so that no two vertices coincide.
func start(ctx context.Context, g *csr.Graph[int32], random *rand.Rand) ([][2]float64, error) {
	points := make([][2]float64, g.Len())
	for v := range points {
		points[v] = inDisc([2]float64{}, 0.01, random)
	}
	if len(points) < 4 || len(points) > 4*coarsest {
		return points, nil
	}
	exported, err := g.Export()
	if err != nil {
		return nil, err
	}
	pairs, err := spectral.Dense(ctx, exported.Pattern(), spectral.Options{Count: 2})
	if err != nil {
		return nil, err
	}
	for v := range points {
		points[v][0] += pairs[0].Vector[v]
		points[v][1] += pairs[1].Vector[v]
	}
	return points, nil
}

func inDisc(center [2]float64, radius float64, random *rand.Rand) [2]float64 {
	sin, cos := math.Sincos(2 * math.Pi * random.Float64())
	radius *= math.Sqrt(random.Float64())
	return [2]float64{center[0] + radius*cos, center[1] + radius*sin}
}

// spread scatters the members of each cluster around its place.
func spread(coarse *csr.Graph[int32], points [][2]float64, clusters []int32, random *rand.Rand) [][2]float64 {
	radius := stride(coarse, points) / 4
	fine := make([][2]float64, len(clusters))
	for v, cluster := range clusters {
		fine[v] = inDisc(points[cluster], radius, random)
	}
	return fine
}

// stride is the scale of a level's moves: the mean length of an edge, but no
// more than a few times the spacing of the vertices, which on a graph of hubs
// is far less.
func stride(g *csr.Graph[int32], points [][2]float64) float64 {
	if len(g.Neighbors) == 0 {
		return 1
	}
	length, _ := edgeLengths(g, points)
	xx, _, yy := moments(points)
	return min(length/float64(len(g.Neighbors)), 12*math.Sqrt((xx+yy)/float64(len(points))))
}

// edgeLengths sums the lengths and their cubes over both ends of every edge.
func edgeLengths(g *csr.Graph[int32], points [][2]float64) (sum, cubes float64) {
	for v, at := range points {
		for _, u := range g.Row(int32(v)) {
			dx, dy := points[u][0]-at[0], points[u][1]-at[1]
			length := math.Sqrt(dx*dx + dy*dy)
			sum, cubes = sum+length, cubes+length*length*length
		}
	}
	return sum, cubes
}

// relax moves every vertex along its force, by steps that shrink.
func (e *Engine) relax(ctx context.Context, g *csr.Graph[int32], points [][2]float64, share float64) error {
	n := float64(len(points))
	steps := min(int(share*levelBudget/(repelCost*n+2*float64(len(g.Neighbors)))), mostSteps)
	step := stride(g, points) / 2
	if steps < fewestSteps && n > coarsest {
		return e.smooth(ctx, g, points, step)
	}
	steps = max(steps, fewestSteps)
	cooling := math.Pow(0.03, 1/float64(steps))
	for range steps {
		// At this strength the pushes and pulls balance for the layout as a whole,
		// so no step is spent on growing or shrinking it.
		_, cubes := edgeLengths(g, points)
		repulsion := cubes / (n * (n - 1))
		e.tree.build(points)
		err := e.move(ctx, points, func(v int) [2]float64 {
			force := e.tree.push(points[v], repulsion)
			for _, u := range g.Row(int32(v)) {
				dx, dy := points[u][0]-points[v][0], points[u][1]-points[v][1]
				length := math.Sqrt(dx*dx + dy*dy)
				force[0], force[1] = force[0]+dx*length, force[1]+dy*length
			}
			return withLength(force, step)
		})
		if err != nil {
			return err
		}
		step *= cooling
	}
	return nil
}

// smooth draws each vertex toward the middle of its neighbors. The limit on a
// move keeps leaves from falling into their hub.
func (e *Engine) smooth(ctx context.Context, g *csr.Graph[int32], points [][2]float64, limit float64) error {
	const sweeps = 5
	for range sweeps {
		err := e.move(ctx, points, func(v int) (shift [2]float64) {
			row := g.Row(int32(v))
			weight := 0.8 / float64(len(row))
			for _, u := range row {
				shift[0] += weight * (points[u][0] - points[v][0])
				shift[1] += weight * (points[u][1] - points[v][1])
			}
			if shift[0]*shift[0]+shift[1]*shift[1] > limit*limit {
				return withLength(shift, limit)
			}
			return shift
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// move shifts all points at once, so the result does not depend on the threads.
func (e *Engine) move(ctx context.Context, points [][2]float64, shift func(v int) [2]float64) error {
	e.next = csr.Resize(e.next, len(points))
	parallel.Ranges(parallel.Threads(0), len(points), verticesPerTask, func(_, lo, hi int) {
		for v := lo; v < hi; v++ {
			by := shift(v)
			e.next[v] = [2]float64{points[v][0] + by[0], points[v][1] + by[1]}
		}
	})
	copy(points, e.next)
	return ctx.Err()
}

func withLength(v [2]float64, length float64) [2]float64 {
	scale := length / max(math.Sqrt(v[0]*v[0]+v[1]*v[1]), 1e-100)
	return [2]float64{scale * v[0], scale * v[1]}
}

// moments returns the variances and the covariance of the points.
func moments(points [][2]float64) (xx, xy, yy float64) {
	n := float64(len(points))
	var x, y float64
	for _, at := range points {
		x, y = x+at[0]/n, y+at[1]/n
	}
	for _, at := range points {
		dx, dy := at[0]-x, at[1]-y
		xx, xy, yy = xx+dx*dx, xy+dx*dy, yy+dy*dy
	}
	return xx / n, xy / n, yy / n
}

// turnLevel rotates the points until their principal axis is horizontal.
func turnLevel(points [][2]float64) {
	xx, xy, yy := moments(points)
	sin, cos := math.Sincos(math.Atan2(2*xy, xx-yy) / 2)
	for i, at := range points {
		points[i] = [2]float64{cos*at[0] + sin*at[1], cos*at[1] - sin*at[0]}
	}
}
