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
	drawGrid(page, panels, f.columns(), f.rows())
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

func drawGrid(page draw.Canvas, panels []panel, columns, rows int) {
	tiles := draw.Tiles{Cols: columns, Rows: rows, PadX: panelGap, PadY: panelGap / 2}
	tile := tiles.At(page, 0, 0)
	grid := make([][]*plot.Plot, rows)
	for row := range grid {
		grid[row] = make([]*plot.Plot, columns)
	}
	headings := make([]heading, len(panels))
	for i, p := range panels {
		headings[i] = p.fit(tile)
		grid[i/columns][i%columns] = p.plot
	}
	canvases := plot.Align(grid, tiles, page)
	for i, p := range panels {
		c := canvases[i/columns][i%columns]
		p.plot.Draw(c)
		headings[i].draw(c, p.plot)
	}
}

// heading is a panel's title with its legend below. gonum would put the legend
// over the data, so the plot gets a blank title of the heading's height.
type heading struct {
	title  string
	style  text.Style
	legend legend
	width  vg.Length
}

// fit wraps and slants the panel's labels until they fit a tile, and returns
// the heading that it has made room for.
func (p panel) fit(tile draw.Canvas) heading {
	plt := p.plot
	h := heading{title: plt.Title.Text, style: plt.Title.TextStyle, legend: p.legend}
	plt.Title.Text = ""
	plt.Y.Label.Text = wrap(plt.Y.Label.TextStyle, plt.Y.Label.Text, 0.7*tile.Size().Y)
	axes := plt.DataCanvas(tile).Size()
	plt.X.Label.Text = wrap(plt.X.Label.TextStyle, plt.X.Label.Text, axes.X)
	p.fitCategories(axes.X)

	h.width = tile.Size().X
	h.title = wrap(h.style, h.title, h.width)
	if height := h.titleHeight() + h.legend.height(h.width); height > 0 {
		plt.Title.Text = " "
		plt.Title.Padding += height - h.style.Height(" ")
	}
	return h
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

// draw centers the heading over the axes, as far as the canvas allows.
func (h heading) draw(c draw.Canvas, p *plot.Plot) {
	axes := p.DataCanvas(c)
	centered := func(width vg.Length) vg.Length { return min(axes.Center().X, c.Max.X-width/2) }
	c.FillText(h.style, vg.Point{X: centered(h.style.Width(h.title)), Y: c.Max.Y}, h.title)
	strip := draw.Crop(c, 0, 0, 0, -h.titleHeight())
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
