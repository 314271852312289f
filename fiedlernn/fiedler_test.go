package fiedlernn_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn"
)

func ExampleFiedler() {
	f, err := fiedlernn.Fiedler(context.Background(), generate.Path(4), fiedlernn.FiedlerOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.4f %.3f\n", f.Value, f.Vector)
	// Output: 0.5858 [0.653 0.271 -0.271 -0.653]
}

func TestFiedlerOptionsAreWiredThrough(t *testing.T) {
	g := generate.Grid2D(60, 40)
	fiedler := func(options fiedlernn.FiedlerOptions) fiedlernn.FiedlerResult {
		f, err := fiedlernn.Fiedler(t.Context(), g, options)
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
	var done float64
	want := 2 - 2*math.Cos(math.Pi/60)
	exact := fiedler(fiedlernn.FiedlerOptions{Tolerance: 1e-9, Progress: func(share float64) { done = share }})
	if math.Abs(exact.Value/want-1) > 1e-12 || exact.Residual > 1e-9*want || done != 1 {
		t.Errorf("exact: value %g, want %g; residual %g; progress %g", exact.Value, want, exact.Residual, done)
	}
	if f := fiedler(fiedlernn.FiedlerOptions{Method: fiedlernn.FiedlerNeural}); f.Value < want || f.Value > 1.03*want || f.Iterations != 0 || f.Vector[0] < 0 {
		t.Errorf("neural: value %g after %d iterations, want nearly %g", f.Value, f.Iterations, want)
	}
	if f := fiedler(fiedlernn.FiedlerOptions{Normalized: true}); math.Abs(4*f.Value/want-1) > 0.05 {
		t.Errorf("normalized: value %g, want about %g", f.Value, want/4)
	}
	if _, err := fiedlernn.Fiedler(t.Context(), g, fiedlernn.FiedlerOptions{Method: "guess"}); err == nil || !strings.Contains(err.Error(), `"guess"`) {
		t.Errorf("an unknown method gave %v", err)
	}
}
