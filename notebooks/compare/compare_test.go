package compare_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"strings"
	"testing"
	"testing/synctest"
	"time"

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

func TestAnEntrantOutOfTimeDoesNotEndTheRace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wait := func(name string, each time.Duration) compare.Partitioner {
			return compare.Partitioner{Name: name, Run: func(ctx context.Context, _ *graph.Graph, _, _ int) ([]int, float64, error) {
				select {
				case <-ctx.Done():
					return nil, 0, errors.New("killed")
				case <-time.After(each):
					return []int{0, 1}, each.Seconds(), nil
				}
			}}
		}
		table, _, err := compare.Race(t.Context(), generate.Path(2), 2, 5, wait("stuck", time.Hour), wait("slow", 2*time.Second), wait("quick", time.Millisecond))
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(table.Rows[0][4], table.Rows[1][4], table.Rows[2][4]); got != "0 2 5" || !strings.Contains(table.Note, "stuck was stopped") {
			t.Errorf("got the seeds %s and the note %q", got, table.Note)
		}
	})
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
