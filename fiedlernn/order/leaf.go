package order

// leaf orders the pieces that dissection leaves, by minimum degree.
//
// It includes the separator vertices around a piece as a halo (Pellegrini,
// Roman and Amestoy, 2000). Without them, the vertices on the piece's rim would
// seem to have the lowest degrees, though eliminating them first fills most.
type leaf struct {
	quotient quotient
	graph    sparse
	vertices []int32 // the piece and then the halo, by their numbers in the whole graph
	place    []int32 // one more than a vertex's index in vertices, or 0
}

// order rearranges run, which lists vertices of the whole graph.
func (l *leaf) order(whole *sparse, run []int32, watch *watch) {
	l.extract(whole, run)
	if l.quotient.order(&l.graph, run, watch); watch.ctx.Err() != nil {
		return
	}
	for i, v := range run {
		run[i] = l.vertices[v]
	}
}

func (l *leaf) extract(whole *sparse, run []int32) {
	if l.place == nil {
		l.place = make([]int32, whole.Len())
	}
	g := &l.graph
	l.vertices = append(l.vertices[:0], run...)
	for i, v := range run {
		l.place[v] = int32(i + 1)
	}
	g.Offsets, g.Neighbors = append(g.Offsets[:0], 0), g.Neighbors[:0]
	for _, v := range run {
		for _, u := range whole.Row(v) {
			if l.place[u] == 0 {
				l.vertices = append(l.vertices, u)
				l.place[u] = int32(len(l.vertices))
			}
			g.Neighbors = append(g.Neighbors, l.place[u]-1)
		}
		g.Offsets = append(g.Offsets, int32(len(g.Neighbors)))
	}
	l.addHaloRows(int32(len(run)))
	g.VertexWeights, g.TotalWeight = g.VertexWeights[:0], 0
	for _, v := range l.vertices {
		l.place[v] = 0
		g.TotalWeight += whole.VertexWeight(v)
		if len(whole.VertexWeights) > 0 {
			g.VertexWeights = append(g.VertexWeights, whole.VertexWeights[v])
		}
	}
}

// addHaloRows mirrors the piece's edges to the halo. A halo vertex's own row may
// be far longer than the piece, so it is never read.
func (l *leaf) addHaloRows(inner int32) {
	g := &l.graph
	g.Offsets = append(g.Offsets, make([]int32, len(l.vertices)-int(inner))...)
	ends := g.Offsets[1:]
	for _, u := range g.Neighbors {
		if u >= inner {
			ends[u]++
		}
	}
	// Each row's end is set to its start, and advances as the row is filled.
	total := int32(len(g.Neighbors))
	for u := int(inner); u < len(ends); u++ {
		ends[u], total = total, total+ends[u]
	}
	g.Neighbors = append(g.Neighbors, make([]int32, int(total)-len(g.Neighbors))...)
	for v := range inner {
		for _, u := range g.Row(v) {
			if u >= inner {
				g.Neighbors[ends[u]] = v
				ends[u]++
			}
		}
	}
}
