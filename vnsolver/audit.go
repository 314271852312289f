package vnsolver

import (
	"cmp"
	"context"
	"fmt"
	"time"
)

// Finding is the exact solver's answer for a labelled example.
type Finding struct {
	Example Example
	Answer  Answer
	Took    time.Duration
}

// Disagrees reports whether the answer contradicts the label. [Unknown] does not.
func (f Finding) Disagrees() bool {
	return f.Answer.Verdict != Unknown && (f.Answer.Verdict == Hamiltonian) != f.Example.Hamiltonian
}

// Audit solves every example in turn, for at most the given time each. If
// progress is not nil, it is told how much is done, from 0 to 1.
func (d *Dataset) Audit(ctx context.Context, limit time.Duration, progress func(done float64)) ([]Finding, error) {
	findings := make([]Finding, len(d.Examples))
	for i, example := range d.Examples {
		limited, cancel := context.WithTimeout(ctx, limit)
		start := time.Now()
		answer, err := Solve(limited, example.Graph)
		findings[i] = Finding{example, answer, time.Since(start)}
		cancel()
		if err := cmp.Or(ctx.Err(), err); err != nil {
			return nil, fmt.Errorf("%s: %w", example.Origin, err)
		}
		if progress != nil {
			progress(float64(i+1) / float64(len(findings)))
		}
	}
	return findings, nil
}
