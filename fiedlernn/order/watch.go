package order

import "context"

// workPerCheck is roughly how many list entries are read between two looks at
// the context: about a millisecond's worth.
const workPerCheck = 1 << 18

// watch lets one goroutine's loop report progress and notice cancellation.
type watch struct {
	ctx      context.Context
	progress func(done float64)
	total    int // vertices
	work     int
}

// stopsAfter accounts for some work, and is [watch.stopped] now and then.
func (w *watch) stopsAfter(work, done int) bool {
	w.work += work
	return w.work >= workPerCheck && w.stopped(done)
}

// stopped reports that done vertices are ordered, unless the caller has
// cancelled.
func (w *watch) stopped(done int) bool {
	if w.ctx.Err() != nil {
		return true
	}
	w.work = 0
	if w.progress != nil && w.total > 0 {
		w.progress(float64(done) / float64(w.total))
	}
	return false
}
