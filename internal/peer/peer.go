// Package peer runs the programs that the benchmarks compare with. They are
// driven from Python, which times each call itself, so that no figure includes
// the cost of reaching them.
package peer

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

//go:embed prelude.py
var prelude string

// Python is a running interpreter with a suite's script loaded.
type Python struct {
	command *exec.Cmd
	input   io.WriteCloser
	replies *json.Decoder
}

// Start loads prelude.py and then script into the Python of the environment
// that FIEDLERNN_PEERS names. Each env is a further NAME=value.
func Start(ctx context.Context, script string, env ...string) (*Python, error) {
	prefix := os.Getenv("FIEDLERNN_PEERS")
	if prefix == "" {
		return nil, errors.New("FIEDLERNN_PEERS must name the peers' environment: run `make bench`")
	}
	command := exec.CommandContext(ctx, filepath.Join(prefix, "bin", "python"), "-c", prelude+"\n"+script+"\nserve()\n")
	// These two hold OpenBLAS back from its fastest kernels.
	command.Env = append(slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "OPENBLAS_CORETYPE=") || strings.HasPrefix(setting, "OPENBLAS_L2_SIZE=")
	}), env...)
	command.Stderr = os.Stderr
	input, err := command.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := command.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := command.Start(); err != nil {
		return nil, err
	}
	// The first reply shows that the imports, which would disturb a timing, are done.
	p := &Python{command, input, json.NewDecoder(output)}
	return p, p.Call(new(bool), "ready")
}

// Call runs a function of the script and decodes what it returns into reply.
// A graph among the arguments arrives as a Graph of prelude.py, and anything
// else as JSON.
func (p *Python) Call(reply any, function string, args ...any) error {
	var arrays [][]int32
	args = slices.Clone(args)
	for i, arg := range args {
		if g, ok := arg.(*graph.Graph); ok {
			args[i] = map[string][2]int{"__graph__": {g.NumVertices(), 2 * g.NumEdges()}}
			arrays = append(arrays, g.CSR().Offsets, g.CSR().Neighbors)
		}
	}
	w := bufio.NewWriter(p.input)
	err := json.NewEncoder(w).Encode(append([]any{function}, args...))
	for _, array := range arrays {
		err = errors.Join(err, binary.Write(w, binary.LittleEndian, array))
	}
	if err = errors.Join(err, w.Flush()); err == nil {
		err = p.replies.Decode(reply)
	}
	if err != nil {
		return fmt.Errorf("peer call %s: %w", function, err)
	}
	return nil
}

// Close ends the interpreter.
func (p *Python) Close() error { return errors.Join(p.input.Close(), p.command.Wait()) }
