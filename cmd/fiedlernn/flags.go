package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v3"
)

// decimal keeps a leading zero from meaning octal.
var decimal = cli.IntegerConfig{Base: 10}

// choiceFlag takes one of a few words, the first by default, so that a
// misspelling is refused before a large file is read.
func choiceFlag[T ~string](name, usage string, value *T, choices ...T) cli.Flag {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	*value = choices[0]
	return &cli.StringFlag{
		Name: name, Value: words[0], Usage: fmt.Sprintf(usage, "`"+strings.Join(words, "|")+"`"),
		Validator: func(word string) error {
			if !slices.Contains(words, word) {
				return fmt.Errorf("choose one of %s", strings.Join(words, ", "))
			}
			*value = T(word)
			return nil
		},
	}
}

func targetsFlag() cli.Flag {
	return &cli.FloatSliceFlag{Name: "targets", Usage: "the parts' relative `SIZES`, such as 2,1,1", DefaultText: "equal"}
}

// targets returns the value of [targetsFlag], or nil.
func targets(command *cli.Command) []float64 {
	if !command.IsSet("targets") {
		return nil
	}
	return command.FloatSlice("targets")
}
