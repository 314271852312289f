// Package parallel spreads loops over goroutines.
//
// Callers cut work into pieces whose number depends on the input alone, never
// on the thread count, so that results are the same on every machine.
package parallel

import (
	"runtime"
	"sync/atomic"
)

// Threads resolves a thread option: zero means every core.
func Threads(requested int) int {
	if requested <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return requested
}

// Each calls do once for every task in [0, tasks) on at most threads
// goroutines, the caller's among them. Calls that share a worker number, which
// is below threads, never overlap, so it can index scratch space. Tasks begin
// in ascending order.
func Each(threads, tasks int, do func(worker, task int)) {
	if threads <= 1 || tasks <= 1 {
		for task := range tasks {
			do(0, task)
		}
		return
	}
	l := &loop{do: do, tasks: int64(tasks), finished: make(chan struct{})}
	for range min(threads, tasks) - 1 {
		recruit(l)
	}
	l.drain(0)
	if !Spin(func() bool { return l.done.Load() == l.tasks }) {
		<-l.finished
	}
}

// A loop is one call of Each.
type loop struct {
	do                  func(worker, task int)
	tasks               int64
	next, done, workers atomic.Int64
	finished            chan struct{}
}

func (l *loop) drain(worker int) {
	for task := l.next.Add(1) - 1; task < l.tasks; task = l.next.Add(1) - 1 {
		l.do(worker, int(task))
		if l.done.Add(1) == l.tasks {
			close(l.finished)
		}
	}
}

// Ranges calls do on consecutive ranges of [0, n), each of length size but for
// the last. The range that starts at lo is number lo/size.
func Ranges(threads, n, size int, do func(worker, lo, hi int)) {
	Each(threads, (n+size-1)/size, func(worker, task int) {
		do(worker, task*size, min((task+1)*size, n))
	})
}
