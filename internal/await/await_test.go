package await

import (
	"context"
	"errors"
	"testing"
)

func TestValueWaitsUntilCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if got, err := Value(ctx, func() (int, error) { return 7, nil }); got != 7 || err != nil {
		t.Errorf("got %d and the error %v, want 7", got, err)
	}
	got, err := Value(ctx, func() (int, error) {
		cancel()
		<-t.Context().Done()
		return 7, nil
	})
	if got != 0 || !errors.Is(err, context.Canceled) {
		t.Errorf("got %d and the error %v after cancellation", got, err)
	}
}
