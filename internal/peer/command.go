package peer

import (
	"context"
	"fmt"
	"os"
	"os/exec"
)

// BuildCommand builds the fiedlernn command at path. Each env is a further
// NAME=value.
func BuildCommand(ctx context.Context, path string, env ...string) error {
	build := exec.CommandContext(ctx, "go", "build", "-o", path, "github.com/fiedlernn/fiedlernn/cmd/fiedlernn")
	build.Env = append(os.Environ(), env...)
	if output, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	return nil
}
