package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsOnlyForLongWork(t *testing.T) {
	const line = "\rreading [============            ]  50% 0s"
	for duration, want := range map[time.Duration]string{
		progressPeriod / 2:     "",
		progressPeriod * 3 / 2: line + "\r" + strings.Repeat(" ", len(line)) + "\r",
	} {
		synctest.Test(t, func(t *testing.T) {
			var terminal strings.Builder
			bar := showProgress(&terminal, "reading")
			bar.set(0.5)
			time.Sleep(duration)
			if bar.stop(); terminal.String() != want {
				t.Errorf("after %v: got %q, want %q", duration, &terminal, want)
			}
		})
	}
}
