package figures

import (
	"math"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg/draw"
)

// Axes describes the frame of a chart.
type Axes struct {
	Title string
	// X and Y label the axes. Give the unit, as in "Time (ms)".
	X, Y string
	// LogX and LogY make an axis logarithmic. It leaves out values that are not
	// positive.
	LogX, LogY bool
	// Rules are reference lines across the axis that holds the values.
	Rules []Rule
}

// Rule is a reference line at a value. It enters the legend if it has a name.
type Rule struct {
	Name string
	At   float64
}

// NewPlot returns an empty plot in the package's style, for charts that have
// no constructor here. It draws no rules. [FromPlot] makes a figure of it.
func NewPlot(axes Axes) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.Text = axes.Title
	p.Title.TextStyle = textStyle(titleSize, draw.XCenter, draw.YTop)
	p.Title.Padding = 2
	p.Legend.TextStyle = textStyle(tickSize, draw.XLeft, draw.YBottom)
	styleAxis(&p.X, axes.X, axes.LogX)
	styleAxis(&p.Y, axes.Y, axes.LogY)
	return p
}

func styleAxis(axis *plot.Axis, label string, log bool) {
	axis.Label.Text = label
	axis.Label.TextStyle = textStyle(labelSize, draw.XCenter, draw.YBottom)
	axis.Label.Padding = 2
	axis.Tick.Label = textStyle(tickSize, axis.Tick.Label.XAlign, axis.Tick.Label.YAlign)
	axis.Tick.Length = 3
	axis.Padding = 0
	axis.LineStyle = draw.LineStyle{Color: ink, Width: hairline}
	axis.Tick.LineStyle = axis.LineStyle
	axis.Tick.Marker = linearTicks{}
	if log {
		axis.Scale, axis.Tick.Marker = plot.LogScale{}, logTicks{}
	}
}

// blankPlot has a title and no axes.
func blankPlot(title string) *plot.Plot {
	p := NewPlot(Axes{Title: title})
	p.HideAxes()
	p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0, 1, 0, 1
	return p
}

// largestValue leaves room to subtract and pad the ends of an axis.
const largestValue = 1e300

// shows reports whether v has a place on the axis.
func shows(axis *plot.Axis, v float64) bool {
	return math.Abs(v) <= largestValue && (v >= 1/largestValue || !isLog(axis))
}

func isLog(axis *plot.Axis) bool { return axis.Scale == plot.Normalizer(plot.LogScale{}) }

// cover widens the axis to hold the values.
func cover(axis *plot.Axis, values ...float64) {
	for _, v := range values {
		if shows(axis, v) {
			axis.Min, axis.Max = min(axis.Min, v), max(axis.Max, v)
		}
	}
}

// pad adds a share of the axis's length at its ends, so that no mark lies on
// the frame. It gives an axis of one value, or none, a length.
func pad(axis *plot.Axis, share float64) {
	if axis.Min > axis.Max {
		axis.Min, axis.Max = 1, 1
	}
	from, to := axis.Min, axis.Max
	if isLog(axis) {
		from, to = math.Log(from), math.Log(to)
	}
	extra := share * (to - from)
	if size := max(math.Abs(from), math.Abs(to)); to-from <= 1e-12*size {
		extra = max(size/10, 0.5)
	}
	axis.Min, axis.Max = from-extra, to+extra
	if isLog(axis) {
		axis.Min, axis.Max = math.Exp(max(axis.Min, -700)), math.Exp(min(axis.Max, 700))
	}
}

// linearTicks marks multiples of 1, 2 or 5 times a power of ten.
type linearTicks struct {
	// whole forbids steps below 1, for an axis that counts.
	whole bool
}

func (t linearTicks) Ticks(from, to float64) (ticks []plot.Tick) {
	const mostSteps = 6.5
	rough := (to - from) / mostSteps
	if t.whole {
		rough = max(rough, 1)
	}
	exponent := int(math.Floor(math.Log10(rough)))
	step := math.Pow10(exponent)
	for _, factor := range []float64{1, 2, 5, 10} {
		if factor*step >= rough {
			step *= factor
			exponent += int(factor / 10)
			break
		}
	}
	first := math.Ceil(from / step)
	for i := 0.0; i <= mostSteps+1 && (first+i)*step <= to+step*1e-9; i++ {
		v := (first + i) * step
		label := strconv.FormatFloat(v, 'f', max(-exponent, 0), 64)
		if v == 0 {
			label = "0"
		} else if exponent < -4 || exponent > 5 {
			label = strconv.FormatFloat(v, 'g', 12, 64)
			if short, err := strconv.ParseFloat(label, 64); err == nil {
				label = strconv.FormatFloat(short, 'e', -1, 64)
			}
		}
		ticks = append(ticks, plot.Tick{Value: v, Label: tidy(label)})
	}
	return ticks
}

// tidy sets true minus signs and drops the padding of an exponent.
var tidy = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e−", "-", "−").Replace

// logTicks labels powers of ten, and their multiples by 2 and 5 on a short
// axis. One that spans less than a factor of four is marked like a linear one.
type logTicks struct{}

func (logTicks) Ticks(from, to float64) (ticks []plot.Tick) {
	if to < 4*from {
		return linearTicks{}.Ticks(from, to)
	}
	decades := math.Log10(to) - math.Log10(from)
	stride := int(math.Ceil(decades / 6))
	for exponent := int(math.Floor(math.Log10(from))); exponent <= int(math.Ceil(math.Log10(to))); exponent++ {
		for digit := 1; digit < 10; digit++ {
			tick := plot.Tick{Value: float64(digit) * math.Pow10(exponent)}
			if tick.Value < from || tick.Value > to || stride > 1 && (digit > 1 || exponent%stride != 0) {
				continue
			}
			if digit == 1 || decades < 2.2 && (digit == 2 || digit == 5) {
				tick.Label = tidy(strconv.FormatFloat(tick.Value, 'e', 0, 64))
				if from >= 1e-5 && to < 1e6 {
					tick.Label = strconv.FormatFloat(tick.Value, 'f', max(-exponent, 0), 64)
				}
			}
			ticks = append(ticks, tick)
		}
	}
	return ticks
}

// categoryTicks puts the names at 0, 1, 2 and so on.
func categoryTicks(names []string) plot.ConstantTicks {
	ticks := make(plot.ConstantTicks, len(names))
	for i, name := range names {
		ticks[i] = plot.Tick{Value: float64(i), Label: name}
	}
	return ticks
}

// layer is a plotter made of a function. It reads the axes when it is drawn, so
// it follows a caller's edits.
type layer func(c draw.Canvas, p *plot.Plot)

func (l layer) Plot(c draw.Canvas, p *plot.Plot) { l(c, p) }

// across draws a line through the canvas at a value of X if vertical, else of Y.
func across(c draw.Canvas, p *plot.Plot, vertical bool, at float64, style draw.LineStyle) {
	x, y := p.Transforms(&c)
	switch {
	case vertical && at >= p.X.Min && at <= p.X.Max:
		c.StrokeLine2(style, x(at), c.Min.Y, x(at), c.Max.Y)
	case !vertical && at >= p.Y.Min && at <= p.Y.Max:
		c.StrokeLine2(style, c.Min.X, y(at), c.Max.X, y(at))
	}
}
