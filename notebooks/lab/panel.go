package lab

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"slices"
	"time"

	"github.com/janpfeifer/gonb/gonbui"
	"github.com/janpfeifer/gonb/gonbui/comms"
)

// Panel shows a control for each knob, set as in base, with Start, Stop and Done
// buttons. Start trains with live curves. Stop leaves the run in the cache, and
// Start with the same settings continues it. Done ends the cell, which keeps the
// kernel busy until then. Panel returns the runs that were started.
//
// A knob of numbers is a slider over its values, with a box for any other
// number; any other knob is a list. data supplies the data for a configuration.
//
// With no browser to answer, Panel lists the knobs and runs base.
func (t Trainer[C, D]) Panel(ctx context.Context, base C, data func(context.Context, C) (D, error), knobs ...Knob) ([]*Run, error) {
	controls, err := newControls(base, knobs)
	if err != nil {
		return nil, err
	}
	p := &panel[C, D]{
		trainer: t, base: base, data: data, view: newView(t.Charts),
		form: form{ID: "lab-" + gonbui.UniqueId(), Controls: controls}, events: make(chan event, 16),
	}
	if watched() && p.connect(ctx) {
		err = p.serve(ctx)
		return p.runs, err
	}
	Show(p.form.table())
	if err := p.train(ctx, base); err != nil {
		return nil, err
	}
	return p.runs, nil
}

type panel[C, D any] struct {
	trainer Trainer[C, D]
	base    C
	data    func(context.Context, C) (D, error)
	form    form
	view    *view
	events  chan event
	runs    []*Run
}

// event is a message from the browser.
type event struct {
	Action string            // ready, start, stop or done
	Values map[string]string // the text of each control, by field
}

// connect reports whether a browser answers. GoNB gives up on its websocket
// after half a second, which a busy machine can miss, so it tries several times.
func (p *panel[C, D]) connect(ctx context.Context) bool {
	comms.Subscribe(p.form.ID, func(_, message string) {
		var e event
		if json.Unmarshal([]byte(message), &e) == nil {
			p.events <- e
		}
	})
	defer gonbui.UpdateHTML(p.form.ID+"-hello", "")
	for range 5 {
		comms.Start()
		gonbui.UpdateHTML(p.form.ID+"-hello", p.form.render("hello"))
		gonbui.Sync()
		select {
		case <-p.events:
			return true
		case <-ctx.Done():
			return false
		case <-time.After(2 * time.Second):
		}
	}
	return false
}

// serve answers the buttons until Done, or until the cell is interrupted.
func (p *panel[C, D]) serve(ctx context.Context) error {
	gonbui.UpdateHTML(p.form.ID, p.form.render("controls"))
	defer func() {
		// A saved notebook keeps the curves, and no controls that do nothing.
		gonbui.UpdateHTML(p.form.ID, "<em>Run this cell again to bring the controls back.</em>")
		gonbui.UpdateHTML(p.form.ID+"-buttons", "")
		gonbui.Sync()
	}()
	p.showButtons(false, nil)
	for {
		select {
		case <-ctx.Done():
			return nil
		case e := <-p.events:
			if e.Action == "done" || e.Action == "start" && p.start(ctx, e.Values) == "done" {
				return nil
			}
		}
	}
}

// start trains with the controls' values, and returns the button, if any, that
// cut it short.
func (p *panel[C, D]) start(ctx context.Context, values map[string]string) (button string) {
	config := p.base
	if err := p.form.read(&config, values); err != nil {
		p.showButtons(false, err)
		return ""
	}
	p.showButtons(true, nil)
	ctx, stop := context.WithCancel(ctx)
	pressed := make(chan string)
	go func() {
		button := p.awaitStop(ctx)
		stop()
		pressed <- button
	}()
	// Training stays on the cell's goroutine, where the cache finds the cell's source.
	err := p.train(ctx, config)
	stop()
	button = <-pressed
	p.showButtons(false, err)
	return button
}

func (p *panel[C, D]) awaitStop(ctx context.Context) (button string) {
	for {
		select {
		case <-ctx.Done():
			return ""
		case e := <-p.events:
			if e.Action == "stop" || e.Action == "done" {
				return e.Action
			}
		}
	}
}

func (p *panel[C, D]) train(ctx context.Context, config C) error {
	p.view.setTitle("Preparing the data")
	p.view.watch(Run{}, 0)
	data, err := p.data(ctx, config)
	if err != nil {
		p.view.clear()
		return err
	}
	p.view.setTitle("Training")
	run, err := p.trainer.run(ctx, config, data, p.view.watch)
	if run != nil {
		p.runs = append(slices.DeleteFunc(p.runs, func(r *Run) bool { return r.ID == run.ID }), run)
	}
	return errors.Join(err, p.view.settle(run))
}

func (p *panel[C, D]) showButtons(training bool, outcome error) {
	p.form.Training = training
	message := ""
	if errors.Is(outcome, context.Canceled) {
		message = `<p class="lab-message">Stopped. Start with the same settings continues the run.</p>`
	} else if outcome != nil {
		message = fmt.Sprintf(`<p class="lab-message lab-error" role="alert">%s</p>`, html.EscapeString(outcome.Error()))
	}
	gonbui.UpdateHTML(p.form.ID+"-buttons", p.form.render("buttons")+message)
}
