package parallel

import (
	"sync/atomic"
	"testing"
)

func TestEveryTaskRunsOnceOnAWorkerOfItsOwn(t *testing.T) {
	// The outer loop makes the inner ones compete for helpers.
	Each(4, 200, func(_, round int) {
		threads, n := 1+round%5, round
		visits, busy := make([]int, n), make([]atomic.Bool, threads)
		Ranges(threads, n, 3, func(worker, lo, hi int) {
			if busy[worker].Swap(true) {
				t.Errorf("worker %d runs twice at once", worker)
			}
			for i := lo; i < hi; i++ {
				visits[i]++
			}
			busy[worker].Store(false)
		})
		for i, count := range visits {
			if count != 1 {
				t.Errorf("item %d of %d was visited %d times", i, n, count)
			}
		}
	})
}
