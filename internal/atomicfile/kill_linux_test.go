package atomicfile_test

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/fiedlernn/fiedlernn/internal/atomicfile"
)

// The test runs itself as a writer that stalls halfway, and kills that.
func TestKillLeavesOnlyTheOldFile(t *testing.T) {
	const env = "ATOMICFILE_STALL"
	if path := os.Getenv(env); path != "" {
		must(t, atomicfile.Write(path, func(w io.Writer) error {
			must(t, text(strings.Repeat("new", 1<<20))(w))
			fmt.Println("halfway")
			_, err := io.ReadAll(os.Stdin)
			return err
		}))
		return
	}
	path := filepath.Join(t.TempDir(), "out")
	must(t, atomicfile.WriteBytes(path, []byte("old")))
	writer := exec.CommandContext(t.Context(), os.Args[0], "-test.run="+t.Name())
	writer.Env = append(os.Environ(), env+"="+path)
	_, err := writer.StdinPipe()
	must(t, err)
	output, err := writer.StdoutPipe()
	must(t, err)
	must(t, writer.Start())
	_, err = fmt.Fscanf(output, "halfway\n")
	must(t, err)
	must(t, writer.Process.Kill())
	if writer.Wait() == nil {
		t.Error("the writer ended by itself")
	}
	expect(t, path, "old", 1)
}
