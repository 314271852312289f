package figures

import (
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// heading is a panel's title with its legend below. The page draws both, since
// gonum would put the legend over the data.
type heading struct {
	title   string
	style   text.Style
	padding vg.Length
	legend  legend
	width   vg.Length
}

func (h heading) titleHeight() vg.Length {
	if h.title == "" {
		return 0
	}
	return h.style.Height(h.title) + 1
}

func (h heading) height() vg.Length { return h.titleHeight() + h.legend.height(h.width) + h.padding }

// draw centers the heading over the axes, as far as the tile allows.
func (h heading) draw(tile draw.Canvas, axes vg.Rectangle) {
	centered := func(width vg.Length) vg.Length { return min((axes.Min.X+axes.Max.X)/2, tile.Max.X-width/2) }
	tile.FillText(h.style, vg.Point{X: centered(h.style.Width(h.title)), Y: tile.Max.Y}, h.title)
	strip := draw.Crop(tile, 0, 0, 0, -h.titleHeight())
	middle := centered(h.legend.width(h.width))
	strip.Min.X, strip.Max.X = middle-h.width/2, middle+h.width/2
	h.legend.draw(strip)
}

// fit wraps, slants and shortens the panel's labels until they fit a
// tile, and moves its title from the plot to the heading that it returns.
func (p panel) fit(tile draw.Canvas) heading {
	plt := p.plot
	h := heading{style: plt.Title.TextStyle, padding: plt.Title.Padding, legend: p.legend, width: tile.Size().X}
	h.title, plt.Title.Text = wrap(h.style, plt.Title.Text, h.width, 3), ""
	tile.Max.Y -= h.height()
	plt.Y.Label.Text = wrap(plt.Y.Label.TextStyle, plt.Y.Label.Text, 0.85*tile.Size().Y, 2)
	shortenTicks(&plt.Y, func(int) vg.Length { return h.width / 2 })
	label := plt.X.Label.Text
	plt.X.Label.Text = "" // or gonum would shrink the axes until it fits
	width := plt.DataCanvas(tile).Size().X
	plt.X.Label.Text = wrap(plt.X.Label.TextStyle, label, width, 2)
	if len(p.categories) > 0 {
		p.fitCategories(tile.Size(), width)
	}
	return h
}

// fitCategories slants the names on the X axis if they are wider than their slots.
func (p panel) fitCategories(tile vg.Point, axisWidth vg.Length) {
	const slant = math.Pi / 5
	label, slot := &p.plot.X.Tick.Label, axisWidth/vg.Length(len(p.categories))
	if label.Rotation != 0 || !slices.ContainsFunc(p.categories, func(name string) bool { return label.Width(name)+3 > slot }) {
		return
	}
	label.Rotation, label.XAlign, label.YAlign = slant, draw.XRight, draw.YTop
	shortenTicks(&p.plot.X, func(i int) vg.Length {
		toEdge := tile.X - axisWidth + slot*(vg.Length(i)+0.5)
		return min(toEdge/vg.Length(math.Cos(slant)), 0.4*tile.Y/vg.Length(math.Sin(slant)))
	})
}

// shortenTicks cuts the names on an axis of categories to a width.
func shortenTicks(axis *plot.Axis, width func(i int) vg.Length) {
	if ticks, ok := axis.Tick.Marker.(plot.ConstantTicks); ok {
		ticks = slices.Clone(ticks)
		for i := range ticks {
			ticks[i].Label = shorten(axis.Tick.Label, ticks[i].Label, width(i))
		}
		axis.Tick.Marker = ticks
	}
}

// takeLabel returns a centered axis label and leaves blank lines in its place.
// gonum keeps room for it at the mean of the axis's ends, which would leave a gap
// beside a logarithmic one.
func takeLabel(axis *plot.Axis) (label string) {
	if axis.Label.Text != "" && axis.Label.Position == draw.PosCenter {
		label, axis.Label.Text = axis.Label.Text, " "+strings.Repeat("\n ", strings.Count(axis.Label.Text, "\n"))
	}
	return label
}

// drawLabels sets the labels from takeLabel.
func drawLabels(c draw.Canvas, p *plot.Plot, x, y string) {
	axes := p.DataCanvas(c)
	style := p.X.Label.TextStyle
	c.FillText(style, vg.Point{X: axes.Center().X, Y: c.Min.Y + style.FontExtents().Descent}, x)
	style = p.Y.Label.TextStyle
	style.Rotation += math.Pi / 2
	c.FillText(style, vg.Point{X: c.Min.X + style.Height(y) - style.FontExtents().Descent, Y: axes.Center().Y}, y)
}

// spacedTicks keeps every label of an X axis, or every second, third and so on:
// the most that do not touch.
type spacedTicks struct {
	axis  plot.Axis
	width vg.Length
}

func (s spacedTicks) Ticks(from, to float64) []plot.Tick {
	ticks := slices.Clone(s.axis.Tick.Marker.Ticks(from, to))
	var labelled []*plot.Tick
	for i := range ticks {
		if !ticks[i].IsMinor() {
			labelled = append(labelled, &ticks[i])
		}
	}
	style := s.axis.Tick.Label
	touch := func(a, b *plot.Tick) bool {
		apart := s.width * vg.Length(math.Abs(s.axis.Scale.Normalize(from, to, a.Value)-s.axis.Scale.Normalize(from, to, b.Value)))
		if style.Rotation != 0 {
			return apart*vg.Length(math.Abs(math.Sin(style.Rotation))) < 0.9*style.Font.Size
		}
		return apart < (style.Width(a.Label)+style.Width(b.Label))/2+2.5
	}
	stride := 1
	for i := 0; i+stride < len(labelled); i += stride {
		if touch(labelled[i], labelled[i+stride]) {
			stride++
			i = -stride
		}
	}
	for i, tick := range labelled {
		if i%stride != 0 {
			tick.Label = ""
		}
	}
	return ticks
}

// wrap breaks text at spaces into lines no wider than width, and shortens the
// last line if there would be more than mostLines.
func wrap(style text.Style, s string, width vg.Length, mostLines int) string {
	if style.Width(s) <= width {
		return s
	}
	var lines []string
	for _, word := range strings.Fields(s) {
		if last := len(lines) - 1; len(lines) == mostLines || last >= 0 && style.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	for i, line := range lines {
		lines[i] = shorten(style, line, width)
	}
	return strings.Join(lines, "\n")
}

// shorten cuts the end off text that is wider than width.
func shorten(style text.Style, s string, width vg.Length) string {
	if style.Width(s) <= width {
		return s
	}
	runes := []rune(s)
	// No glyph is narrower than a tenth of the font's size.
	runes = runes[:min(len(runes), max(int(10*width/style.Font.Size), 0))]
	for len(runes) > 0 && style.Width(string(runes)+"…") > width {
		runes = runes[:len(runes)-1]
	}
	return string(runes) + "…"
}
