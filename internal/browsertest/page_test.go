//go:build browser

package browsertest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/fiedlernn/fiedlernn/internal/cache"
)

// page is a tab of headless Chromium. Its methods fail the test.
type page struct {
	t   *testing.T
	ctx context.Context
}

func open(t *testing.T, url string) page {
	t.Helper()
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(browser(t)), chromedp.WindowSize(1400, 1100),
		chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
	}
	for _, flag := range []string{"disable-quic", "disable-background-networking", "disable-component-update", "disable-sync", "disable-dev-shm-usage"} {
		options = append(options, chromedp.Flag(flag, true))
	}
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium refuses root otherwise.
	}
	ctx, closeBrowser := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	p := page{t, ctx}
	t.Cleanup(func() {
		defer closeBrowser()
		defer closeTab()
		if t.Failed() {
			t.Logf("the cells show:\n%s", p.text(".jp-OutputArea-output :is(pre, p, em, table, .lab-status)"))
			p.screenshot("failure")
		}
	})
	check(t, chromedp.Do(ctx, chromedp.Navigate(url)))
	return p
}

func browser(t *testing.T) string {
	t.Helper()
	for _, name := range []string{os.Getenv("FIEDLERNN_BROWSER"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	t.Fatal("install Chromium, or give its path in FIEDLERNN_BROWSER")
	return ""
}

// do acts as a person does, with real mouse and key events.
func (p page) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	check(p.t, chromedp.Do(ctx, steps...))
}

// eval returns a JavaScript expression as text, or "" if it throws.
func (p page) eval(expression string) string {
	value, _ := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	return value
}

func (p page) text(selector string) string {
	return p.eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].map(e => e.textContent).join("\n")`, selector))
}

func (p page) waitFor(condition string) {
	p.t.Helper()
	eventually(p.t, condition, func() bool { return p.eval("Boolean("+condition+")") == "true" })
}

// screenshot leaves a picture in out/ for a person to look at.
func (p page) screenshot(name string) {
	p.t.Helper()
	content, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	check(p.t, err)
	check(p.t, os.WriteFile(filepath.Join(cache.ModuleRoot(), "out", "browser-"+name+".png"), content, 0o644))
}
