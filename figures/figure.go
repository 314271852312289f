// Package figures draws publication plots and tables in one style.
//
// Each constructor returns a [Figure], whose gonum plots stay open to editing.
// [Figure.Save] writes it as SVG, PDF and PNG, with its data as CSV. A [Table]
// is saved as CSV, HTML and LaTeX.
//
// Constructors return no error, so that they nest. Bad input is kept in the
// figure, and [Figure.Err] and every call that renders it report it.
package figures

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// The widths of a figure in a two-column paper.
const (
	SingleColumn = 3.5 * vg.Inch
	DoubleColumn = 7.16 * vg.Inch
)

// chartHeight suits a chart one column wide.
const chartHeight = 2.4 * vg.Inch

// Figure is a grid of plots with their data.
type Figure struct {
	// Plots holds the panels, row by row. Edits show in the next rendering.
	Plots []*plot.Plot
	// Columns is the number of panels in a row. Zero means 1.
	Columns int
	// Width and Height are the size on the page.
	Width, Height vg.Length
	// Arrows joins the panels of a row with arrows, as the steps of a process.
	Arrows bool
	// Source says where the data came from. It is printed below the panels and
	// fills a column of the CSV.
	Source string

	panels []panel
	err    error
}

// panel is what the figure knows of a plot beyond gonum's own fields.
type panel struct {
	plot   *plot.Plot
	legend legend
	// categories are labels on the X axis, which slant if they would collide.
	categories []string
	// square keeps the axes of equal length.
	square bool
	// data is built on demand, since a large drawing is seldom saved.
	data func() *Table
}

// FromPlot makes a figure of a plot, such as one from [NewPlot], and the data
// that it shows. The data may be nil.
func FromPlot(p *plot.Plot, data *Table) *Figure {
	if p == nil {
		return failed(errors.New("the plot is nil"))
	}
	return single(panel{plot: p, data: func() *Table { return data }})
}

func single(p panel) *Figure {
	return &Figure{Plots: []*plot.Plot{p.plot}, Width: SingleColumn, Height: chartHeight, panels: []panel{p}}
}

// failed has a blank plot, so that a caller's edits do not panic before the
// error is seen.
func failed(err error) *Figure {
	f := single(panel{plot: NewPlot(Axes{})})
	f.err = err
	return f
}

// Panels sets the plots of several figures in a grid, which is two text
// columns wide unless it has a single column. Panels with the same legend
// share it.
func Panels(columns int, figures ...*Figure) *Figure {
	if columns < 1 || len(figures) == 0 || slices.Contains(figures, nil) {
		return failed(fmt.Errorf("panels need at least one column and figures that are not nil, not %d columns and %d figures", columns, len(figures)))
	}
	grid := &Figure{Columns: columns, Width: DoubleColumn}
	if columns == 1 {
		grid.Width = figures[0].Width
	}
	var rowHeight vg.Length
	for _, f := range figures {
		grid.Plots = append(grid.Plots, f.Plots...)
		grid.panels = append(grid.panels, f.panels...)
		grid.Source = cmp.Or(grid.Source, f.Source)
		grid.err = errors.Join(grid.err, f.err)
		rowHeight = max(rowHeight, f.Height/vg.Length(max(f.rows(), 1)))
	}
	if columns > 2 {
		rowHeight = min(rowHeight, grid.Width/vg.Length(columns)+2*titleSize)
	}
	grid.Height = rowHeight * vg.Length(grid.rows())
	return grid
}

// Err returns what was wrong with the input of the figure's constructor.
func (f *Figure) Err() error { return f.err }

// Data returns the values that the figure shows. With several panels, a first
// column says which panel a row belongs to.
func (f *Figure) Data() *Table {
	all := &Table{Source: f.Source}
	for i, p := range f.Plots {
		data := f.panelOf(p).data
		if data == nil {
			continue
		}
		switch table := data(); {
		case table == nil:
		case len(f.Plots) == 1:
			all.Header, all.Rows = table.Header, table.Rows
		default:
			all.merge(cmp.Or(p.Title.Text, fmt.Sprint(i+1)), table)
		}
	}
	return all
}

// merge appends the rows of part below the columns of the same names, adding
// the columns that t lacks.
func (t *Table) merge(panel string, part *Table) {
	if len(t.Header) == 0 {
		t.Header = []string{"panel"}
	}
	var columns []int
	for _, name := range part.Header {
		at := slices.Index(t.Header, name)
		if at < 1 || slices.Contains(columns, at) {
			at, t.Header = len(t.Header), append(t.Header, name)
		}
		columns = append(columns, at)
	}
	for _, cells := range part.Rows {
		row := make([]any, len(t.Header))
		row[0] = panel
		for i, cell := range cells[:min(len(cells), len(columns))] {
			row[columns[i]] = cell
		}
		t.Rows = append(t.Rows, row)
	}
}

// panelOf looks a plot up by identity, since callers may reorder Plots or add
// their own.
func (f *Figure) panelOf(p *plot.Plot) panel {
	if at := slices.IndexFunc(f.panels, func(known panel) bool { return known.plot == p }); at >= 0 {
		return f.panels[at]
	}
	return panel{plot: p}
}

func (f *Figure) columns() int { return max(f.Columns, 1) }

func (f *Figure) rows() int { return (len(f.Plots) + f.columns() - 1) / f.columns() }
