// Command command times the whole of `fiedlernn partition` (start, read,
// partition, write) beside gpmetis on generated graphs, with the peak memory
// and the cut of each, and then shows how both grow with the number of parts.
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"

	"gonum.org/v1/gonum/stat"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/internal/peer"
)

//go:embed measure.py
var measureScript string

const targetSpeed = 2.5

type input struct {
	family generate.Family
	edges  int
	parts  []int
	// repeats is the number of runs, of which the fastest counts.
	repeats int
}

var (
	usualParts = []int{2, 8, 64}
	inputs     = []input{
		{generate.Mesh2D, 1e6, usualParts, 3},
		{generate.Mesh3D, 1e6, usualParts, 3},
		{generate.Road, 1e6, usualParts, 3},
		{generate.PowerLaw, 1e6, usualParts, 1},
		{generate.Mesh2D, 1e7, usualParts, 1},
		{generate.Mesh3D, 1e7, usualParts, 1},
	}
	manyParts = []input{{generate.Mesh2D, 1e6, []int{256, 1024, 4096}, 1}}
)

func (in input) String() string { return fmt.Sprintf("%s-%dM", in.family, in.edges/1e6) }

type bench struct {
	folder, ours, gpmetis string
	chosen                *regexp.Regexp
}

func main() {
	var b bench
	flag.StringVar(&b.folder, "folder", "", "keep the generated files here, and reuse them")
	flag.StringVar(&b.ours, "command", "", "time this `binary` and not a new build")
	only := flag.String("only", "", "time the rows that match this `pattern`, such as \"mesh2d-1M 64$\"")
	flag.Parse()
	if err := b.run(context.Background(), *only); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(ctx context.Context, only string) (err error) {
	if b.chosen, err = regexp.Compile(only); err != nil {
		return err
	}
	if b.gpmetis, err = peer.Find("gpmetis"); err != nil {
		return err
	}
	if b.folder == "" {
		if b.folder, err = os.MkdirTemp("", "fiedlernn-command"); err != nil {
			return err
		}
		defer os.RemoveAll(b.folder)
	}
	if b.ours == "" {
		b.ours = filepath.Join(b.folder, "fiedlernn")
		if err := peer.BuildCommand(ctx, b.ours); err != nil {
			return err
		}
	}
	if err := b.table(ctx, inputs, fmt.Sprintf(" (targets: speed at least %gx, memory at most 1.00)", targetSpeed)); err != nil {
		return err
	}
	fmt.Println()
	return b.table(ctx, manyParts, "")
}

func (b *bench) table(ctx context.Context, inputs []input, targets string) error {
	fmt.Println("| Graph | k | Seconds | gpmetis | Speed | MiB | gpmetis | Memory ÷ gpmetis | Cut ÷ gpmetis |")
	fmt.Println("|---|--:|--:|--:|--:|--:|--:|--:|--:|")
	var speeds, memories, cuts []float64
	for _, in := range inputs {
		for _, k := range in.parts {
			if !b.chosen.MatchString(fmt.Sprint(in, k)) {
				continue
			}
			ours, theirs, err := b.race(ctx, in, k)
			if err != nil {
				return err
			}
			speed, memory, cut := theirs.Seconds/ours.Seconds, ours.Megabytes/theirs.Megabytes, (ours.cut+1)/(theirs.cut+1)
			speeds, memories, cuts = append(speeds, speed), append(memories, memory), append(cuts, cut)
			fmt.Printf("| %v | %d | %.3f | %.3f | %.2fx | %.0f | %.0f | %.2f | %.3f |\n",
				in, k, ours.Seconds, theirs.Seconds, speed, ours.Megabytes, theirs.Megabytes, memory, cut)
		}
	}
	if len(speeds) > 0 {
		fmt.Printf("| Geometric mean%s | | | | %.2fx | | | %.2f | %.3f |\n",
			targets, stat.GeometricMean(speeds, nil), stat.GeometricMean(memories, nil), stat.GeometricMean(cuts, nil))
	}
	return nil
}

// usage is what measure.py prints, with the cut found in the output.
type usage struct {
	Output             string
	Seconds, Megabytes float64
	cut                float64
}

// race runs the two commands in turn, so that both meet the same machine.
func (b *bench) race(ctx context.Context, in input, k int) (ours, theirs usage, err error) {
	path, err := b.create(ctx, in)
	for i := 0; i < in.repeats && err == nil; i++ {
		if err = ours.measure(ctx, b.ours, "partition", "--json", path, strconv.Itoa(k)); err == nil {
			err = theirs.measure(ctx, b.gpmetis, path, strconv.Itoa(k))
		}
	}
	if err != nil {
		return ours, theirs, err
	}
	var report struct{ Cut float64 }
	if err := json.Unmarshal([]byte(ours.Output), &report); err != nil {
		return ours, theirs, err
	}
	ours.cut = report.Cut
	theirs.cut, err = peer.Figure(theirs.Output, "Edgecut:")
	return ours, theirs, err
}

// measure runs a command, and keeps the least time and the most memory so far.
func (u *usage) measure(ctx context.Context, command ...string) error {
	python := filepath.Join(os.Getenv("FIEDLERNN_PEERS"), "bin", "python")
	launcher := exec.CommandContext(ctx, python, append([]string{"-S", "-c", measureScript}, command...)...)
	launcher.Stderr = os.Stderr
	reply, err := launcher.Output()
	if err != nil {
		return fmt.Errorf("%s: %w", command[0], err)
	}
	before := *u
	if err := json.Unmarshal(reply, u); err != nil {
		return err
	}
	if before.Seconds > 0 {
		u.Seconds, u.Megabytes = min(u.Seconds, before.Seconds), max(u.Megabytes, before.Megabytes)
	}
	return nil
}

// create writes the member of a family that has about the input's edges.
func (b *bench) create(ctx context.Context, in input) (path string, err error) {
	path = filepath.Join(b.folder, in.String()+".graph")
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	const seed, probeVertices = 7, 50_000
	n := in.edges * probeVertices / in.family.Graph(probeVertices, seed).NumEdges()
	g, _, err := generate.New(ctx, in.family, n, seed)
	if err != nil {
		return "", err
	}
	return path, graphio.WriteFile(path, g)
}
