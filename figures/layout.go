package figures

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/await"
	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/forces"
)

// LayoutOptions tunes [Layout]. The zero value is the default.
type LayoutOptions struct {
	// Seed picks among equally likely layouts.
	Seed uint64
	// Progress, if set, hears the share of the work that is done, from 0 to 1.
	Progress func(done float64)
}

// Layout places the vertices of g in the plane by a multilevel force-directed
// method (Hu, "Efficient and high quality force-directed graph drawing", 2005).
// Components are laid out apart and packed in rows, each in an area that
// matches its size. Weights are ignored. One seed gives one layout.
func Layout(ctx context.Context, g *graph.Graph, options LayoutOptions) ([][2]float64, error) {
	if g == nil {
		return nil, errors.New("there is no graph to lay out")
	}
	return await.Reporting(ctx, options.Progress, func(progress func(float64)) ([][2]float64, error) {
		options.Progress = progress
		return layOut(ctx, g, options)
	})
}

func layOut(ctx context.Context, g *graph.Graph, options LayoutOptions) ([][2]float64, error) {
	n := g.NumVertices()
	coordinates, place := make([][2]float64, n), make([]int32, n)
	random := rand.New(rand.NewPCG(options.Seed, 0))
	var engine forces.Engine
	var part csr.Graph[int32]
	shelves := shelves{width: 1.25 * math.Sqrt(float64(n))}
	placed := 0
	for _, vertices := range components(g) {
		if options.Progress != nil {
			engine.Progress = func(done float64) { options.Progress((float64(placed) + done*float64(len(vertices))) / float64(n)) }
		}
		extract(g, vertices, place, &part)
		points, err := engine.Layout(ctx, &part, float64(len(vertices))/float64(n), random)
		if err != nil {
			return nil, err
		}
		shelves.add(points)
		placed += len(vertices)
		for i, v := range vertices {
			// Further digits would only lengthen the figure's CSV.
			coordinates[v] = [2]float64{math.Round(points[i][0]*1e3) / 1e3, math.Round(points[i][1]*1e3) / 1e3}
		}
	}
	if options.Progress != nil {
		options.Progress(1)
	}
	return coordinates, nil
}

// components lists the vertices of each component, the largest first.
func components(g *graph.Graph) [][]int32 {
	labels, count := g.Components()
	members := make([][]int32, count)
	for v, label := range labels {
		members[label] = append(members[label], int32(v))
	}
	slices.SortStableFunc(members, func(a, b []int32) int { return cmp.Compare(len(b), len(a)) })
	return members
}

// extract sets part to the pattern of a component, in time linear in its size.
// place is scratch space with an entry per vertex of g.
func extract(g *graph.Graph, vertices, place []int32, part *csr.Graph[int32]) {
	for i, v := range vertices {
		place[v] = int32(i)
	}
	part.Offsets, part.Neighbors, part.TotalWeight = append(part.Offsets[:0], 0), part.Neighbors[:0], int64(len(vertices))
	for _, v := range vertices {
		for _, u := range g.Neighbors(int(v)) {
			part.Neighbors = append(part.Neighbors, place[u])
		}
		part.Offsets = append(part.Offsets, int32(len(part.Neighbors)))
	}
}

// shelves packs components from left to right in rows that run downward.
type shelves struct {
	width, x, y, rowHeight float64
}

// add scales a component of m vertices to a side of about √m, and moves it to
// the next free place.
func (s *shelves) add(points [][2]float64) {
	const gap = 0.6
	box := boundsOf(points)
	scale := (math.Sqrt(float64(len(points))) - gap) / max(box.width(), box.height(), 1e-300)
	if s.x > 0 && s.x+scale*box.width() > s.width {
		s.x, s.y, s.rowHeight = 0, s.y-s.rowHeight-gap, 0
	}
	for i, at := range points {
		points[i] = [2]float64{s.x + scale*(at[0]-box.low[0]), s.y - scale*(box.high[1]-at[1])}
	}
	s.x += scale*box.width() + gap
	s.rowHeight = max(s.rowHeight, scale*box.height())
}

// bounds is the smallest upright box around some points.
type bounds struct{ low, high [2]float64 }

func boundsOf(points [][2]float64) bounds {
	b := bounds{points[0], points[0]}
	for _, at := range points {
		b.low = [2]float64{min(b.low[0], at[0]), min(b.low[1], at[1])}
		b.high = [2]float64{max(b.high[0], at[0]), max(b.high[1], at[1])}
	}
	return b
}

func (b bounds) width() float64 { return b.high[0] - b.low[0] }

func (b bounds) height() float64 { return b.high[1] - b.low[1] }

func (b bounds) center() [2]float64 {
	return [2]float64{(b.low[0] + b.high[0]) / 2, (b.low[1] + b.high[1]) / 2}
}
