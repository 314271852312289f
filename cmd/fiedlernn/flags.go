package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"
)

// choice is a flag that takes one of a few words, so that a misspelling is
// refused before a large file is read.
type choice[T ~string] struct {
	value *T
	words []T
}

// choiceVar defines a flag whose default is the first of the words.
func choiceVar[T ~string](flags *pflag.FlagSet, value *T, name, usage string, words ...T) {
	*value = words[0]
	flags.Var(choice[T]{value, words}, name, usage)
}

func (c choice[T]) String() string { return string(*c.value) }

func (c choice[T]) Type() string {
	words := make([]string, len(c.words))
	for i, word := range c.words {
		words[i] = string(word)
	}
	return strings.Join(words, "|")
}

func (c choice[T]) Set(word string) error {
	if !slices.Contains(c.words, T(word)) {
		return fmt.Errorf("choose one of %s", c.Type())
	}
	*c.value = T(word)
	return nil
}

func targetsVar(flags *pflag.FlagSet, targets *[]float64) {
	flags.Float64SliceVar(targets, "targets", nil, "the parts' relative `SIZES`, such as 2,1,1 (default equal)")
	flags.Lookup("targets").DefValue = "" // else help shows "[]"
}
