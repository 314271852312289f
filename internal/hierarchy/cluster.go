package hierarchy

import (
	"github.com/fiedlernn/fiedlernn/internal/csr"
)

const unassigned = -1

// A cluster is a growing group of vertices. Its rating is the edge weight
// between it and the vertex ratedBy, which saves clearing ratings.
type cluster[W csr.Weight] struct {
	weight  int64
	ratedBy int32
	rating  W
}

// A loner is a vertex that found no room next to it. Its favorite is the
// cluster that it wanted, or unassigned if it has no neighbor to join.
type loner struct{ vertex, favorite int32 }

// clusterer groups vertices in one greedy pass.
type clusterer[W csr.Weight] struct {
	clusters []cluster[W]
	loners   []loner
	aside    []int32
	overflow []int32
}

// cluster fills assignment with clusters of at most the given weight, and
// returns their number. Vertices to be set aside are listed in c.aside.
func (c *clusterer[W]) cluster(g *csr.Graph[W], assignment []int32, limit int64, opts *Options) int {
	n := int32(g.Len())
	c.clusters = csr.Resize(c.clusters, int(n)/2+1)[:0]
	c.loners, c.aside = c.loners[:0], c.aside[:0]
	for v := range assignment {
		assignment[v] = unassigned
	}
	// Memory order keeps the pass in cache; the seed only picks where it begins.
	first := int32((opts.Seed * 0x9e3779b97f4a7c15 >> 32) * uint64(n) >> 32)
	for i := range n {
		v := first + i
		if v >= n {
			v -= n
		}
		if assignment[v] == unassigned {
			c.place(g, v, assignment, limit, opts.Parts)
		}
	}
	c.placeLoners(g, assignment, limit, opts)
	return len(c.clusters)
}

// place joins v to the neighboring cluster or free vertex that it is tied to
// most strongly for its weight.
func (c *clusterer[W]) place(g *csr.Graph[W], v int32, assignment []int32, limit int64, parts []int32) {
	own := g.VertexWeight(v)
	best, bestScore := int32(unassigned), float32(0)
	favorite, favoriteRating := int32(unassigned), W(0)
	for e := g.Offsets[v]; e < g.Offsets[v+1]; e++ {
		u, rating := g.Neighbors[e], g.EdgeWeight(e)
		if parts != nil && parts[u] != parts[v] {
			continue
		}
		var weight int64
		if id := assignment[u]; id == unassigned {
			weight = g.VertexWeight(u)
		} else {
			other := &c.clusters[id]
			if other.ratedBy == v {
				rating += other.rating
			}
			other.ratedBy, other.rating, weight = v, rating, other.weight
		}
		if weight+own > limit {
			if rating > favoriteRating {
				favorite, favoriteRating = u, rating
			}
		} else if score := float32(rating) / float32(weight+limit); score >= bestScore {
			best, bestScore = u, score
		}
	}
	switch {
	case best == unassigned:
		c.loners = append(c.loners, loner{v, favorite})
	case assignment[best] == unassigned:
		assignment[v] = c.open(own + g.VertexWeight(best))
		assignment[best] = assignment[v]
	default:
		assignment[v] = assignment[best]
		c.clusters[assignment[v]].weight += own
	}
}

func (c *clusterer[W]) open(weight int64) int32 {
	c.clusters = append(c.clusters, cluster[W]{weight: weight, ratedBy: unassigned})
	return int32(len(c.clusters) - 1)
}

// placeLoners gives each loner a cluster. If the graph would otherwise hardly
// shrink, as around hubs, loners that wanted the same neighbor share one:
// two-hop clustering.
func (c *clusterer[W]) placeLoners(g *csr.Graph[W], assignment []int32, limit int64, opts *Options) {
	share := 2*(len(c.clusters)+len(c.loners)) > g.Len()
	if share {
		c.overflow = csr.Zeroed(c.overflow, g.Len()+1)
	}
	previous := int32(0)
	for _, l := range c.loners {
		v, own := l.vertex, g.VertexWeight(l.vertex)
		if own < opts.SetAside && len(g.Row(v)) == 0 {
			c.aside = append(c.aside, v)
			continue
		}
		if !share {
			assignment[v] = c.open(own)
			continue
		}
		// The slot holds the last loner with this favorite, plus one.
		slot := &c.overflow[l.favorite+1]
		previous, *slot = *slot-1, v+1
		if previous >= 0 && c.clusters[assignment[previous]].weight+own <= limit &&
			(opts.Parts == nil || opts.Parts[previous] == opts.Parts[v]) {
			assignment[v] = assignment[previous]
			c.clusters[assignment[v]].weight += own
		} else {
			assignment[v] = c.open(own)
		}
	}
}
