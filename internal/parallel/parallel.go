// Package parallel spreads loops over goroutines.
//
// Callers cut work into pieces whose number depends on the input alone, never
// on the thread count, so that results are the same on every machine.
package parallel

import (
	"runtime"
	"sync"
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
// is below threads, never overlap, so it can index scratch space.
func Each(threads, tasks int, do func(worker, task int)) {
	if threads <= 1 || tasks <= 1 {
		for task := range tasks {
			do(0, task)
		}
		return
	}
	var next atomic.Int64
	drain := func(worker int) {
		for task := int(next.Add(1)) - 1; task < tasks; task = int(next.Add(1)) - 1 {
			do(worker, task)
		}
	}
	var group sync.WaitGroup
	for worker := 1; worker < min(threads, tasks); worker++ {
		group.Go(func() { drain(worker) })
	}
	drain(0)
	group.Wait()
}

// Ranges calls do on consecutive ranges of [0, n), each of length size but for
// the last. The range that starts at lo is number lo/size.
func Ranges(threads, n, size int, do func(worker, lo, hi int)) {
	Each(threads, (n+size-1)/size, func(worker, task int) {
		do(worker, task*size, min((task+1)*size, n))
	})
}
