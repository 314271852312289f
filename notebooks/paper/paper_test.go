package paper

import (
	"context"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func setOf(graphs ...*graph.Graph) Set {
	set := Set{Source: "test graphs"}
	for i, g := range graphs {
		set.Samples = append(set.Samples, datasets.Sample{Name: fmt.Sprint("graph", i), Graph: g})
	}
	return set
}

func TestTable5OnTheRealMatrices(t *testing.T) {
	if os.Getenv(datasets.FolderEnv) == "" {
		t.Skip("needs " + datasets.FolderEnv)
	}
	// The coarse edges and the spectral cut are the paper's, but for msc01050's
	// edges, of which it counts 966. Then comes that split's cut on the full graph.
	want := map[string]string{
		"can_1054": "1004 235 764", "collins_15NN": "210 2 56", "delaunay_n10": "658 81 228", "dwt_1005": "474 53 299",
		"jagmesh2": "425 38 137", "lshp1009": "425 38 137", "msc01050": "968 178 2024",
	}
	matrices := must(datasets.Table2(t.Context(), datasets.Options{}))
	set := ScaleSet(matrices)
	filtered := must(Evaluate(t.Context(), must(set.Filter(128)), Spectral()))
	full := must(Evaluate(t.Context(), set, Spectral().Filtered(128)))
	rows := must(csv.NewReader(strings.NewReader(Table5(matrices, filtered, Results{}).CSV())).ReadAll())
	edges, cut := slices.Index(rows[0], "Edges"), slices.Index(rows[0], "SPEC")
	for i, row := range rows[1 : 1+len(set.Samples)] {
		got := fmt.Sprint(row[edges], " ", row[cut], " ", full.Values["SW SPEC"][i])
		if expected, known := want[row[0]]; known && got != expected {
			t.Errorf("%s: got %s, want %s", row[0], got, expected)
		}
		delete(want, row[0])
	}
	if len(want) > 0 {
		t.Errorf("the data folder lacks %v", want)
	}
}

func TestShufflingHurtsOnlyWhatReadsTheNumbering(t *testing.T) {
	r := must(Evaluate(t.Context(), setOf(generate.Path(64)), ByIndex(), ByIndex().Shuffled(1), Spectral().Shuffled(1)))
	if got := r.Values; got["INDEX"][0] != 1 || got["INDEX shuffled"][0] < 20 || got["SPEC shuffled"][0] != 1 {
		t.Errorf("the cuts of a path are %v", got)
	}
}

func TestMorePassesCutLess(t *testing.T) {
	r := must(Evaluate(t.Context(), setOf(generate.Mesh2D.Graph(600, 1)), Control(Random(0))...))
	if got := r.Values; !(got["RAND"][0] > got["RAND-FM1"][0] && got["RAND-FM1"][0] > got["RAND-FM"][0]) {
		t.Errorf("the cuts are %v", got)
	}
}

func TestEvaluateRefusesWhatIsNoBisection(t *testing.T) {
	lazy := Method{"lazy", func(_ context.Context, s datasets.Sample) ([]int, error) {
		return make([]int, s.Graph.NumVertices()), nil
	}}
	if _, err := Evaluate(t.Context(), setOf(generate.Path(8)), lazy); err == nil || !strings.Contains(err.Error(), "lazy on graph0") {
		t.Errorf("got %v", err)
	}
}

func TestMetis(t *testing.T) {
	if _, err := exec.LookPath("gpmetis"); err != nil {
		t.Skip("needs gpmetis")
	}
	set := setOf(generate.Barbell(20, 20))
	if cut := must(Evaluate(t.Context(), set, Metis())).Values["METIS"][0]; cut != 1 {
		t.Errorf("the cut of a barbell is %v", cut)
	}
	if seconds := must(MetisTimer().Seconds(t.Context(), generate.Grid2D(16, 16))); !(seconds > 0) {
		t.Errorf("gpmetis took %v seconds", seconds)
	}
}

func TestWhatIsMissingReadsNotMeasured(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("FIEDLERNN_PEERS", "")
	set := setOf(generate.Path(8), generate.Cycle(8))
	cuts := must(Evaluate(t.Context(), set, Spectral(), Metis()))
	times := must(Time(t.Context(), set, MetisTimer(), Clock(NetworkCPU, func(*graph.Graph) error { return nil })))
	for _, text := range []string{Table3(cuts).String(), Table4(cuts).String(), FullTable(cuts).String(), Table6(times, times).String()} {
		if strings.Count(text, "not measured") < 3 || !strings.Contains(text, "put gpmetis on the PATH") || !strings.Contains(text, set.Source) {
			t.Errorf("the table does not say what is missing, or where it is from:\n%s", text)
		}
	}
}

func TestTimeKeepsEachGraphsMedianTime(t *testing.T) {
	script := []float64{5, 9, 3, 9, 4, 9, 4, 8, 4, 9}
	timer := Timer{"scripted", func(context.Context, *graph.Graph) (seconds float64, _ error) {
		seconds, script = script[0], script[1:]
		return seconds, nil
	}}
	if got := must(Time(t.Context(), setOf(generate.Path(2), generate.Path(3)), timer)).Values["scripted"]; !slices.Equal(got, []float64{4, 9}) {
		t.Errorf("got %v", got)
	}
}

// spread returns results whose log ratios are −1 and 1 in turn, with copies of
// each under one matrix's name.
func spread(matrices, copies int) Results {
	r := Results{Values: map[string][]float64{}}
	for i := range matrices * copies {
		r.Samples = append(r.Samples, datasets.Sample{Name: fmt.Sprint(i % matrices)})
		r.Values["a"], r.Values["b"] = append(r.Values["a"], math.Exp(float64(i%2*2-1))), append(r.Values["b"], 1)
	}
	return r
}

func TestBootstrapMatchesTheStandardError(t *testing.T) {
	const want = 1.96 / 20               // 400 values of variance 1
	for _, copies := range []int{1, 4} { // copies are no evidence, and must not narrow it
		r := spread(400, copies).Ratio("a", "b")
		if math.Abs(r.Mean-1) > 1e-9 || math.Abs(math.Log(r.High)-want) > 0.012 || math.Abs(math.Log(r.Low)+want) > 0.012 {
			t.Errorf("%d copies: got %+v, want 1 within a factor of %.3f", copies, r, math.Exp(want))
		}
	}
}

func TestClaimsReadTheInterval(t *testing.T) {
	table := newClaims("", "")
	for _, published := range []float64{1, 1.5, 2, math.NaN()} {
		addClaim(table, "", published, Ratio{1.5, 1.4, 1.6})
	}
	for i, want := range []string{"higher than published", "agrees", "lower than published", ""} {
		if got := table.Rows[i][3]; got != want {
			t.Errorf("row %d reads %q, want %q", i, got, want)
		}
	}
}
