package graphio_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

// allocated returns the bytes that do allocates.
func allocated(do func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	do()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestBadFilesAllocateLittle(t *testing.T) {
	long := readCase{name: "long body", text: pattern + "1000000 1000000 1000000000\n" + strings.Repeat("123456 654321\n", 50_000)}
	for _, c := range append(badFiles, long) {
		var err error
		if bytes := allocated(func() { _, err = c.read(t) }); bytes > 16<<20 || err == nil {
			t.Errorf("%s: allocated %d bytes and gave the error %v", c.name, bytes, err)
		}
	}
}

func TestMETISLeavesLittleGarbage(t *testing.T) {
	const n = 1 << 20
	var text strings.Builder
	fmt.Fprintln(&text, n, n)
	for v := range n {
		fmt.Fprintln(&text, (v+1)%n+1, (v+n-1)%n+1)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2)) // each core has its own buffers
	const arrays = 4 * 3 * n
	if bytes := allocated(func() { must(readCase{name: "cycle.graph", text: text.String()}.read(t)) }); bytes > arrays+4<<20 {
		t.Errorf("allocated %d bytes for arrays of %d", bytes, arrays)
	}
}

// endless repeats a text for ever.
type endless string

func (e endless) Read(p []byte) (n int, _ error) {
	for n+len(e) <= len(p) {
		n += copy(p[n:], e)
	}
	return n, nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	for want, r := range map[string]io.Reader{
		"input:2: the line is longer than the limit": io.MultiReader(strings.NewReader("2 1\n"), endless(strings.Repeat("1 ", 64))),
		"input:1: a NUL byte":                        endless("\x00"),
		"input:1: the file holds far more than":      io.MultiReader(strings.NewReader("2 1\n"), endless("2\n")),
	} {
		if _, err := graphio.Read(t.Context(), r, "input", graphio.Options{Format: graphio.METIS}); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got the error %v, want %s", err, want)
		}
	}
}

func TestFirstFaultOfManyBlocksIsReported(t *testing.T) {
	rows := strings.Repeat("123456,654321,1\n", 40_000)
	for saving, save := range savings {
		_, err := readCase{name: "edges", text: save(rows + "1,2,x\n" + rows + "1\n")}.read(t)
		if fault, ok := errors.AsType[*graphio.ParseError](err); !ok || fault.Line != 40_001 {
			t.Errorf("%s: got the error %v, want one at line 40001", saving, err)
		}
	}
}

func TestQuotedLineEndsAcrossBlocks(t *testing.T) {
	var text strings.Builder
	text.WriteString("from,to,note\r\n")
	for v := range 20_000 {
		fmt.Fprintf(&text, "v%d,v%d,\"one\r\ntwo,three\r\nfour\"\r\n", v, v+1)
	}
	file := must(readCase{name: "notes.csv", text: text.String()}.read(t))
	if g := file.Graph; g.NumVertices() != 20_001 || g.NumEdges() != 20_000 || file.Names[20_000] != "v20000" {
		t.Errorf("got a %v, want a path of 20001", g)
	}
}

func TestHeaderBelowLongComments(t *testing.T) {
	text := pattern + strings.Repeat("% a comment\n", 50_000) + "2 2 1\n2 1\n"
	if got := describe(must(readCase{text: text}.read(t))); got != "2: 0-1" {
		t.Errorf("got %s, want one edge", got)
	}
}

func TestDamagedGzipIsRefused(t *testing.T) {
	whole := zip(strings.Repeat("1 2\n2 3\n", 1000))
	for _, text := range []string{whole[:5], whole[:len(whole)/2], whole[:len(whole)-1], whole[:len(whole)-5] + "wrong"} {
		if _, err := (readCase{name: "edges.gz", text: text}).read(t); err == nil || !strings.HasPrefix(err.Error(), "edges.gz:") {
			t.Errorf("%d of %d bytes: got the error %v", len(text), len(whole), err)
		}
	}
}

func TestCancelEndsAWaitForInput(t *testing.T) {
	r, w := io.Pipe()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		fmt.Fprintln(w, "1 2")
		cancel()
	}()
	if _, err := graphio.Read(ctx, r, "pipe", none); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v, want %v", err, context.Canceled)
	}
}

func TestProgressRisesToOne(t *testing.T) {
	var heard []float64
	options := graphio.Options{Progress: func(done float64) { heard = append(heard, done) }}
	must(readCase{text: strings.Repeat("123456 654321\n", 50_000), options: options}.read(t))
	if len(heard) < 3 || !slices.IsSorted(heard) || heard[0] > 0.5 || heard[len(heard)-1] != 1 {
		t.Errorf("heard %v", heard)
	}
}
