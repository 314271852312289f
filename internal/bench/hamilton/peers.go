package main

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
	"github.com/fiedlernn/fiedlernn/internal/peer"
	"github.com/fiedlernn/fiedlernn/vnsolver"
)

//go:embed highs.py
var highs string

// highsLimit is the seconds that the integer program gets for a graph.
const highsLimit = 0.5

func timePeers(ctx context.Context, d *vnsolver.Dataset) error {
	subcubic := &vnsolver.Dataset{Examples: slices.DeleteFunc(slices.Clone(d.Examples), func(e vnsolver.Example) bool {
		for v := range e.Graph.NumVertices() {
			if e.Graph.Degree(v) > 3 {
				return true
			}
		}
		return false
	})}
	fmt.Println("| Peer | Graphs | Peer's time | Ours | Speed ratio |\n|---|---|---|---|---|")
	for _, p := range []struct {
		name string
		set  *vnsolver.Dataset
		time func(context.Context, *vnsolver.Dataset) (time.Duration, error)
	}{
		{fmt.Sprintf("HiGHS with subtour cuts, at most %g s a graph", highsLimit), every(d, 50), timeHiGHS},
		{"cubhamg, which takes only degrees up to 3 (its time includes reading)", subcubic, timeCubhamg},
	} {
		theirs, err := p.time(ctx, p.set)
		if errors.Is(err, exec.ErrNotFound) {
			fmt.Printf("| %s | | not installed | | |\n", p.name)
			continue
		} else if err != nil {
			return err
		}
		ours, err := solveAll(ctx, p.set)
		if err != nil {
			return err
		}
		fmt.Printf("| %s | %d | %s | %s | %.1f× |\n", p.name, len(ours), show(theirs), show(ours.total()), theirs.Seconds()/ours.total().Seconds())
	}
	fmt.Println()
	return nil
}

func timeHiGHS(ctx context.Context, d *vnsolver.Dataset) (time.Duration, error) {
	python, err := peer.Start(ctx, highs)
	if err != nil {
		return 0, err
	}
	defer python.Close()
	var seconds float64
	for _, example := range d.Examples {
		var reply struct {
			Verdict *bool
			Seconds float64
		}
		if err := python.Call(&reply, "hamiltonian", example.Graph, highsLimit); err != nil {
			return 0, err
		}
		if reply.Verdict != nil && *reply.Verdict != example.Hamiltonian {
			return 0, fmt.Errorf("%s: HiGHS contradicts the label", example.Origin)
		}
		seconds += reply.Seconds
	}
	return time.Duration(seconds * float64(time.Second)), nil
}

// timeCubhamg returns the processor time of one run over all the graphs.
func timeCubhamg(ctx context.Context, d *vnsolver.Dataset) (time.Duration, error) {
	program := filepath.Join(os.Getenv("FIEDLERNN_PEERS"), "bin", "cubhamg")
	if _, err := os.Stat(program); err != nil {
		program = "nauty-cubhamg" // Debian's name
	}
	var input strings.Builder
	without := 0
	for _, example := range d.Examples {
		line, err := graphio.FormatGraph6(example.Graph)
		if err != nil {
			return 0, err
		}
		input.WriteString(line + "\n")
		if !example.Hamiltonian {
			without++
		}
	}
	command := exec.CommandContext(ctx, program)
	command.Stdin = strings.NewReader(input.String())
	output, err := command.Output()
	if err != nil {
		return 0, err
	}
	if found := bytes.Count(output, []byte("\n")); found != without {
		return 0, fmt.Errorf("cubhamg finds %d graphs without a cycle, and the labels %d", found, without)
	}
	return command.ProcessState.UserTime() + command.ProcessState.SystemTime(), nil
}
