// Package hierarchy shrinks a graph level by level: it groups vertices into
// clusters and contracts each cluster to one vertex. Every multilevel method
// in the project builds its levels here.
package hierarchy

import (
	"context"
	"math"

	"github.com/fiedlernn/fiedlernn/internal/csr"
)

// Options say how fast and how far a graph shrinks.
type Options struct {
	// Size ends the hierarchy at the first level of at most this many vertices.
	// It ends sooner if the graph stops shrinking.
	Size int
	// Entries, if positive, ends it sooner, at the first level with at most this
	// many entries in Neighbors.
	Entries int
	// Growth limits a cluster to this many times the mean vertex weight of the
	// level that it is formed on. Zero means 4.
	Growth float64
	// Ball, if positive, clusters an unweighted mesh by breadth-first search
	// until a cluster has at least this many vertices. That reads a fraction of
	// the edges that rating every vertex's choices does, for rougher clusters.
	Ball int
	// MaxWeight limits a cluster on every level. Zero means no limit.
	MaxWeight int64
	// Parts, if set, labels the vertices, and no cluster mixes labels.
	Parts []int32
	// SetAside drops from the next level each vertex that has no edges and
	// weighs less than this. See [Hierarchy.Aside].
	SetAside int64
	// Seed varies the clusters. They do not depend on Threads.
	Seed uint64
	// Threads is the number of goroutines to use. Zero means one.
	Threads int
}

// Hierarchy is a graph with its coarser versions. The zero value is ready to
// use, and a hierarchy that is built again reuses its memory.
type Hierarchy[W csr.Weight] struct {
	// Aside holds the weights of the vertices that were set aside. The i-th of
	// them maps to the negative number ^i.
	Aside []int64

	finest     *csr.Graph[W]
	levels     []*level[W]
	depth      int
	clusterer  clusterer[W]
	contractor Contractor[W]
}

type level[W csr.Weight] struct {
	graph     csr.Graph[W]
	fromFiner []int32
	parts     []int32
}

// stepsPerPoll is how often a loop over vertices looks for cancellation.
const stepsPerPoll = 1 << 12

// Beyond largeEntries a graph's memory matters more than the cost of getting it.
const largeEntries = 1 << 20

// stalled is the share of vertices above which a further level is not worth
// its cost.
const stalled = 0.9

// Build coarsens g, which becomes level 0.
func (h *Hierarchy[W]) Build(ctx context.Context, g *csr.Graph[W], opts Options) error {
	h.finest, h.depth, h.Aside = g, 0, h.Aside[:0]
	for ctx.Err() == nil && g.Len() > max(opts.Size, 1) && (opts.Entries <= 0 || len(g.Neighbors) > opts.Entries) {
		if h.depth == len(h.levels) {
			h.levels = append(h.levels, new(level[W]))
		}
		next := h.levels[h.depth]
		next.fromFiner = csr.Resize(next.fromFiner, g.Len())
		count := h.clusterer.cluster(ctx, g, next.fromFiner, clusterLimit(g, &opts), &opts)
		if ctx.Err() != nil || count == 0 || float64(count) > stalled*float64(g.Len()) {
			break
		}
		for _, v := range h.clusterer.aside {
			next.fromFiner[v] = ^int32(len(h.Aside))
			h.Aside = append(h.Aside, g.VertexWeight(v))
		}
		h.contractor.contract(ctx, g, next.fromFiner, count, &next.graph, opts.Threads)
		if opts.Parts != nil {
			next.restrict(opts.Parts)
			opts.Parts = next.parts
		}
		h.depth++
		if h.depth > 1 && len(g.Neighbors) > largeEntries && 4*len(next.graph.Neighbors) > 3*len(g.Neighbors) {
			h.skipLevel()
		}
		g = h.Graph(h.depth)
		opts.Seed++
	}
	if len(h.finest.Neighbors) > largeEntries {
		h.clusterer, h.contractor = clusterer[W]{}, Contractor[W]{}
	}
	return ctx.Err()
}

// skipLevel drops the level below the coarsest, and keeps its memory for the
// next. A graph of hubs sheds few edges per level, and would otherwise be held
// many times over.
func (h *Hierarchy[W]) skipLevel() {
	middle, coarsest := h.levels[h.depth-2], h.levels[h.depth-1]
	for v, cluster := range middle.fromFiner {
		if cluster >= 0 {
			middle.fromFiner[v] = coarsest.fromFiner[cluster]
		}
	}
	middle.graph, coarsest.graph = coarsest.graph, middle.graph
	middle.parts, coarsest.parts = coarsest.parts, middle.parts
	h.depth--
}

// clusterLimit keeps the last step from overshooting the wanted size by much.
func clusterLimit[W csr.Weight](g *csr.Graph[W], opts *Options) int64 {
	growth := opts.Growth
	if growth == 0 {
		growth = 4
	}
	growth = min(growth, max(2.5, 1.7*float64(g.Len())/float64(max(opts.Size, 1))))
	limit := int64(math.Round(growth * float64(g.TotalWeight) / float64(g.Len())))
	if opts.MaxWeight > 0 {
		limit = min(limit, opts.MaxWeight)
	}
	return limit
}

func (l *level[W]) restrict(finerParts []int32) {
	l.parts = csr.Resize(l.parts, l.graph.Len())
	for v, cluster := range l.fromFiner {
		if cluster >= 0 {
			l.parts[cluster] = finerParts[v]
		}
	}
}

// Depth returns the number of the coarsest level.
func (h *Hierarchy[W]) Depth() int { return h.depth }

// Graph returns a level, from 0 to [Hierarchy.Depth].
func (h *Hierarchy[W]) Graph(level int) *csr.Graph[W] {
	if level == 0 {
		return h.finest
	}
	return &h.levels[level-1].graph
}

// Map returns, for each vertex of a level, its vertex on the next coarser one.
func (h *Hierarchy[W]) Map(level int) []int32 { return h.levels[level].fromFiner }

// Parts returns [Options.Parts] as carried to a level above 0.
func (h *Hierarchy[W]) Parts(level int) []int32 { return h.levels[level-1].parts }
