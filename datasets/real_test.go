package datasets_test

import (
	"os"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets"
)

func needRealData(t *testing.T) {
	if os.Getenv(datasets.FolderEnv) == "" {
		t.Skip(datasets.FolderEnv + " is not set")
	}
}

func TestRealTable2IsRecognizedRenamedAndRenumbered(t *testing.T) {
	needRealData(t)
	table := must(datasets.Table2(t.Context(), datasets.Options{}))(t)
	for i, m := range table.Matrices {
		table.Matrices[i].Name = "other"
		table.Matrices[i].Graph, _ = m.Graph.Shuffle(1)
	}
	if left := must(datasets.Select(t.Context(), table, datasets.Options{}))(t); table.Name != "SuiteSparse" || len(left.Matrices) > 0 {
		t.Errorf("of %s, Select let through %v", table.Name, left.Matrices)
	}
}

func TestRealMatricesHaveTheirGroups(t *testing.T) {
	needRealData(t)
	for _, m := range must(datasets.Open(t.Context(), datasets.Options{}))(t).Matrices {
		if m.Kind == "" || m.Name == "bcsstk08" && m.Family != "HB" {
			t.Errorf("%s is of the family %q and the kind %q", m.Name, m.Family, m.Kind)
		}
	}
}
