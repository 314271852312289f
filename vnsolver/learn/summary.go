package learn

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/stat"
)

// Summary averages the repeats of a trial.
type Summary struct {
	// Trial is the first of the repeats.
	Trial   Trial
	Source  string
	Repeats int
	// Deviation is the sample standard deviation, which is NaN for one repeat.
	Mean, Deviation Scores
}

// Summarize groups outcomes that differ only in their repeat and seed. The
// groups keep the order of their first outcomes.
func Summarize(outcomes []Outcome) []Summary {
	var groups [][]Outcome
	places := map[string]int{}
	for _, outcome := range outcomes {
		trial := outcome.Trial
		trial.Repeat, trial.Config.Seed = 0, 0
		key := fmt.Sprintf("%#v %s", trial, outcome.Hash)
		if _, seen := places[key]; !seen {
			places[key], groups = len(groups), append(groups, nil)
		}
		groups[places[key]] = append(groups[places[key]], outcome)
	}
	summaries := make([]Summary, len(groups))
	for i, group := range groups {
		s := Summary{Trial: group[0].Trial, Source: group[0].Source, Repeats: len(group)}
		s.Mean.AUC, s.Deviation.AUC = spread(group, func(s Scores) float64 { return s.AUC })
		s.Mean.Accuracy, s.Deviation.Accuracy = spread(group, func(s Scores) float64 { return s.Accuracy })
		s.Mean.F1, s.Deviation.F1 = spread(group, func(s Scores) float64 { return s.F1 })
		summaries[i] = s
	}
	return summaries
}

func spread(outcomes []Outcome, pick func(Scores) float64) (mean, deviation float64) {
	values := make([]float64, len(outcomes))
	for i, outcome := range outcomes {
		values[i] = pick(outcome.Test)
	}
	if len(values) == 1 {
		return values[0], math.NaN()
	}
	return stat.MeanStdDev(values, nil)
}
