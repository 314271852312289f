package lab

import (
	"fmt"
	"html"
	"sync"
	"time"

	"github.com/janpfeifer/gonb/gonbui"
)

const redrawInterval = 250 * time.Millisecond

// view is the live display of one run at a time: a status line over its curves.
// It draws on a timer, so training never waits for it.
type view struct {
	charts             []Chart
	statusID, curvesID string

	mu      sync.Mutex
	title   string
	run     Run
	done    float64
	pending *time.Timer
	pause   time.Duration

	drawing sync.Mutex // orders the updates; taken before mu
	opened  bool
	drawn   string // the run and epoch that the curves show
}

func newView(charts []Chart) *view {
	return &view{charts: charts, statusID: gonbui.UniqueId(), curvesID: gonbui.UniqueId(), title: "Training", pause: redrawInterval}
}

func (v *view) setTitle(title string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.title = title
}

func (v *view) watch(run Run, done float64) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.run, v.done = run, done
	if v.pending == nil && watched() {
		v.pending = time.AfterFunc(v.pause, v.draw)
	}
}

func (v *view) draw() {
	v.drawing.Lock()
	defer v.drawing.Unlock()
	v.mu.Lock()
	due, title, run, done := v.pending != nil, v.title, v.run, v.done
	v.mu.Unlock()
	if !due {
		return
	}
	start := time.Now()
	status := fmt.Sprintf("%s: epoch %d, %.0f s", title, run.epochs(), run.Seconds)
	v.opened = true
	gonbui.UpdateHTML(v.statusID, progressBar(done, status)+"<small>"+html.EscapeString(run.Device)+"</small>")
	_ = v.drawCurves(&run) // The last drawing, by settle, reports a failure.

	v.mu.Lock()
	defer v.mu.Unlock()
	// Drawing takes at most a tenth of one core away from training.
	v.pending, v.pause = nil, max(redrawInterval, 10*time.Since(start))
}

func (v *view) drawCurves(run *Run) error {
	state := fmt.Sprint(run.ID, run.epochs())
	if len(run.History) == 0 || len(v.charts) == 0 {
		gonbui.UpdateHTML(v.curvesID, "")
		v.drawn = ""
		return nil
	}
	if state == v.drawn {
		return nil
	}
	v.drawn = state
	return show(v.curvesID, curves(v.charts, run))
}

// interrupt waits for a drawing in progress, calls off the next, and runs then.
func (v *view) interrupt(then func()) {
	v.drawing.Lock()
	defer v.drawing.Unlock()
	v.mu.Lock()
	if v.pending != nil {
		v.pending.Stop()
		v.pending = nil
	}
	v.mu.Unlock()
	then()
}

// settle leaves a run's summary and curves on display, or nothing for no run.
func (v *view) settle(run *Run) (err error) {
	if run == nil {
		v.clear()
		return nil
	}
	v.interrupt(func() {
		v.opened = true
		if err = show(v.statusID, run); err == nil {
			err = v.drawCurves(run)
		}
		gonbui.Sync()
	})
	return err
}

func (v *view) clear() {
	v.interrupt(func() {
		if v.opened {
			gonbui.UpdateHTML(v.statusID, "")
			gonbui.UpdateHTML(v.curvesID, "")
			gonbui.Sync()
			v.drawn = ""
		}
	})
}
