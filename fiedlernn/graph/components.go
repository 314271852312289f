package graph

// Components labels each vertex with its connected component and counts the
// components. They are numbered in the order of their lowest vertices.
func (g *Graph) Components() (labels []int, count int) {
	labels = make([]int, g.NumVertices())
	for v := range labels {
		labels[v] = -1
	}
	queue := make([]int32, 0, len(labels))
	for root := range labels {
		if labels[root] >= 0 {
			continue
		}
		labels[root] = count
		queue = append(queue[:0], int32(root))
		for head := 0; head < len(queue); head++ {
			for _, u := range g.Neighbors(int(queue[head])) {
				if labels[u] < 0 {
					labels[u] = count
					queue = append(queue, u)
				}
			}
		}
		count++
	}
	return labels, count
}

// Connected reports whether g has exactly one component.
func (g *Graph) Connected() bool {
	_, count := g.Components()
	return count == 1
}
