package vnsolver

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"math/rand/v2"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// Colors names a color scheme. The background is always white.
type Colors string

// The paper's color schemes.
const (
	// UniformColors has red nodes and black edges.
	UniformColors Colors = "uniform"
	// Gray has gray nodes and black edges.
	Gray Colors = "gray"
	// RandomColors gives every node and every edge a color of its own.
	RandomColors Colors = "random"
)

// The sides of a drawing, in pixels.
const (
	minSize, defaultSize, maxSize = 16, 224, 2048
)

// Style says how to turn positions into pixels. The zero value is the paper's.
type Style struct {
	// Size is the width and height in pixels, from 16 to 2048. Zero means 224.
	Size int `json:",omitempty"`
	// NodeSize is a node's diameter and Thickness an edge's width, in pixels
	// and at most a quarter of Size. Zero means 2.
	NodeSize  float64 `json:",omitempty"`
	Thickness float64 `json:",omitempty"`
	// Colors is the color scheme. Empty means [UniformColors].
	Colors Colors `json:",omitempty"`
}

// Resolve returns s with its defaults filled in, or says what is wrong with it.
func (s Style) Resolve() (Style, error) {
	s = Style{cmp.Or(s.Size, defaultSize), cmp.Or(s.NodeSize, 2), cmp.Or(s.Thickness, 2), cmp.Or(s.Colors, UniformColors)}
	widest := float64(s.Size) / 4
	switch {
	case s.Size < minSize || s.Size > maxSize:
		return s, fmt.Errorf("drawing of %d pixels: the size must be from %d to %d", s.Size, minSize, maxSize)
	case !(s.NodeSize > 0 && s.NodeSize <= widest && s.Thickness > 0 && s.Thickness <= widest):
		return s, fmt.Errorf("node size %g and thickness %g: both must be above 0 and at most %g", s.NodeSize, s.Thickness, widest)
	case s.Colors != UniformColors && s.Colors != Gray && s.Colors != RandomColors:
		return s, fmt.Errorf("unknown color scheme %q", s.Colors)
	}
	return s, nil
}

// Draw returns the picture of g that a classifier sees. The seed decides
// [Random] positions and [RandomColors].
func Draw(g *graph.Graph, layout Layout, style Style, seed uint64) (*image.RGBA, error) {
	points, err := layout.Place(g, seed)
	if err != nil {
		return nil, err
	}
	return DrawAt(g, points, style, seed)
}

// DrawAt is [Draw] with a position for each vertex in place of a layout.
func DrawAt(g *graph.Graph, points []Point, style Style, seed uint64) (*image.RGBA, error) {
	sheet, err := newSheet(g, points, style)
	if err != nil {
		return nil, err
	}
	nodeColor, edgeColor := sheet.style.Colors.palette(seed)
	sheet.drawEdges(g, edgeColor)
	sheet.drawNodes(nodeColor)
	return sheet.RGBA, nil
}

// DrawCycle draws g in light gray with a Hamiltonian cycle over it in blue.
func DrawCycle(g *graph.Graph, cycle []int, points []Point, style Style) (*image.RGBA, error) {
	sheet, err := newSheet(g, points, style)
	if err != nil {
		return nil, err
	}
	if err := Verify(g, cycle); err != nil {
		return nil, err
	}
	sheet.drawEdges(g, always(lightGray))
	for i, v := range cycle {
		sheet.segment(sheet.pixels[v], sheet.pixels[cycle[(i+1)%len(cycle)]], 1.5*sheet.style.Thickness, blue)
	}
	sheet.drawNodes(always(red))
	return sheet.RGBA, nil
}

func (c Colors) palette(seed uint64) (node, edge func() ink) {
	switch c {
	case Gray:
		return always(gray), always(black)
	case RandomColors:
		random := rand.NewPCG(seed, streamColors)
		next := func() ink { return ink(random.Uint64()) | black }
		return next, next
	}
	return always(red), always(black)
}

func always(color ink) func() ink { return func() ink { return color } }

// sheet is a canvas with the vertices' positions on it.
type sheet struct {
	canvas
	style  Style
	pixels []Point
}

func newSheet(g *graph.Graph, points []Point, style Style) (*sheet, error) {
	style, err := style.Resolve()
	if err != nil {
		return nil, err
	}
	if err := checkGraph(g); err != nil {
		return nil, err
	}
	if len(points) != g.NumVertices() {
		return nil, fmt.Errorf("%d positions for %d vertices", len(points), g.NumVertices())
	}
	// The margin holds any node or stroke, so the canvas never has to clip. A
	// cycle's diagonal stroke reaches furthest: 1.5·√2/2 thicknesses.
	margin := max(style.NodeSize/2, 1.1*style.Thickness) + 1
	span := float64(style.Size) - 2*margin
	pixels := make([]Point, len(points))
	for v, p := range points {
		const rounding = 1e-9
		if !(max(math.Abs(p.X-0.5), math.Abs(p.Y-0.5)) <= 0.5+rounding) {
			return nil, fmt.Errorf("vertex %d lies at %v, outside the unit square", v, p)
		}
		pixels[v] = Point{margin + p.X*span, margin + (1-p.Y)*span}
	}
	return &sheet{newCanvas(style.Size), style, pixels}, nil
}

func (s *sheet) drawEdges(g *graph.Graph, color func() ink) {
	for edge := range g.Edges() {
		s.segment(s.pixels[edge.U], s.pixels[edge.V], s.style.Thickness, color())
	}
}

func (s *sheet) drawNodes(color func() ink) {
	for _, center := range s.pixels {
		s.disc(center, s.style.NodeSize/2, color())
	}
}
