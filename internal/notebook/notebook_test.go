package notebook

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func withOutputs(t *testing.T, outputs string) *Notebook {
	t.Helper()
	var n Notebook
	err := json.Unmarshal([]byte(`{"cells": [{"cell_type": "code", "execution_count": 1, "outputs": [`+outputs+`], "metadata": {"execution":
		{"iopub.status.busy": "2020-01-01T00:00:00Z", "iopub.status.idle": "2020-01-01T00:00:03Z"}}}]}`), &n)
	if err != nil {
		t.Fatal(err)
	}
	return &n
}

func TestCleanLeavesNoTraceOfTheMachine(t *testing.T) {
	n := withOutputs(t, `{"text": ["wrote /home/", "me/src/out/a.csv\n"]}, {"data": {"text/html": ""}}, {"data": {"image/png": "/home/me/src/"}}`)
	if times := n.CellTimes(); len(times) != 1 || times[0] != 3*time.Second {
		t.Errorf("cell times are %v, want [3s]", times)
	}
	n.Clean(strings.NewReplacer("/home/me/src/", ""))
	path := filepath.Join(t.TempDir(), "a.ipynb")
	if err := n.Write(path); err != nil {
		t.Fatal(err)
	}
	saved, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	got, _ := json.Marshal(saved.Cells[0])
	const want = `{"cell_type":"code","execution_count":1,"metadata":{},"outputs":[{"text":["wrote out/a.csv\n"]},{"data":{"image/png":"/home/me/src/"}}]}`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestCheckNamesWhatACodeHostCannotShow(t *testing.T) {
	for output, want := range map[string]string{
		`{"output_type": "error"}`:                                        "error",
		`{"data": {"text/html": ["<script>", "draw()</script>"]}}`:        "JavaScript",
		`{"data": {"application/javascript": "draw()"}}`:                  "JavaScript",
		`{"text": "read /Users/me/a.mtx"}`:                                "/Users/me/a.mtx",
		`{"data": {"image/png": "` + strings.Repeat("A", maxSize) + `"}}`: "limit",
		`{"text": "wrote out/tmp/a.csv"}`:                                 "<nil>",
	} {
		if got := fmt.Sprint(withOutputs(t, output).Check()); !strings.Contains(got, want) {
			t.Errorf("%.60s: got %q, want %q", output, got, want)
		}
	}
}

func TestCommittedNotebooksReadWellOnACodeHost(t *testing.T) {
	paths, err := Find("../../notebooks")
	if err != nil {
		t.Fatal(err)
	}
	for _, path := range paths {
		n, err := Read(path)
		if err == nil {
			err = n.Check()
		}
		if err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestFindRefusesAnUnknownNotebook(t *testing.T) {
	if _, err := Find("../../notebooks", "03", "99"); !strings.Contains(fmt.Sprint(err), `"99"`) {
		t.Errorf("got %v, want an error naming 99", err)
	}
}
