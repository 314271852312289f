// Package await lets a caller stop waiting for work that cannot be interrupted.
package await

import (
	"context"
	"sync"
)

// Value returns what do returns, or the context's error as soon as there is
// one. do then runs on to its end, so it must change nothing that the caller
// uses afterward.
func Value[T any](ctx context.Context, do func() (T, error)) (T, error) {
	var value, zero T
	if err := ctx.Err(); err != nil {
		return zero, err
	}
	if ctx.Done() == nil {
		return do()
	}
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = do()
		done <- err
	}()
	select {
	case <-ctx.Done():
		return zero, ctx.Err()
	case err := <-done:
		return value, err
	}
}

// Reporting is [Value] for work that reports its progress, which may be nil. No
// report outlives the call.
func Reporting[T any](ctx context.Context, progress func(done float64), do func(progress func(done float64)) (T, error)) (T, error) {
	if progress == nil {
		return Value(ctx, func() (T, error) { return do(nil) })
	}
	var reporting sync.Mutex
	value, err := Value(ctx, func() (T, error) {
		return do(func(done float64) {
			reporting.Lock()
			defer reporting.Unlock()
			if ctx.Err() == nil {
				progress(done)
			}
		})
	})
	reporting.Lock() // waits for a report that is under way
	defer reporting.Unlock()
	return value, err
}
