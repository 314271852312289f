package parallel

import (
	"runtime"
	"sync/atomic"
	"time"
)

// patience is how long a goroutine stays awake for more work. Waking a sleeping
// core takes longer than many of our loops last, and loops come in bursts.
const patience = 500 * time.Microsecond

var (
	// idle counts the helpers that are awake and not yet promised a loop.
	idle   atomic.Int64
	offers = make(chan *loop, 64)
)

// recruit sends one helper to a loop: an idle one if there is any.
func recruit(l *loop) {
	if claimIdle() {
		offers <- l
	} else {
		go help(l)
	}
}

func claimIdle() bool {
	for n := idle.Load(); n > 0; n = idle.Load() {
		if idle.CompareAndSwap(n, n-1) {
			return true
		}
	}
	return false
}

// help works on loops until none comes for a while.
func help(l *loop) {
	offered := func() bool {
		select {
		case l = <-offers:
			return true
		default:
			return false
		}
	}
	for {
		l.drain(int(l.workers.Add(1)))
		idle.Add(1)
		if Spin(offered) {
			continue
		}
		if claimIdle() {
			return
		}
		l = <-offers // this helper was promised one at the last moment
	}
}

// Spin polls until ready holds or its patience ends, and lets other goroutines
// run meanwhile. It reports which; the caller then sleeps in a way of its own.
func Spin(ready func() bool) bool {
	for start := time.Now(); time.Since(start) < patience; runtime.Gosched() {
		for range 1000 {
			if ready() {
				return true
			}
		}
	}
	return false
}
