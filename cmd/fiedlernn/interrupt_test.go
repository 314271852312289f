//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// The command waits on a pipe that stays open, so only the signal can end it.
func TestInterruptLeavesNoOutput(t *testing.T) {
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "fiedlernn", "partition", "-", "2", "-o", "parts")
	command.Dir, command.Stderr = t.TempDir(), &stderr
	pipe, err := command.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	// This is more than a pipe holds, so the command is reading when it returns.
	if _, err := pipe.Write([]byte(strings.Repeat("1 2\n", 1<<19))); err != nil {
		t.Fatal(err)
	}
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := command.Wait(); command.ProcessState.ExitCode() != statusInterrupted || stderr.String() != "fiedlernn: interrupted\n" {
		t.Errorf("got %v and the message %q, want an interruption", err, &stderr)
	}
	if left, err := os.ReadDir(command.Dir); err != nil || len(left) > 0 {
		t.Errorf("the folder holds %v (%v)", left, err)
	}
}
