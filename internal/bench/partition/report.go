package main

import (
	"fmt"
	"math"
	"slices"
)

// score is one trial of a contender, relative to METIS.
type score struct {
	input
	contender                 string
	k                         int
	baseCut, logCut, logSpeed float64
}

// mean returns the geometric means of the chosen scores' ratios, and the mean
// of METIS's cuts.
func mean(scores []score, chosen func(score) bool) (cut, speed, baseCut float64) {
	var count float64
	for _, s := range scores {
		if chosen(s) {
			cut, speed, baseCut, count = cut+s.logCut, speed+s.logSpeed, baseCut+s.baseCut, count+1
		}
	}
	return math.Exp(cut / count), math.Exp(speed / count), baseCut / count
}

var groups = []struct {
	name   string
	chosen func(score) bool
}{
	{"held out", func(s score) bool { return s.heldOut }},
	{"meshes and others", func(s score) bool { return !s.social }},
	{"social networks", func(s score) bool { return s.social }},
}

func (b *bench) report() {
	fmt.Println("| | k = 2 | k = 8 | k = 64 |\n|---|---|---|---|")
	for _, c := range b.contenders {
		b.printRow(c, "**"+c.name+"**", ratios(func(score) bool { return true }))
		if c.targets == nil {
			continue
		}
		b.printRow(c, "… target", func(scores []score) string {
			target := c.targets[scores[0].k]
			return fmt.Sprintf("≤ %.2f at ≥ %gx", target[0], target[1])
		})
		for _, group := range groups {
			if slices.ContainsFunc(b.scores, group.chosen) {
				b.printRow(c, "… "+group.name, ratios(group.chosen))
			}
		}
		b.printRow(c, "… worst cut, of those over 100", worst)
	}
}

func (b *bench) printRow(c contender, title string, cell func([]score) string) {
	fmt.Printf("| %s |", title)
	for _, k := range ks {
		fmt.Printf(" %s |", cell(slices.DeleteFunc(slices.Clone(b.scores), func(s score) bool { return s.contender != c.name || s.k != k })))
	}
	fmt.Println()
}

func ratios(chosen func(score) bool) func([]score) string {
	return func(scores []score) string {
		cut, speed, _ := mean(scores, chosen)
		return fmt.Sprintf("%.3f at %.2fx", cut, speed)
	}
}

// worst names the graph with the largest cut ratio. Small cuts are left out, as
// a few edges would decide their ratios.
func worst(scores []score) string {
	name, highest := "", 0.0
	for _, each := range scores {
		if cut, _, baseCut := mean(scores, func(s score) bool { return s.name == each.name }); baseCut > 100 && cut > highest {
			name, highest = each.name, cut
		}
	}
	return fmt.Sprintf("%.2f (%s)", highest, name)
}
