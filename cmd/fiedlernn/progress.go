package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/term"
)

const (
	// progressPeriod is also how long work runs before it shows progress.
	progressPeriod = 250 * time.Millisecond
	barWidth       = 24
)

// progressBar redraws one line of a terminal while work runs, and then erases
// it. A nil bar shows nothing.
type progressBar struct {
	permille   atomic.Int32
	quit, gone chan struct{}
}

// startProgress returns nil unless standard error is a terminal.
func startProgress(task string) *progressBar {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return nil
	}
	return showProgress(os.Stderr, task)
}

func showProgress(w io.Writer, task string) *progressBar {
	bar := &progressBar{quit: make(chan struct{}), gone: make(chan struct{})}
	go bar.draw(w, task)
	return bar
}

func (b *progressBar) draw(w io.Writer, task string) {
	defer close(b.gone)
	start, ticks, width := time.Now(), time.Tick(progressPeriod), 0
	for {
		select {
		case <-ticks:
			permille := int(b.permille.Load())
			filled := strings.Repeat("=", permille*barWidth/1000)
			width, _ = fmt.Fprintf(w, "\r%s [%-*s] %3d%% %.0fs", task, barWidth, filled, permille/10, time.Since(start).Seconds())
		case <-b.quit:
			if width > 0 {
				fmt.Fprintf(w, "\r%*s\r", width, "")
			}
			return
		}
	}
}

func (b *progressBar) set(done float64) {
	if b != nil && done >= 0 {
		b.permille.Store(int32(1000 * min(done, 1)))
	}
}

func (b *progressBar) stop() {
	if b != nil {
		close(b.quit)
		<-b.gone
	}
}

// timed runs work under a progress bar and returns how long it took.
func timed[T any](task string, work func(progress func(float64)) (T, error)) (T, seconds, error) {
	bar := startProgress(task)
	defer bar.stop()
	var progress func(float64)
	if bar != nil {
		progress = bar.set
	}
	start := time.Now()
	result, err := work(progress)
	return result, seconds(time.Since(start).Seconds()), err
}
