// Command read times the readers on generated files of a usual size and of ten
// times that: Matrix Market beside SciPy's mmread with conversion to CSR, METIS
// beside the I/O time that gpmetis reports, and the other formats alone.
package main

import (
	"compress/gzip"
	"context"
	_ "embed"
	"flag"
	"fmt"
	"io"
	"log"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"time"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
	"github.com/fiedlernn/fiedlernn/internal/peer"
)

//go:embed mmread.py
var script string

// repeats is the number of runs, of which the fastest counts.
const repeats = 5

// rival is a peer with the ratio of speeds that we aim to exceed.
type rival struct {
	name   string
	target float64
}

var (
	scipy   = rival{"SciPy", 1}
	gpmetis = rival{"gpmetis", 2}
)

type file struct {
	name  string
	shape shape
	write writer
	rival rival
}

var files = []file{
	{"mesh-pattern.mtx", mesh, as(graphio.MatrixMarket), scipy},
	{"mesh-pattern.mtx.gz", mesh, as(graphio.MatrixMarket), scipy},
	{"mesh-real.mtx", mesh, realMatrix(false), scipy},
	{"powerlaw-pattern.mtx", shuffled, as(graphio.MatrixMarket), scipy},
	{"powerlaw-real-unsorted.mtx", shuffled, realMatrix(true), scipy},
	{"star.mtx", star, as(graphio.MatrixMarket), scipy},
	{"dense-array.mtx", dense, arrayMatrix, scipy},
	{"mesh.graph", mesh, as(graphio.METIS), gpmetis},
	{"mesh-weighted.graph", mesh, weightedMETIS, gpmetis},
	{"powerlaw.graph", shuffled, as(graphio.METIS), gpmetis},
	{"path.graph", path, as(graphio.METIS), gpmetis},
	{"dense.graph", dense, as(graphio.METIS), gpmetis},
	// gpmetis reports only after it has partitioned, which on these takes minutes.
	{"star.graph", star, as(graphio.METIS), rival{}},
	{"triangles.graph", triangles, as(graphio.METIS), rival{}},
	{"mesh.graph.gz", mesh, as(graphio.METIS), rival{}},
	{"powerlaw-snap.txt", shuffled, table("# FromNodeId\tToNodeId\n", "%d\t%d\n", 1), rival{}},
	{"powerlaw-sparse-ids.txt", shuffled, table("", "%d %d\n", 701), rival{}},
	{"powerlaw-names.csv", shuffled, table("source,target,weight\r\n", "user%d,user%d,2.5\r\n", 1), rival{}},
	{"mesh.col", mesh, dimacs, rival{}},
	{"small-graphs.g6", path, manyGraphs, rival{}},
}

type bench struct {
	folder string
	python *peer.Python
}

func main() {
	edges := flag.Int("edges", 300_000, "the usual number of edges")
	only := flag.String("only", "", "time the files whose names match this `pattern`")
	folder := flag.String("folder", "", "keep the generated files here, and reuse them")
	load := flag.String("load", "", "only read this `file` once, and print the time")
	flag.Parse()
	var err error
	if *load != "" {
		err = loadOnce(context.Background(), *load)
	} else {
		err = run(context.Background(), *edges, *only, *folder)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, edges int, only, folder string) error {
	chosen, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	if folder == "" {
		if folder, err = os.MkdirTemp("", "fiedlernn-read"); err != nil {
			return err
		}
		defer os.RemoveAll(folder)
	}
	b := bench{folder: folder}
	if b.python, err = peer.Start(ctx, script); err != nil {
		return err
	}
	defer b.python.Close()
	fmt.Printf("| File | %d edges, ms | Speed ÷ peer | %d edges, ms | Speed ÷ peer | MB/s | Growth | Peer and target |\n", edges, 10*edges)
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|---|")
	for _, f := range files {
		if !chosen.MatchString(f.name) {
			continue
		}
		if err := b.printRow(ctx, f, edges); err != nil {
			return err
		}
	}
	return nil
}

// timing holds the seconds that one file took.
type timing struct{ ours, theirs, megabytes float64 }

func (t timing) String() string {
	if math.IsInf(t.theirs, 1) {
		return fmt.Sprintf("%.1f |", 1e3*t.ours)
	}
	return fmt.Sprintf("%.1f | %.1fx", 1e3*t.ours, t.theirs/t.ours)
}

func (b *bench) printRow(ctx context.Context, f file, edges int) error {
	usual, err := b.time(ctx, f, edges)
	if err != nil {
		return err
	}
	large, err := b.time(ctx, f, 10*edges)
	if err != nil {
		return err
	}
	verdict := ""
	if f.rival.name != "" {
		verdict = fmt.Sprintf("%s, %gx: met", f.rival.name, f.rival.target)
		if min(usual.theirs/usual.ours, large.theirs/large.ours) < f.rival.target {
			verdict = fmt.Sprintf("%s, %gx: missed", f.rival.name, f.rival.target)
		}
	}
	fmt.Printf("| %s | %v | %v | %.0f | %.1fx | %s |\n", f.name, usual, large, large.megabytes/large.ours, large.ours/usual.ours, verdict)
	return nil
}

func (b *bench) time(ctx context.Context, f file, edges int) (timing, error) {
	t := timing{ours: math.Inf(1), theirs: math.Inf(1)}
	path := filepath.Join(b.folder, fmt.Sprint(edges, "-", f.name))
	info, err := f.create(path, edges)
	if err != nil {
		return t, err
	}
	t.megabytes = float64(info.Size()) / 1e6
	for range repeats {
		seconds, err := timeOurs(ctx, path)
		if err != nil {
			return t, err
		}
		t.ours = min(t.ours, seconds)
		seconds, err = b.timeRival(ctx, f.rival, path)
		if err != nil {
			return t, err
		}
		t.theirs = min(t.theirs, seconds)
	}
	return t, nil
}

// timeOurs reads the file in a new process, which like gpmetis pays for its pages.
func timeOurs(ctx context.Context, path string) (float64, error) {
	self, err := os.Executable()
	if err != nil {
		return 0, err
	}
	output, err := exec.CommandContext(ctx, self, "-load", path).CombinedOutput()
	if err != nil {
		return 0, fmt.Errorf("%w: %s", err, output)
	}
	return peer.Figure(string(output), "seconds:")
}

func loadOnce(ctx context.Context, path string) error {
	start := time.Now()
	_, err := graphio.Load(ctx, path, graphio.Options{Visit: func(*graph.Graph) {}})
	fmt.Printf("seconds: %f\n", time.Since(start).Seconds())
	return err
}

func (f file) create(path string, edges int) (os.FileInfo, error) {
	if info, err := os.Stat(path); err == nil {
		return info, nil
	}
	err := atomicfile.Write(path, func(w io.Writer) error {
		if filepath.Ext(path) == ".gz" {
			zipped := gzip.NewWriter(w)
			defer zipped.Close()
			w = zipped
		}
		return f.write(w, f.shape(edges))
	})
	if err != nil {
		return nil, err
	}
	return os.Stat(path)
}

func (b *bench) timeRival(ctx context.Context, r rival, path string) (seconds float64, err error) {
	switch r {
	case scipy:
		err = b.python.Call(&seconds, "mmread", path)
		return seconds, err
	case gpmetis:
		program, err := peer.Find("gpmetis")
		if err != nil {
			return 0, err
		}
		output, err := exec.CommandContext(ctx, program, "-nooutput", path, "2").Output()
		if err != nil {
			return 0, err
		}
		return peer.Figure(string(output), "I/O:")
	}
	return math.Inf(1), nil
}
