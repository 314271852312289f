package neural_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/neural"
)

func ExampleNetwork_Bisect() {
	g, _ := generate.Grid2D(16, 8).Shuffle(1)
	labels, err := neural.DefaultNetwork().Bisect(context.Background(), g)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Cut(labels))
	// Output: 8 <nil>
}

func TestNetworkFileRoundTrip(t *testing.T) {
	network, err := neural.UntrainedNetwork(3, 2)
	if err != nil {
		t.Fatal(err)
	}
	path, g := filepath.Join(t.TempDir(), "network"), generate.Mesh2D.Graph(100, 1)
	if err := network.Save(path); err != nil {
		t.Fatal(err)
	}
	loaded, err := neural.LoadNetwork(path)
	if err != nil {
		t.Fatal(err)
	}
	want, _ := network.Score(t.Context(), g)
	builtIn, _ := neural.DefaultNetwork().Score(t.Context(), g)
	if got, err := loaded.Score(t.Context(), g); err != nil || !slices.Equal(got, want) || slices.Equal(got, builtIn) {
		t.Errorf("the loaded network is not the saved one: %v", err)
	}
	if err := os.WriteFile(path, []byte("not a model"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := neural.LoadNetwork(path); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("a damaged file gave %v", err)
	}
}

func TestNetworkRefusals(t *testing.T) {
	for _, g := range []*graph.Graph{nil, {}, generate.Path(1)} {
		if _, err := neural.DefaultNetwork().Bisect(t.Context(), g); err == nil {
			t.Errorf("%v was bisected", g)
		}
	}
	if _, err := neural.UntrainedNetwork(-1, 0); err == nil {
		t.Error("-1 layers were accepted")
	}
}

// Symmetric graphs leave the features little to tell vertices apart by.
func TestNetworkOnSymmetricGraphs(t *testing.T) {
	smoother, err := neural.UntrainedNetwork(0, 50)
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for _, shape := range []func(int) *graph.Graph{generate.Complete, generate.Star, generate.Path, generate.Empty} {
		group.Go(func() {
			for n := 2; n < 40; n++ {
				labels, err := neural.DefaultNetwork().Bisect(t.Context(), shape(n))
				if slices.Sort(labels); err != nil || slices.Index(labels, 1) != n/2 {
					t.Errorf("%v: labels %v, %v", shape(n), labels, err)
				}
				for _, network := range []*neural.Network{neural.DefaultNetwork(), smoother} {
					x, err := network.Estimate(t.Context(), shape(n))
					if err != nil || !(slices.Min(x) < 0 && slices.Max(x) > 0 && slices.Max(x) < math.Inf(1)) {
						t.Errorf("%v: estimate %v, %v", shape(n), x, err)
					}
				}
			}
		})
	}
	group.Wait()
}
