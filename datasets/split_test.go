package datasets_test

import (
	"fmt"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/datasets/generate"
)

// corpusOf returns a corpus with families of the given sizes.
func corpusOf(sizes ...int) *datasets.Corpus {
	c, g := &datasets.Corpus{Name: "test corpus"}, generate.Path(2)
	for family, size := range sizes {
		for member := range size {
			c.Samples = append(c.Samples, datasets.Sample{Name: fmt.Sprint(family, member), Family: fmt.Sprint(family), Graph: g})
		}
	}
	return c
}

// partsOf returns the part of each sample's name, and fails unless the parts
// are not empty and hold every sample once.
func partsOf(t *testing.T, c *datasets.Corpus, s datasets.Split) map[string]int {
	t.Helper()
	parts := map[string]int{}
	for part, samples := range [][]datasets.Sample{s.Train, s.Validation, s.Test} {
		for _, sample := range samples {
			parts[sample.Name] = part
		}
	}
	if len(parts) != len(c.Samples) || len(s.Train)+len(s.Validation)+len(s.Test) != len(parts) || len(s.Train)*len(s.Validation)*len(s.Test) == 0 {
		t.Fatalf("%v, of %d samples", s, len(c.Samples))
	}
	return parts
}

func TestRandomSplitHasThePapersProportions(t *testing.T) {
	c := corpusOf(1282)
	split := must(c.RandomSplit(0))(t)
	before := partsOf(t, c, split)
	if len(split.Test) != 126 || len(split.Validation) != 126 {
		t.Error(split)
	}
	if split.Hash != must(c.RandomSplit(0))(t).Hash || split.Hash == must(c.RandomSplit(1))(t).Hash {
		t.Error("want the same split from one seed and another from the next")
	}
	c.Samples = c.Samples[1:]
	moved := 0
	for name, part := range partsOf(t, c, must(c.RandomSplit(0))(t)) {
		if part != before[name] {
			moved++
		}
	}
	if moved > 2 {
		t.Errorf("dropping one sample moved %d others", moved)
	}
}

func TestFamilySplitKeepsFamiliesWhole(t *testing.T) {
	for _, sizes := range [][]int{{1, 1, 1}, {100, 1, 1}, {30, 30, 30}, {400, 150, 50, 40, 30, 30, 20, 20, 9, 8, 4, 4, 4, 3}} {
		c := corpusOf(sizes...)
		for seed := range uint64(20) {
			split := must(c.FamilySplit(seed))(t)
			parts := partsOf(t, c, split)
			for _, s := range c.Samples {
				if parts[s.Name] != parts[s.Family+" 0"] {
					t.Fatalf("sizes %v, seed %d: family %s is in two parts", sizes, seed, s.Family)
				}
			}
			if len(split.Train) < max(len(split.Test), len(split.Validation)) || split.Hash != must(c.FamilySplit(seed))(t).Hash {
				t.Errorf("sizes %v: %v is lopsided or does not repeat", sizes, split)
			}
		}
	}
}

func TestTooLittleToSplit(t *testing.T) {
	if _, err := corpusOf(2).RandomSplit(0); err == nil {
		t.Error("no error for two graphs")
	}
	if _, err := corpusOf(9, 9).FamilySplit(0); err == nil {
		t.Error("no error for two families")
	}
}
