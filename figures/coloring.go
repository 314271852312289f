package figures

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// coloring gives each vertex of a drawing one of a few pens.
type coloring struct {
	pens   []pen
	of     []uint8
	legend legend
}

// partPens leave out the palette's black, which marks the cut. The first two
// are both round, so that a name fits in either.
var partPens = []pen{{}, {tone: palette[1]}, {slot: 2}, {slot: 3}, {slot: 1, tone: palette[5]}}

func colorVertices(g *graph.Graph, d Drawing) coloring {
	switch {
	case d.Values != nil:
		return colorByValue(d.Values)
	case d.Labels != nil:
		return colorByPart(g, d.Labels)
	}
	return coloring{pens: partPens[:1], of: make([]uint8, g.NumVertices())}
}

func (c coloring) tones() (tones []color.NRGBA) {
	for _, pen := range c.pens {
		tones = append(tones, pen.color())
	}
	return tones
}

// colorByValue runs from navy through rose to gold, always growing lighter.
func colorByValue(values []float64) coloring {
	const steps = 16
	low, high := slices.Min(values), slices.Max(values)
	c := coloring{of: make([]uint8, len(values))}
	for step := range steps + 1 {
		share := float64(step) / steps
		tone := mix(palette[0], palette[2], min(2*share, 1))
		if share > 0.5 {
			tone = mix(palette[2], palette[1], 2*share-1)
		}
		c.pens = append(c.pens, pen{tone: tone})
		if step%(steps/2) == 0 && (step == 0 || high > low) {
			value := low + share*(high-low)
			if math.Abs(value) < (high-low)/1000 {
				value = 0
			}
			c.legend.add(entry{name: tidy(fmt.Sprintf("%.3g", value)), pen: c.pens[step], marker: true})
		}
	}
	for v, value := range values {
		if high > low {
			c.of[v] = uint8(steps*((value-low)/(high-low)) + 0.5)
		}
	}
	return c
}

func colorByPart(g *graph.Graph, labels []int) coloring {
	parts := slices.Compact(slices.Sorted(slices.Values(labels)))
	index, members := make([]int, len(labels)), make([][]int, len(parts))
	for v, label := range labels {
		index[v], _ = slices.BinarySearch(parts, label)
		members[index[v]] = append(members[index[v]], v)
	}
	c := coloring{pens: partPens, of: make([]uint8, len(labels))}
	for part, vertices := range members {
		choice := part
		if len(parts) <= len(partPens) {
			c.legend.add(entry{name: fmt.Sprint("Part ", parts[part]), pen: partPens[part], marker: true})
		} else {
			choice = c.rarestAround(g, vertices, index)
		}
		for _, v := range vertices {
			c.of[v] = uint8(choice)
		}
	}
	return c
}

// rarestAround returns the pen that is on the fewest edges between a part's
// vertices and the parts before it.
func (c coloring) rarestAround(g *graph.Graph, vertices, partOf []int) int {
	part := partOf[vertices[0]]
	touching := make([]int, len(c.pens))
	for _, v := range vertices {
		for _, u := range g.Neighbors(v) {
			if partOf[u] < part {
				touching[c.of[u]]++
			}
		}
	}
	// Ties go round the pens, so that all of them are used.
	best := part % len(touching)
	for i := range touching {
		if pen := (part + i) % len(touching); touching[pen] < touching[best] {
			best = pen
		}
	}
	return best
}
