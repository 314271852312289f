//go:build browser

package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/fiedlernn/fiedlernn/internal/cache"
	"github.com/fiedlernn/fiedlernn/internal/setup"
)

// serve starts JupyterLab as `make lab` does, with its state in temporary
// folders, and returns the address of a copy of a notebook.
func serve(t *testing.T, notebook string) (url string) {
	t.Helper()
	tools, err := setup.Install(t.Context(), cache.ModuleRoot())
	check(t, err)
	check(t, tools.Warm(t.Context()))

	// JupyterLab saves what it opens, and the first cell finds the module one folder up.
	const copied = "out/browser-test.ipynb"
	content, err := os.ReadFile(filepath.Join(tools.Root, "notebooks", notebook))
	check(t, err)
	check(t, os.MkdirAll(filepath.Join(tools.Root, "out"), 0o755))
	check(t, os.WriteFile(filepath.Join(tools.Root, copied), content, 0o644))

	state := t.TempDir()
	log, err := os.Create(filepath.Join(state, "log"))
	check(t, err)
	ctx, stop := context.WithCancel(context.WithoutCancel(t.Context()))
	cmd := tools.Lab(ctx, "--no-browser", "--port=0", "--LabApp.expose_app_in_browser=True")
	cmd.Stdout, cmd.Stderr = log, log
	cmd.Env = append(cmd.Env, "FIEDLERNN_SIZE=small", cache.Env+"="+filepath.Join(state, "cache"), "FIEDLERNN_OUT="+filepath.Join(state, "out"))
	for _, name := range []string{"JUPYTER_RUNTIME_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR"} {
		cmd.Env = append(cmd.Env, name+"="+state)
	}
	check(t, cmd.Start())
	t.Cleanup(func() {
		stop()
		_ = cmd.Wait() // It was told to stop.
		log.Close()
		if content, err := os.ReadFile(log.Name()); err == nil && t.Failed() {
			t.Logf("JupyterLab's log ends:\n%s", content[max(0, len(content)-4000):])
		}
	})

	var server struct{ URL, Token string }
	eventually(t, "JupyterLab to start", func() bool {
		content, err := os.ReadFile(filepath.Join(state, fmt.Sprintf("jpserver-%d.json", cmd.Process.Pid)))
		return err == nil && json.Unmarshal(content, &server) == nil && listening(server.URL)
	})
	if status := statusOf(server.URL + "api/contents"); status != http.StatusForbidden {
		t.Fatalf("a request without the token got status %d", status)
	}
	return server.URL + "lab/tree/" + copied + "?token=" + server.Token
}

func listening(url string) bool { return statusOf(url+"api") == http.StatusOK }

func statusOf(url string) int {
	client := http.Client{Timeout: patience}
	response, err := client.Get(url)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}

// patience is long, since it only matters on a busy machine or in a failure.
const patience = 3 * time.Minute

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("timed out waiting for %s", what)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
