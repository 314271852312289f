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

const (
	margin   vg.Length = 3
	panelGap vg.Length = 10
)

// draw lays the figure out on the page: a shared legend on top, the source at
// the bottom and the panels between them.
func (f *Figure) draw(page draw.Canvas) {
	page.SetColor(white)
	page.Fill(page.Path())
	page = draw.Crop(page, margin, -margin, margin, -margin)
	if f.Source != "" {
		style := textStyle(noteSize, draw.XRight, draw.YBottom)
		style.Color = darkGray
		note := wrap(style, f.Source, page.Size().X)
		page.FillText(style, vg.Point{X: page.Max.X, Y: page.Min.Y + 1}, note)
		page.Min.Y += style.Height(note) + 2
	}
	panels := make([]panel, len(f.Plots))
	for i, p := range f.Plots {
		// Fitting changes titles and ticks, which must not reach the caller's plot.
		panels[i] = f.panelOf(p)
		panels[i].plot = new(*p)
	}
	if shared := sharedLegend(panels); shared != nil {
		shared.draw(page)
		page.Max.Y -= shared.height(page.Size().X)
		for i := range panels {
			panels[i].legend = nil
		}
	}
	f.drawGrid(page, panels)
}

// sharedLegend returns the legend that all panels with a legend have, if there
// are several of them.
func sharedLegend(panels []panel) (shared legend) {
	users := 0
	for _, p := range panels {
		if len(p.legend) == 0 {
			continue
		}
		if users++; shared != nil && !slices.Equal(shared, p.legend) {
			return nil
		}
		shared = p.legend
	}
	if users < 2 {
		return nil
	}
	return shared
}

// drawGrid gives each panel a tile. Within a row, headings take the same height
// and X axes lie level; within a column, Y axes stand in line.
func (f *Figure) drawGrid(page draw.Canvas, panels []panel) {
	columns := f.columns()
	tiles := draw.Tiles{Cols: columns, Rows: f.rows(), PadX: panelGap, PadY: panelGap / 2}
	if f.Arrows {
		tiles.PadX = 2 * panelGap
	}
	tile := tiles.At(page, 0, 0)
	headings, insets := make([]heading, len(panels)), make([]vg.Point, len(panels))
	top, bottom, left := make([]vg.Length, f.rows()), make([]vg.Length, f.rows()), make([]vg.Length, columns)
	for i, p := range panels {
		row, column := i/columns, i%columns
		headings[i] = p.fit(tile)
		insets[i] = p.plot.DataCanvas(tile).Min.Sub(tile.Min)
		top[row] = max(top[row], headings[i].height())
		bottom[row], left[column] = max(bottom[row], insets[i].Y), max(left[column], insets[i].X)
	}
	for i, p := range panels {
		row, column := i/columns, i%columns
		tile := tiles.At(page, column, row)
		if p.plot.BackgroundColor != nil {
			tile.SetColor(p.plot.BackgroundColor)
			tile.Fill(draw.Crop(tile, -2, 2, -2, 2).Path())
		}
		body := draw.Crop(tile, 0, 0, 0, -top[row])
		if hasAxes := p.plot.X.Width > 0; hasAxes {
			body = draw.Crop(body, left[column]-insets[i].X, 0, bottom[row]-insets[i].Y, 0)
		}
		if p.square {
			size := p.plot.DataCanvas(body).Size()
			spare := max(size.X-size.Y, 0) / 2
			body = draw.Crop(body, spare, -spare, max(size.Y-size.X, 0), 0)
		}
		p.plot.Draw(body)
		headings[i].draw(tile, p.plot.DataCanvas(body).Rectangle)
		if f.Arrows && column > 0 {
			arrow(tile, vg.Point{X: tile.Min.X - tiles.PadX/2, Y: tile.Center().Y})
		}
	}
}

func arrow(c draw.Canvas, center vg.Point) {
	outline := []vg.Point{{X: -6, Y: 1.5}, {X: 1, Y: 1.5}, {X: 1, Y: 4}, {X: 6}, {X: 1, Y: -4}, {X: 1, Y: -1.5}, {X: -6, Y: -1.5}}
	for i := range outline {
		outline[i] = outline[i].Add(center)
	}
	c.FillPolygon(darkGray, outline)
}

// heading is a panel's title with its legend below. The page draws both, since
// gonum would put the legend over the data.
type heading struct {
	title   string
	style   text.Style
	padding vg.Length
	legend  legend
	width   vg.Length
}

// fit wraps and slants the panel's labels until they fit a tile, and moves its
// title from the plot to the heading that it returns.
func (p panel) fit(tile draw.Canvas) heading {
	plt := p.plot
	h := heading{style: plt.Title.TextStyle, padding: plt.Title.Padding, legend: p.legend, width: tile.Size().X}
	h.title, plt.Title.Text = wrap(h.style, plt.Title.Text, h.width), ""
	tile.Max.Y -= h.height()
	plt.Y.Label.Text = wrap(plt.Y.Label.TextStyle, plt.Y.Label.Text, 0.85*tile.Size().Y)
	width := plt.DataCanvas(tile).Size().X
	plt.X.Label.Text = wrap(plt.X.Label.TextStyle, plt.X.Label.Text, width)
	p.fitCategories(width)
	if len(p.categories) == 0 {
		plt.X.Tick.Marker = spacedTicks{plt.X, width}
	}
	return h
}

// spacedTicks drops each label of an axis that would touch the one before it.
type spacedTicks struct {
	axis  plot.Axis
	width vg.Length
}

func (s spacedTicks) Ticks(from, to float64) []plot.Tick {
	ticks := slices.Clone(s.axis.Tick.Marker.Ticks(from, to))
	var last, lastWidth vg.Length
	for i, tick := range ticks {
		if tick.IsMinor() {
			continue
		}
		at := s.width * vg.Length(s.axis.Scale.Normalize(from, to, tick.Value))
		width := s.axis.Tick.Label.Rectangle(tick.Label).Size().X
		if lastWidth > 0 && max(at-last, last-at) < (width+lastWidth)/2+3 {
			ticks[i].Label = ""
		} else {
			last, lastWidth = at, width
		}
	}
	return ticks
}

func (p panel) fitCategories(width vg.Length) {
	label := &p.plot.X.Tick.Label
	for _, category := range p.categories {
		if label.Rotation == 0 && label.Width(category)+3 > width/vg.Length(len(p.categories)) {
			label.Rotation, label.XAlign, label.YAlign = math.Pi/5, draw.XRight, draw.YTop
		}
	}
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

// wrap breaks text at spaces into lines no wider than width.
func wrap(style text.Style, s string, width vg.Length) string {
	if style.Width(s) <= width {
		return s
	}
	var lines []string
	for _, word := range strings.Fields(s) {
		if last := len(lines) - 1; last >= 0 && style.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, shorten(style, word, width))
		}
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
