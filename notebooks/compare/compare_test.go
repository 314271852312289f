package compare_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/notebooks/compare"
)

func ExampleRace() {
	table, _, err := compare.Race(context.Background(), generate.Barbell(20, 20), 2, 3, compare.Ours("default", fiedlernn.Options{}))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.Rows[0][:3])
	// Output: [default 1.0 0.000]
}

func TestAMissingPeerIsNotMeasured(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("FIEDLERNN_PEERS", "")
	table, _, err := compare.Race(t.Context(), generate.Path(10), 2, 1, compare.Ours("default", fiedlernn.Options{}), compare.METIS())
	if err != nil || !strings.Contains(table.String(), "not measured") {
		t.Errorf("got the error %v and the table\n%v", err, table)
	}
}

func TestStartsPlotsEveryVariant(t *testing.T) {
	figure, err := compare.Starts(t.Context(), []*graph.Graph{generate.Grid2D(20, 20)}, 3, 1)
	if err != nil {
		t.Fatal(err)
	}
	if rows := len(figure.Data().Rows); rows != 11 {
		t.Errorf("%d points, want 5 for the network and 6 for greedy growing", rows)
	}
}
