package vnsolver

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

// The paper's protocol tests on 500 graphs and repeats five times.
const (
	TestSize = 500
	Repeats  = 5
)

// Split divides examples for one repeat of the protocol.
type Split struct {
	Train, Validation, Test []Example
}

// Split draws the examples for a repeat from 0 to 4: 500 to test on, and the
// given number of samples, of which 80% train and 20% validate.
//
// The repeats have disjoint test sets, whatever the number of samples, and the
// samples of a smaller split are among those of a larger one.
func (d *Dataset) Split(samples, repeat int) (Split, error) {
	if repeat < 0 || repeat >= Repeats {
		return Split{}, fmt.Errorf("repeat %d: it must be from 0 to %d", repeat, Repeats-1)
	}
	lo, hi := repeat*TestSize, (repeat+1)*TestSize
	if samples < 5 || samples > len(d.Examples)-TestSize || hi > len(d.Examples) {
		return Split{}, fmt.Errorf("the %d graphs of the %s set cannot give %d samples (at least 5) and %d test sets of %d",
			len(d.Examples), d.Name, samples, repeat+1, TestSize)
	}
	all := permuted(d.Examples, 0)
	rest := permuted(slices.Concat(all[:lo], all[hi:]), uint64(repeat)+1)
	train := samples * 4 / 5
	return Split{rest[:train:train], rest[train:samples:samples], all[lo:hi:hi]}, nil
}

// TuningSplit is a split for choosing layouts and settings. It uses only graphs
// that no repeat of [Dataset.Split] tests on. Its Test is a second validation
// set of up to 1,000 graphs that early stopping has not seen.
func (d *Dataset) TuningSplit(samples int, seed uint64) (Split, error) {
	const tested, held = Repeats * TestSize, 1000
	if samples < 5 || samples >= len(d.Examples)-tested {
		return Split{}, fmt.Errorf("the %s set has %d graphs outside its test sets, which cannot give %d samples (at least 5) and more to score",
			d.Name, max(len(d.Examples)-tested, 0), samples)
	}
	rest := permuted(permuted(d.Examples, 0)[tested:], seed)
	train := samples * 4 / 5
	return Split{rest[:train:train], rest[train:samples:samples], rest[samples:min(samples+held, len(rest))]}, nil
}

func permuted(examples []Example, seed uint64) []Example {
	examples = slices.Clone(examples)
	rand.New(rand.NewPCG(seed, streamSplit)).Shuffle(len(examples), func(i, j int) {
		examples[i], examples[j] = examples[j], examples[i]
	})
	return examples
}
