// Package graphnet runs the graph network, which reads a graph's structure and
// so works at any size and under any numbering of the vertices.
//
// A trunk without weights measures distances from landmarks, smooths them, and
// combines them into Ritz vectors. Two learned heads follow. One improves the
// Ritz vectors into an estimate of the lowest eigenvectors. The other mixes
// them into eight candidate scores and drives each toward a small balanced
// cut. A large graph is coarsened first, and the vectors pass through the
// layers again on each level on the way back.
package graphnet

import (
	"context"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/hierarchy"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// Candidates is the number of scores that one call gives.
const Candidates = vec.Lanes

// A graph of more than directSize vertices is coarsened to about coarseSize.
const (
	directSize = 400
	coarseSize = 200
)

// Workspace holds the memory of the network. The zero value is ready to use,
// and its layers allocate nothing once it has seen a graph as large. It serves
// one goroutine, and each call overwrites the results of the last.
type Workspace[W csr.Weight] struct {
	// Model holds the weights. Nil means [Default].
	Model *Model
	// Hasty halves the time of [Workspace.Estimate] on a large graph, for a
	// solver that goes on from it. Clusters are larger, and the finest level
	// is only smoothed.
	Hasty bool

	layers
	surveyor  surveyor
	hierarchy hierarchy.Hierarchy[W]
	masses    [][]float64
	ranking   [Candidates]int
	candidate []float32
	// guide is the first Ritz vector, which passes the layers by and competes
	// at the end. Layers move a boundary a few hops, too little to balance a
	// long thin graph, whereas a smooth vector can be cut anywhere.
	guide []float32
}

// guideLane carries the guide from level to level.
const guideLane = Candidates - 1

// Score computes the candidate scores for cutting g so that the given share of
// its vertex weight, between 0 and 1, lies on the side of the low scores. The
// seed picks the landmarks. The graph must have a vertex. The only error is
// that of the context.
func (w *Workspace[W]) Score(ctx context.Context, g *csr.Graph[W], share float64, seed uint64) error {
	w.weigh(g)
	if err := w.descend(ctx, g, seed); err != nil {
		return err
	}
	m, depth := w.model(), w.hierarchy.Depth()
	if depth > 0 {
		w.guide = getLane(w.guide, w.layers.Score, 0)
	}
	w.propose(m)
	for level := depth; ; level-- {
		if err := w.cutHead(ctx, m.Cut, share); err != nil {
			return err
		}
		if level == 0 {
			break
		}
		// Sides are on the scale that the first layer expects, as scores are not.
		w.layers.Score, w.Side = w.Side, w.layers.Score
		setLane(w.layers.Score, guideLane, w.guide)
		w.ascend(level - 1)
		w.guide = getLane(w.guide, w.layers.Score, guideLane)
	}
	if w.ranking = w.rank(share); depth > 0 {
		setLane(w.layers.Score, w.ranking[Candidates-1], w.guide)
		w.ranking = w.rank(share)
	}
	return nil
}

// Candidate returns a score from [Workspace.Score], one entry per vertex. Rank
// 0 cuts least and rank [Candidates] − 1 most. The slice is overwritten by the
// next call.
func (w *Workspace[W]) Candidate(rank int) []float32 {
	w.candidate = getLane(w.candidate, w.layers.Score, w.ranking[rank])
	return w.candidate
}

func getLane(dst []float32, rows []vec.Row, lane int) []float32 {
	dst = csr.Resize(dst, len(rows))
	for v := range rows {
		dst[v] = rows[v][lane]
	}
	return dst
}

func setLane(rows []vec.Row, lane int, values []float32) {
	for v, value := range values {
		rows[v][lane] = value
	}
}

// Estimate approximates the lowest eigenvectors of Lx = λMx beside the
// constant one, where M holds the given positive masses. Lane 0 is the Fiedler
// vector. Lanes for which a small graph has no room are zero.
func (w *Workspace[W]) Estimate(ctx context.Context, g *csr.Graph[W], mass []float64) ([]vec.Row, error) {
	copy(w.levelMass(0, g.Len()), mass)
	if err := w.descend(ctx, g, 0); err != nil {
		return nil, err
	}
	for level := w.hierarchy.Depth(); ; level-- {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		w.fiedlerHead(w.model())
		w.separate()
		if level == 0 {
			return w.layers.Score, nil
		}
		if w.ascend(level - 1); level == 1 && w.Hasty {
			return w.layers.Score, nil
		}
	}
}

// Fiedler is lane 0 of [Workspace.Estimate], in memory of its own.
func (w *Workspace[W]) Fiedler(ctx context.Context, g *csr.Graph[W], mass []float64) ([]float64, error) {
	rows, err := w.Estimate(ctx, g, mass)
	if err != nil {
		return nil, err
	}
	x := make([]float64, len(rows))
	for v := range rows {
		x[v] = float64(rows[v][0])
	}
	return x, nil
}

func (w *Workspace[W]) model() *Model {
	if w.Model == nil {
		return Default()
	}
	return w.Model
}

// weigh takes the masses from the vertex weights.
func (w *Workspace[W]) weigh(g *csr.Graph[W]) {
	mass := w.levelMass(0, g.Len())
	for v := range mass {
		mass[v] = 1
		if g.TotalWeight > 0 {
			mass[v] = float64(g.VertexWeight(int32(v)))
		}
	}
}

func (w *Workspace[W]) levelMass(level, n int) []float64 {
	if level == len(w.masses) {
		w.masses = append(w.masses, nil)
	}
	w.masses[level] = csr.Zeroed(w.masses[level], n)
	return w.masses[level]
}

// descend coarsens g and runs the trunk on the coarsest level.
func (w *Workspace[W]) descend(ctx context.Context, g *csr.Graph[W], seed uint64) error {
	options := hierarchy.Options{Size: directSize, Seed: seed}
	if g.Len() > directSize {
		options.Size = coarseSize
	}
	if w.Hasty {
		options.Growth = 8
	}
	if err := w.hierarchy.Build(ctx, g, options); err != nil {
		return err
	}
	depth := w.hierarchy.Depth()
	for level := range depth {
		coarse := w.levelMass(level+1, w.hierarchy.Graph(level+1).Len())
		for v, cluster := range w.hierarchy.Map(level) {
			coarse[cluster] += w.masses[level][v]
		}
	}
	load(&w.level, w.hierarchy.Graph(depth), w.masses[depth])
	// The rows that swap places are sized once, for the finest level.
	w.resizeVectors(g.Len())
	w.resizeVectors(len(w.mass))
	w.surveyor.survey(w.layers.Score, &w.level, seed)
	w.trunk(w.model())
	return nil
}

// ascend carries the vectors to a level from the next coarser one.
func (w *Workspace[W]) ascend(level int) {
	load(&w.level, w.hierarchy.Graph(level), w.masses[level])
	w.interpolate(w.hierarchy.Map(level))
}
