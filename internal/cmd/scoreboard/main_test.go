package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/figures"
)

func TestScoreboardPrintsWhatTheNotebooksSaved(t *testing.T) {
	folder := t.TempDir()
	for _, section := range sections {
		table := &figures.Table{Header: []string{"Measure", "Ours"}, Rows: [][]any{{section.notebook, "1.5 [1, 2]"}}, Source: "Corpus: a test."}
		if err := table.Save(filepath.Join(folder, strings.TrimSuffix(section.file, ".csv"))); err != nil {
			t.Fatal(err)
		}
	}
	var out strings.Builder
	if err := run(&out, folder); err != nil {
		t.Fatal(err)
	}
	if want := "Scaling\nMeasure  Ours\n05       1.5 [1, 2]\nCorpus: a test.\n"; !strings.Contains(out.String(), want) {
		t.Errorf("got\n%s\nwhich lacks\n%s", &out, want)
	}

	if err := os.Remove(filepath.Join(folder, sections[2].file)); err != nil {
		t.Fatal(err)
	}
	if err := run(&out, folder); err == nil || !strings.Contains(err.Error(), "notebook 06") {
		t.Errorf("without a table, got the error %v", err)
	}
}
