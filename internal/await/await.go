// Package await lets a caller stop waiting for work that cannot be interrupted.
package await

import "context"

// Value returns what do returns, or the context's error as soon as there is
// one. do then runs on to its end, so it must change nothing that the caller
// uses afterward.
func Value[T any](ctx context.Context, do func() (T, error)) (T, error) {
	var value, zero T
	if err := ctx.Err(); err != nil {
		return zero, err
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
