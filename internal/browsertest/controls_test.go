//go:build browser

package browsertest

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	notebook = `jupyterapp.shell.currentWidget`
	curve    = `document.querySelector(".jp-Cell:has(.lab-form) img")?.src`
)

func TestLiveControls(t *testing.T) {
	p := open(t, serve(t, "07-tuning.ipynb"))
	p.runThroughPanel()

	// A bad value is named, and the panel stays usable.
	p.enter("BatchSize", "0")
	p.press("start")
	p.waitFor(`document.querySelector(".lab-error")?.textContent.includes("BatchSize")`)
	p.enter("BatchSize", "16")

	// Move a slider one notch, and start a run that will not end by itself.
	const rate = `document.querySelector(".lab-form [name=LearningRate]").value`
	before := p.eval(rate)
	p.do(chromedp.Focus(`.lab-form [type=range]:has(+ [name=LearningRate])`), chromedp.KeyEvent(kb.ArrowRight))
	moved := p.eval(rate)
	if moved == before {
		t.Fatalf("the slider left the learning rate at %s", before)
	}
	p.enter("Epochs", "50000")
	p.press("start")
	p.watchCurveGrow()
	p.screenshot("training")
	stopped := p.stop()

	// Start continues the same run.
	p.press("start")
	p.watchCurveGrow()
	if again := p.stop(); again.id != stopped.id || again.epoch <= stopped.epoch {
		t.Errorf("stopped at %+v, and then at %+v", stopped, again)
	}
	p.screenshot("stopped")

	// Done frees the kernel. The cell's last line shows what reached the trainer.
	p.press("done")
	p.waitFor(`!document.querySelector(".lab-form") && ` + notebook + `.sessionContext.session.kernel.status === "idle"`)
	p.screenshot("done")
	if settings := p.text(".jp-OutputArea-output table"); !strings.Contains(settings, "learning rate "+moved) || !strings.Contains(settings, "batch size 16") {
		t.Errorf("the run should have learning rate %s and batch size 16:\n%s", moved, settings)
	}
}

// runThroughPanel clears the saved outputs, and runs the cells up to and
// including the one with the controls.
func (p page) runThroughPanel() {
	p.t.Helper()
	p.waitFor(`[...jupyterapp.shell.widgets("main")].some(w => w.sessionContext?.session?.kernel && w.context.isReady)`)
	p.do(chromedp.Click(".jp-Notebook h1"))
	p.waitFor(notebook + `.sessionContext.session.kernel.connectionStatus === "connected"`)
	p.eval(`(async () => {
		const cells = ` + notebook + `.content;
		await jupyterapp.commands.execute("notebook:clear-all-cell-outputs");
		cells.activeCellIndex = cells.widgets.findIndex(c => c.model.type === "code" && c.model.sharedModel.source.includes(".Panel("));
		await jupyterapp.commands.execute("notebook:run-all-above");
		await cells.scrollToItem(cells.activeCellIndex, "start");
		await jupyterapp.commands.execute("notebook:run-cell");
	})()`)
	p.waitFor(`document.querySelector(".lab-buttons")`)
	p.eval(`document.querySelector(".lab-form").scrollIntoView({block: "center"})`)
}

func (p page) enter(field, text string) {
	p.t.Helper()
	p.eval(fmt.Sprintf(`document.querySelector(".lab-form [name=%s]").select()`, field))
	p.do(chromedp.Focus(".lab-form [name="+field+"]"), chromedp.KeyEvent(text))
}

func (p page) press(button string) {
	p.t.Helper()
	p.do(chromedp.Click(".lab-buttons [value=" + button + "]:enabled"))
}

// watchCurveGrow waits until it has seen three different pictures of the curve.
func (p page) watchCurveGrow() {
	p.t.Helper()
	seen := map[string]bool{}
	eventually(p.t, "the curve to change", func() bool {
		if picture := p.eval(curve); strings.HasPrefix(picture, "data:image/png") {
			seen[picture] = true
		}
		return len(seen) >= 3
	})
}

type stoppedRun struct {
	id    string
	epoch int
}

func (p page) stop() (run stoppedRun) {
	p.t.Helper()
	p.press("stop")
	p.waitFor(`document.querySelector(".lab-message")?.textContent.startsWith("Stopped")`)
	eventually(p.t, "the run's summary", func() bool {
		_, err := fmt.Sscanf(p.text(".jp-Cell:has(.lab-form) .jp-OutputArea-output pre"), "Run %s unfinished after epoch %d", &run.id, &run.epoch)
		return err == nil
	})
	return run
}
