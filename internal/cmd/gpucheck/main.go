// Command gpucheck compares every model's outputs and gradients on a GPU with
// those on the CPU, and times both. Built without cgo it is one file that needs
// only the NVIDIA driver and cuBLAS.
//
// Without a GPU it compares the CPU with itself and says so. Use -device cuda to
// make a missing GPU an error.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"

	_ "github.com/fiedlernn/fiedlernn/fiedlernn/train" // Registers its models.
	"github.com/fiedlernn/fiedlernn/internal/device"
	"github.com/fiedlernn/fiedlernn/internal/gpucheck"
	_ "github.com/fiedlernn/fiedlernn/vnsolver/learn" // Registers its models.
)

func main() {
	config := flag.String("device", "", "GoMLX `backend` to check, such as cuda:notf32 (default: the one that training uses)")
	repeats := flag.Int("repeats", 3, "timed calls of each computation")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx, os.Stdout, *config, *repeats)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "gpucheck:", err)
		os.Exit(1)
	}
}

func run(ctx context.Context, w io.Writer, config string, repeats int) error {
	if repeats < 1 {
		return fmt.Errorf("bad -repeats %d: it must be at least 1", repeats)
	}
	reference, err := device.CPU()
	if err != nil {
		return err
	}
	open := device.Default
	if config != "" {
		open = func() (device.Device, error) { return device.Open(config) }
	}
	candidate, err := open()
	if err != nil {
		return err
	}
	cases, err := gpucheck.Cases()
	if err != nil {
		return err
	}
	fmt.Fprintf(w, "Reference: %s\nDevice: %s\n", reference, candidate)
	if candidate.IsCPU() {
		fmt.Fprintln(w, "No GPU is in use: this compares the CPU with itself.")
	}
	return table(ctx, w, cases, reference, candidate, repeats)
}

// table goes on after a fault, so that one run on a GPU machine tells all.
func table(ctx context.Context, w io.Writer, cases []gpucheck.Case, reference, candidate device.Device, repeats int) (faults error) {
	fmt.Fprintln(w, "\n| Model | Output error | Gradient error | Output, ms (CPU / device) | Gradients, ms (CPU / device) | Result |\n|---|--:|--:|--:|--:|---|")
	for _, c := range cases {
		r, err := gpucheck.Compare(ctx, c, reference, candidate, repeats)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			fmt.Fprintf(w, "| %s | | | | | ERROR |\n", c.Name)
			faults = errors.Join(faults, err)
			continue
		}
		verdict := "agrees"
		if !r.Passed() {
			verdict = "DIFFERS"
			faults = errors.Join(faults, fmt.Errorf("%s: an error is above %g; the worst gradient is that of %q", c.Name, gpucheck.Tolerance, r.WorstVariable))
		}
		fmt.Fprintf(w, "| %s | %.1e | %.1e | %.2f / %.2f | %.2f / %.2f | %s |\n", c.Name, r.OutputError, r.GradientError,
			1e3*r.Reference.Output.Seconds(), 1e3*r.Device.Output.Seconds(), 1e3*r.Reference.Gradients.Seconds(), 1e3*r.Device.Gradients.Seconds(), verdict)
	}
	return faults
}
