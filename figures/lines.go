package figures

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Lines draws each series as a line, and its intervals as a band. A series
// without X is drawn at 1, 2, 3 and so on. Short series also get markers.
func Lines(axes Axes, series ...Series) *Figure {
	const mostMarkers = 16
	marked := !slices.ContainsFunc(series, func(s Series) bool { return len(s.Y) > mostMarkers })
	return xyChart(axes, series, entry{line: true, marker: marked})
}

// Scatter draws each series as markers, and its intervals as whiskers. A series
// without X is drawn at 1, 2, 3 and so on.
func Scatter(axes Axes, series ...Series) *Figure {
	return xyChart(axes, series, entry{marker: true})
}

// xyChart draws the series in the way that key shows.
func xyChart(axes Axes, series []Series, key entry) *Figure {
	c := newChart(axes, false)
	series = slices.Clone(series)
	whole := true
	for i, s := range series {
		s = s.clone()
		if s.X == nil {
			s.X = make([]float64, len(s.Y))
			for at := range s.X {
				s.X[at] = float64(at + 1)
			}
		}
		if err := s.check(len(s.X)); err != nil {
			return failed(err)
		}
		series[i], whole = s, whole && allWhole(s.X)
		cover(&c.plot.X, s.X...)
		c.coverSeries(s)
		if key.line {
			c.plot.Add(trace{s, s.pen(i)}.band())
		}
	}
	for i, s := range series {
		key.name, key.pen = s.Name, s.pen(i)
		c.legend.add(key)
		if key.line {
			c.plot.Add(trace{s, key.pen}.line())
		}
		if key.marker {
			c.plot.Add(trace{s, key.pen}.markers(!key.line))
		}
	}
	c.addRules()
	if whole && !axes.LogX {
		c.plot.X.Tick.Marker = linearTicks{whole: true}
	}
	pad(&c.plot.X, 0.03)
	pad(&c.plot.Y, 0.05)
	return c.finish(series, func(s Series, i int) any { return s.X[i] })
}

// trace is a series with X values, ready to draw.
type trace struct {
	Series
	pen pen
}

func (t trace) line() layer {
	return func(c draw.Canvas, p *plot.Plot) {
		var run []vg.Point
		flush := func() {
			if len(run) == 1 && c.Contains(run[0]) {
				t.pen.mark(c, run[0], markerRadius/2)
			}
			c.StrokeLines(t.pen.line(), c.ClipLinesXY(thin(run))...)
			run = run[:0]
		}
		for i, y := range t.Y {
			if at, ok := locate(c, p, t.X[i], y); ok {
				run = append(run, at)
			} else {
				flush()
			}
		}
		flush()
	}
}

// thin keeps the first, lowest, highest and last of each run of points in one
// column of pixels, which draws the same line with a bounded number of points.
func thin(points []vg.Point) (kept []vg.Point) {
	for start := 0; start < len(points); {
		low, high, end := start, start, start
		for ; end < len(points) && math.Abs(float64(points[end].X-points[start].X)) < float64(pixel); end++ {
			if points[end].Y < points[low].Y {
				low = end
			} else if points[end].Y > points[high].Y {
				high = end
			}
		}
		end = max(end, start+1)
		for _, i := range slices.Compact([]int{start, min(low, high), max(low, high), end - 1}) {
			kept = append(kept, points[i])
		}
		start = end
	}
	return kept
}

func (t trace) band() layer {
	return func(c draw.Canvas, p *plot.Plot) {
		var below, above []vg.Point
		for i := range t.Low {
			if low, high, ok := t.interval(c, p, i); ok {
				below, above = append(below, low), append(above, high)
			}
		}
		slices.Reverse(above)
		fill := t.pen.color()
		c.FillPolygon(color.NRGBA{fill.R, fill.G, fill.B, 56}, c.ClipPolygonXY(append(thin(below), thin(above)...)))
	}
}

func (t trace) interval(c draw.Canvas, p *plot.Plot, i int) (low, high vg.Point, ok bool) {
	low, lowOK := locate(c, p, t.X[i], t.Low[i])
	high, highOK := locate(c, p, t.X[i], t.High[i])
	return low, high, lowOK && highOK
}

func (t trace) markers(whiskers bool) layer {
	return func(c draw.Canvas, p *plot.Plot) {
		if len(t.Y) > mostVectorMarks {
			t.rasterize(c, p)
			return
		}
		for i := range t.Low {
			if low, high, ok := t.interval(c, p, i); ok && whiskers {
				whisker(c, draw.LineStyle{Color: t.pen.color(), Width: 0.7}, low, high, 3)
			}
		}
		radius := markerRadius * vg.Length(min(1, math.Pow(40/float64(len(t.Y)), 0.25)))
		for i, y := range t.Y {
			if at, ok := locate(c, p, t.X[i], y); ok && c.Contains(at) {
				t.pen.mark(c, at, radius)
			}
		}
	}
}

func (t trace) rasterize(c draw.Canvas, p *plot.Plot) {
	r := newRaster(c.Rectangle, []color.NRGBA{t.pen.color()})
	for i, y := range t.Y {
		if at, ok := locate(c, p, t.X[i], y); ok {
			r.dot(at, 0.4, 0)
		}
	}
	r.draw(c)
}
