package datasets

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// forEach runs the tasks in parallel, reports progress, and stops at the first
// error or at cancellation.
func forEach(ctx context.Context, options Options, tasks int, do func(ctx context.Context, task int) error) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(parallel.Threads(options.Threads))
	var reporting sync.Mutex
	done := 0
	for task := 0; task < tasks && running.Err() == nil; task++ {
		group.Go(func() error {
			if err := do(running, task); err != nil || options.Progress == nil {
				return err
			}
			reporting.Lock()
			defer reporting.Unlock()
			done++
			options.Progress(float64(done) / float64(tasks))
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}
