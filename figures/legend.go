package figures

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	lineKeyWidth vg.Length = 15
	keyPadding   vg.Length = 3
	entryGap     vg.Length = 9
	legendLine   vg.Length = 10
)

// legend is a list of keys that flows in centered lines above the axes.
type legend []entry

// entry is a name and how its key is drawn. It is comparable, so that panels
// can tell whether their legends are the same.
type entry struct {
	name               string
	pen                pen
	line, marker, area bool
}

func (l *legend) add(e entry) {
	if e.name != "" {
		*l = append(*l, e)
	}
}

var legendStyle = textStyle(tickSize, draw.XLeft, draw.YCenter)

func (e entry) keyWidth() vg.Length {
	switch {
	case e.line:
		return lineKeyWidth
	case e.area:
		return 10
	}
	return 2.5 * markerRadius
}

func (e entry) width() vg.Length { return e.keyWidth() + keyPadding + legendStyle.Width(e.name) }

// lines breaks the legend into lines of at most the given width.
func (l legend) lines(width vg.Length) (lines []legend) {
	for _, e := range l {
		e.name = shorten(legendStyle, e.name, width-e.keyWidth()-keyPadding)
		if last := len(lines) - 1; last >= 0 && lines[last].lineWidth()+entryGap+e.width() <= width {
			lines[last] = append(lines[last], e)
		} else {
			lines = append(lines, legend{e})
		}
	}
	return lines
}

func (l legend) lineWidth() vg.Length {
	width := -entryGap
	for _, e := range l {
		width += entryGap + e.width()
	}
	return width
}

func (l legend) width(limit vg.Length) (width vg.Length) {
	for _, line := range l.lines(limit) {
		width = max(width, line.lineWidth())
	}
	return width
}

func (l legend) height(width vg.Length) vg.Length {
	if len(l) == 0 {
		return 0
	}
	return vg.Length(len(l.lines(width)))*legendLine + 2
}

// draw sets the legend at the top of c.
func (l legend) draw(c draw.Canvas) {
	y := c.Max.Y - legendLine/2
	for _, line := range l.lines(c.Size().X) {
		x := c.Center().X - line.lineWidth()/2
		for _, e := range line {
			e.drawKey(c, vg.Point{X: x + e.keyWidth()/2, Y: y})
			c.FillText(legendStyle, vg.Point{X: x + e.keyWidth() + keyPadding, Y: y + 0.8}, e.name)
			x += e.width() + entryGap
		}
		y -= legendLine
	}
}

func (e entry) drawKey(c draw.Canvas, center vg.Point) {
	if e.area {
		half := vg.Point{X: e.keyWidth() / 2, Y: 2.75}
		e.pen.fillBox(c, vg.Rectangle{Min: center.Sub(half), Max: center.Add(half)})
	}
	if e.line {
		c.StrokeLine2(e.pen.line(), center.X-lineKeyWidth/2, center.Y, center.X+lineKeyWidth/2, center.Y)
	}
	if e.marker {
		e.pen.mark(c, center, markerRadius)
	}
}
