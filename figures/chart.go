package figures

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Series is one set of values in a chart. A value that is not finite is left
// out of the drawing.
type Series struct {
	// Name enters the legend unless it is empty.
	Name string
	X, Y []float64
	// Low and High are the ends of an interval around each Y. Both may be nil.
	Low, High []float64
	// Style picks the color and the marker, counting from 1. Zero means the
	// series' place in the call.
	Style int
	// Dashed tells apart two series of one style, with a dashed line, hollow
	// markers or pale bars.
	Dashed bool
}

func (s Series) check(length int) error {
	switch {
	case len(s.Y) != length:
		return fmt.Errorf("series %q has %d values of Y, not %d", s.Name, len(s.Y), length)
	case len(s.Low) != len(s.High) || len(s.Low) != 0 && len(s.Low) != length:
		return fmt.Errorf("series %q has %d values of Low and %d of High for %d of Y", s.Name, len(s.Low), len(s.High), length)
	}
	return nil
}

// clone keeps a figure from changing when its caller reuses the slices.
func (s Series) clone() Series {
	s.X, s.Y, s.Low, s.High = slices.Clone(s.X), slices.Clone(s.Y), slices.Clone(s.Low), slices.Clone(s.High)
	return s
}

func (s Series) pen(place int) pen {
	if s.Style > 0 {
		place = s.Style - 1
	}
	return pen{slot: place, dashed: s.Dashed}
}

// chart is a panel under construction.
type chart struct {
	panel
	axes Axes
	// sideways means that the values run along X.
	sideways bool
}

func newChart(axes Axes, sideways bool) *chart {
	c := &chart{panel: panel{plot: NewPlot(axes)}, axes: axes, sideways: sideways}
	c.plot.Add(layer(func(canvas draw.Canvas, p *plot.Plot) {
		axis := p.Y
		if sideways {
			axis = p.X
		}
		for _, tick := range axis.Tick.Marker.Ticks(axis.Min, axis.Max) {
			if !tick.IsMinor() && tick.Value > axis.Min {
				across(canvas, p, sideways, tick.Value, draw.LineStyle{Color: lightGray, Width: hairline})
			}
		}
	}))
	return c
}

func (c *chart) valueAxis() *plot.Axis {
	if c.sideways {
		return &c.plot.X
	}
	return &c.plot.Y
}

// addRules draws the rules over what has been added so far.
func (c *chart) addRules() {
	for i, rule := range c.axes.Rules {
		pen := pen{slot: i, rule: true}
		cover(c.valueAxis(), rule.At)
		c.legend.add(entry{name: rule.Name, pen: pen, line: true})
		c.plot.Add(layer(func(canvas draw.Canvas, p *plot.Plot) { across(canvas, p, c.sideways, rule.At, pen.line()) }))
	}
}

// coverSeries widens the value axis to hold s and its intervals.
func (c *chart) coverSeries(s Series) {
	cover(c.valueAxis(), s.Y...)
	cover(c.valueAxis(), s.Low...)
	cover(c.valueAxis(), s.High...)
}

// finish returns the figure. Its data has a row per value, placed by key.
func (c *chart) finish(series []Series, key func(s Series, i int) any) *Figure {
	keyName, valueName := c.axes.X, c.axes.Y
	if c.sideways {
		keyName, valueName = valueName, keyName
	}
	c.data = func() *Table {
		t := NewTable("", "series", cmp.Or(keyName, "x"), cmp.Or(valueName, "y"))
		if slices.ContainsFunc(series, func(s Series) bool { return len(s.Low) > 0 }) {
			t.Header = append(t.Header, "low", "high")
		}
		for _, s := range series {
			for i, y := range s.Y {
				if len(s.Low) > 0 {
					t.Add(s.Name, key(s, i), y, s.Low[i], s.High[i])
				} else {
					t.Add(s.Name, key(s, i), y)
				}
			}
		}
		return t
	}
	return single(c.panel)
}

// locate returns the place of a value on the canvas, if both axes show it.
func locate(c draw.Canvas, p *plot.Plot, x, y float64) (at vg.Point, ok bool) {
	if !shows(&p.X, x) || !shows(&p.Y, y) {
		return at, false
	}
	return vg.Point{X: c.X(p.X.Norm(x)), Y: c.Y(p.Y.Norm(y))}, true
}

// whisker draws an interval with a cap at each end, as far as it is on c.
func whisker(c draw.Canvas, style draw.LineStyle, from, to vg.Point, capLength vg.Length) {
	half := vg.Point{X: capLength / 2}
	if from.Y == to.Y && from.X != to.X {
		half = vg.Point{Y: capLength / 2}
	}
	c.StrokeLines(style, c.ClipLinesXY(
		[]vg.Point{from, to},
		[]vg.Point{from.Sub(half), from.Add(half)},
		[]vg.Point{to.Sub(half), to.Add(half)},
	)...)
}

func allWhole(values []float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) })
}
