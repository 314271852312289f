package await

import (
	"context"
	"errors"
	"slices"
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

func TestNoReportOutlivesTheCall(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	returned, ended := make(chan struct{}), make(chan struct{})
	var heard []float64
	_, err := Reporting(ctx, func(done float64) { heard = append(heard, done) }, func(progress func(float64)) (int, error) {
		defer close(ended)
		progress(0.5)
		cancel()
		<-returned
		progress(1)
		return 0, nil
	})
	close(returned)
	<-ended
	if !errors.Is(err, context.Canceled) || !slices.Equal(heard, []float64{0.5}) {
		t.Errorf("got %v after the reports %v", err, heard)
	}
}
