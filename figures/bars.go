package figures

import (
	"fmt"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// groupWidth is the share of a category's slot that its series fill.
const groupWidth = 0.8

// Bars draws a group of bars for each category, one from each series, with
// whiskers for the intervals. The series' X is not used. Bars start at zero, or
// on a logarithmic axis at the power of ten below the smallest value.
func Bars(axes Axes, categories []string, series ...Series) *Figure {
	axes.LogX = false
	c := newChart(axes, false)
	c.categories = slices.Clone(categories)
	series, err := c.addCategories(&c.plot.X, categories, series)
	if err != nil {
		return failed(err)
	}
	for i, s := range series {
		c.legend.add(entry{name: s.Name, pen: s.pen(i), area: true})
		c.plot.Add(trace{s, s.pen(i)}.bars(groupWidth / float64(len(series))))
	}
	c.addRules()
	standOnBase(&c.plot.Y)
	return c.finish(series, func(_ Series, i int) any { return c.categories[i] })
}

// Intervals draws a row for each category, with a marker and a whisker from each
// series. It suits long names, and ratios on a logarithmic axis. The values are
// in the series' Y, and run along the X axis.
func Intervals(axes Axes, categories []string, series ...Series) *Figure {
	axes.LogY = false
	c := newChart(axes, true)
	categories = slices.Clone(categories)
	series, err := c.addCategories(&c.plot.Y, categories, series)
	if err != nil {
		return failed(err)
	}
	c.plot.Y.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	c.plot.Add(layer(func(canvas draw.Canvas, p *plot.Plot) {
		for row := 1; row < len(categories); row++ {
			across(canvas, p, false, float64(row)-0.5, draw.LineStyle{Color: lightGray, Width: hairline / 2})
		}
	}))
	for i, s := range series {
		c.legend.add(entry{name: s.Name, pen: s.pen(i), marker: true})
	}
	c.addRules()
	for i, s := range series {
		c.plot.Add(trace{s, s.pen(i)}.sidewaysMarkers())
	}
	pad(&c.plot.X, 0.05)
	f := c.finish(series, func(_ Series, i int) any { return categories[i] })
	f.Height = 70 + vg.Length(len(categories)*(7+4*len(series)))
	return f
}

// addCategories labels the axis and returns copies of the series whose X is
// their place in each category's slot.
func (c *chart) addCategories(axis *plot.Axis, categories []string, series []Series) ([]Series, error) {
	axis.Min, axis.Max = -0.5, float64(max(len(categories), 1))-0.5
	axis.Tick.Marker = categoryTicks(categories)
	placed := make([]Series, len(series))
	for i, s := range series {
		if err := s.check(len(categories)); err != nil {
			return nil, fmt.Errorf("%w, the number of categories", err)
		}
		placed[i] = s.clone()
		placed[i].X = make([]float64, len(categories))
		for at := range categories {
			placed[i].X[at] = float64(at) + groupWidth*((float64(i)+0.5)/float64(len(series))-0.5)
		}
		c.coverSeries(s)
	}
	return placed, nil
}

// standOnBase makes an axis start where bars do.
func standOnBase(axis *plot.Axis) {
	if isLog(axis) {
		pad(axis, 0.05)
		axis.Min = math.Pow10(int(math.Floor(math.Log10(axis.Min))))
		return
	}
	cover(axis, 0)
	positive := axis.Min == 0
	if pad(axis, 0.05); positive {
		axis.Min = 0
	}
}

func (t trace) bars(width float64) layer {
	return func(c draw.Canvas, p *plot.Plot) {
		base := min(max(p.Y.Min, 0), p.Y.Max)
		for i, y := range t.Y {
			if !shows(&p.Y, y) {
				continue
			}
			foot, _ := locate(c, p, t.X[i]-width/2, base)
			head, _ := locate(c, p, t.X[i]+width/2, min(max(y, p.Y.Min), p.Y.Max))
			if foot.Y != head.Y && c.ContainsX((foot.X+head.X)/2) {
				t.pen.fillBox(c, vg.Rectangle{Min: foot, Max: head})
			}
			if len(t.Low) == 0 {
				continue
			}
			// The white edge keeps a whisker visible on a dark bar.
			if low, high, ok := t.interval(c, p, i); ok {
				capLength := min((head.X-foot.X)/2, 4)
				whisker(c, draw.LineStyle{Color: white, Width: 1.2}, low, high, capLength)
				whisker(c, draw.LineStyle{Color: ink, Width: 0.6}, low, high, capLength)
			}
		}
	}
}

func (t trace) sidewaysMarkers() layer {
	return func(c draw.Canvas, p *plot.Plot) {
		for i := range t.Low {
			low, lowOK := locate(c, p, t.Low[i], t.X[i])
			high, highOK := locate(c, p, t.High[i], t.X[i])
			if lowOK && highOK {
				whisker(c, draw.LineStyle{Color: t.pen.color(), Width: 0.9}, low, high, 0)
			}
		}
		for i, y := range t.Y {
			if at, ok := locate(c, p, y, t.X[i]); ok && c.Contains(at) {
				t.pen.mark(c, at, markerRadius)
			}
		}
	}
}

// maxBins is far more than a page can show.
const maxBins = 10_000

// Histogram counts the X values of each series in bins of equal width on the X
// axis, which may be logarithmic. The series' bars stand side by side.
func Histogram(axes Axes, bins int, series ...Series) *Figure {
	if bins < 1 || bins > maxBins {
		return failed(fmt.Errorf("a histogram needs 1 to %d bins, not %d", maxBins, bins))
	}
	c := newChart(axes, false)
	for _, s := range series {
		cover(&c.plot.X, s.X...)
	}
	pad(&c.plot.X, 0)
	edges := divide(&c.plot.X, bins*max(len(series), 1))
	counted := make([]Series, len(series))
	for i, s := range series {
		counts := make([]float64, bins)
		for _, v := range s.X {
			if shows(&c.plot.X, v) {
				counts[sort.Search(bins-1, func(bin int) bool { return v < edges[(bin+1)*len(series)] })]++
			}
		}
		counted[i] = Series{Name: s.Name, Y: counts}
		c.coverSeries(counted[i])
		c.legend.add(entry{name: s.Name, pen: s.pen(i), area: true})
		c.plot.Add(binBars(s.pen(i), counts, edges[i:], len(series)))
	}
	c.addRules()
	if !axes.LogY {
		c.plot.Y.Tick.Marker = linearTicks{whole: true}
	}
	standOnBase(&c.plot.Y)
	pad(&c.plot.X, 0.02)
	return c.finish(counted, func(_ Series, bin int) any {
		return fmt.Sprintf("[%.6g, %.6g]", edges[bin*len(series)], edges[(bin+1)*len(series)])
	})
}

// divide returns the ends of equal pieces of the axis.
func divide(axis *plot.Axis, pieces int) []float64 {
	edges := make([]float64, pieces+1)
	for i := range edges {
		share := float64(i) / float64(pieces)
		edges[i] = axis.Min + share*(axis.Max-axis.Min)
		if isLog(axis) {
			edges[i] = math.Pow(axis.Min, 1-share) * math.Pow(axis.Max, share)
		}
	}
	return edges
}

// binBars draws count i between edges[i*stride] and the next edge.
func binBars(pen pen, counts, edges []float64, stride int) layer {
	return func(c draw.Canvas, p *plot.Plot) {
		for bin, count := range counts {
			foot, _ := locate(c, p, edges[bin*stride], max(p.Y.Min, 0))
			head, ok := locate(c, p, edges[bin*stride+1], min(count, p.Y.Max))
			if ok && head.Y > foot.Y && c.ContainsX((foot.X+head.X)/2) {
				pen.fillBox(c, vg.Rectangle{Min: foot, Max: head})
			}
		}
	}
}
