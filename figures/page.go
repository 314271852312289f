package figures

import (
	"slices"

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
		note := wrap(style, f.Source, page.Size().X, 8)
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
	if !slices.ContainsFunc(panels, func(p panel) bool { return !p.square }) {
		left = slices.Repeat([]vg.Length{slices.Max(left)}, columns) // so that all squares are of one size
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
		x, y := takeLabel(&p.plot.X), takeLabel(&p.plot.Y)
		if p.square {
			size := p.plot.DataCanvas(body).Size()
			spare := max(size.X-size.Y, 0) / 2
			body = draw.Crop(body, spare, -spare, max(size.Y-size.X, 0), 0)
		}
		p.plot.X.Tick.Marker = spacedTicks{p.plot.X, p.plot.DataCanvas(body).Size().X}
		p.plot.Draw(body)
		drawLabels(body, p.plot, x, y)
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
