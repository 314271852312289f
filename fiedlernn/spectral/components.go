package spectral

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// nullPairs returns the wanted pairs of eigenvalue 0, of which a graph has one
// fewer than it has components.
func (p *problem) nullPairs(labels []int, components int) []Pair {
	var pairs []Pair
	for i := range min(components-1, p.count) {
		levels := make([]float64, components)
		if i == 0 {
			levels = separatingLevels(labels, components)
		} else {
			levels[i] = 1
		}
		x := make([]float64, len(labels))
		for v, label := range labels {
			x[v] = levels[label]
		}
		for range 2 { // the second pass removes the first one's rounding
			p.center(x)
			for _, earlier := range pairs {
				floats.AddScaled(x, -p.dot(x, earlier.Vector), earlier.Vector)
			}
		}
		pairs = append(pairs, p.pair(x))
	}
	return pairs
}

// separatingLevels gives each component a value of its own. The components go
// to the lighter sign in order of size, and the smallest end up next to zero,
// so that a split at the median cuts a small component or none.
func separatingLevels(labels []int, components int) []float64 {
	sizes, bySize := make([]int, components), make([]int, components)
	for _, label := range labels {
		sizes[label]++
		bySize[label] = label
	}
	slices.SortStableFunc(bySize, func(a, b int) int { return cmp.Compare(sizes[b], sizes[a]) })
	levels, surplus := make([]float64, components), 0
	for rank, label := range bySize {
		sign := 1
		if surplus > 0 {
			sign = -1
		}
		surplus += sign * sizes[label]
		levels[label] = float64(sign * (2*components - rank))
	}
	return levels
}

// byComponent returns the pairs of eigenvalue 0 and, if more are wanted, the
// lowest pairs of the components. Those are then few: no more than the count.
func (p *problem) byComponent(labels []int, components int, connected func(*problem) ([]Pair, error)) ([]Pair, error) {
	pairs := p.nullPairs(labels, components)
	missing := p.count - len(pairs)
	if missing == 0 {
		return pairs, nil
	}
	members := make([][]int, components)
	for v, label := range labels {
		members[label] = append(members[label], v)
	}
	for label, vertices := range members {
		if len(vertices) == 1 {
			continue
		}
		part, err := p.component(vertices, min(missing, len(vertices)-1))
		if err != nil {
			return nil, err
		}
		part.progress = func(done float64) { p.progress((float64(label) + done) / float64(components)) }
		found, err := connected(part)
		if err != nil {
			return nil, err
		}
		for _, pair := range found {
			x := make([]float64, len(labels))
			for i, v := range vertices {
				x[v] = pair.Vector[i]
			}
			pair.Vector = x
			pairs = append(pairs, pair)
		}
	}
	return pairs, nil
}

func (p *problem) component(vertices []int, count int) (*problem, error) {
	g, err := p.graph.Subgraph(vertices)
	if err != nil {
		return nil, err
	}
	return newProblem(g, Options{Count: count, Normalized: p.normalized})
}
