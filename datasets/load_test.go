package datasets_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
	"github.com/fiedlernn/fiedlernn/internal/cache"
)

// useOwnCache returns a function that lists the cache's files.
func useOwnCache(t *testing.T) func() []string {
	dir := t.TempDir()
	t.Setenv(cache.Env, dir)
	return func() []string { return must(filepath.Glob(filepath.Join(dir, "*", "*")))(t) }
}

// load tells by the progress reports whether the corpus had to be built.
func load(t *testing.T, options datasets.Options) (c *datasets.Corpus, built bool) {
	t.Helper()
	options.Progress = func(float64) { built = true }
	c = must(datasets.Load(t.Context(), options))(t)
	return c, built
}

func meshFolder(t *testing.T) datasets.Options {
	options := datasets.Options{Folder: t.TempDir(), Size: 20}
	write(t, options.Folder, "a.mtx", generate.Mesh2D.Graph(200, 1))
	write(t, options.Folder, "b.mtx", generate.Road.Graph(300, 1))
	return options
}

func TestTheCacheReturnsWhatWasBuilt(t *testing.T) {
	useOwnCache(t)
	options := meshFolder(t)
	first, _ := load(t, options)
	options.Threads = 3
	second, built := load(t, options)
	if built || first.String() != second.String() || first.Counts != second.Counts || !reflect.DeepEqual(first.Samples, second.Samples) {
		t.Errorf("built %v, then loaded %v; built again: %t", first, second, built)
	}
}

func TestEveryInputIsInTheKey(t *testing.T) {
	useOwnCache(t)
	options := meshFolder(t)
	rewrite := func(seed uint64) {
		// Renumbered, a cycle keeps the length of its file.
		g, _ := generate.Cycle(90).Shuffle(seed)
		write(t, options.Folder, "a.mtx", g)
	}
	for i, change := range []func(){
		func() { rewrite(1) },
		func() { rewrite(2) },
		func() { write(t, options.Folder, "c.mtx", generate.Grid2D(9, 9)) },
		func() { options.Size++ },
		func() { options.Seed++ },
		func() { options.Orders = []order.Method{order.AMD} },
		func() { options.Limit = 2 },
	} {
		change()
		if _, built := load(t, options); !built {
			t.Errorf("change %d gave a stale corpus", i)
		}
	}
}

func TestADamagedEntryIsNeverReturned(t *testing.T) {
	files := useOwnCache(t)
	options := meshFolder(t)
	options.Orders = []order.Method{order.Natural}
	want, _ := load(t, options)
	path := files()[0]
	sound := must(os.ReadFile(path))(t)
	for at := 0; at < len(sound); at += 41 {
		damaged := append([]byte(nil), sound...)
		if damaged[at] ^= 4; at%2 == 0 {
			damaged = damaged[:at]
		}
		write(t, filepath.Dir(path), filepath.Base(path), string(damaged))
		if got, _ := load(t, options); got.Counts != want.Counts || !reflect.DeepEqual(got.Samples, want.Samples) {
			t.Fatalf("damage at byte %d gave %v, want %v", at, got, want)
		}
	}
}

func TestCallersCanShareTheCache(t *testing.T) {
	files := useOwnCache(t)
	options := meshFolder(t)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			if _, err := datasets.Load(t.Context(), options); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if _, built := load(t, options); built || len(files()) != 1 {
		t.Errorf("the cache holds %v; built again: %t", files(), built)
	}
}

func TestACancelledBuildLeavesNothing(t *testing.T) {
	files := useOwnCache(t)
	options := meshFolder(t)
	for _, at := range []float64{0, 0.3, 0.8} {
		ctx, cancel := context.WithCancel(t.Context())
		options.Progress = func(done float64) {
			if done > at {
				cancel()
			}
		}
		if _, err := datasets.Load(ctx, options); !errors.Is(err, context.Canceled) || len(files()) > 0 {
			t.Errorf("cancelled at %g: error %v, and the cache holds %v", at, err, files())
		}
		cancel()
	}
}
