package datasets

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
)

// heldOutShare is the share of the test part in the paper, 126 graphs of 1,282.
// The validation part, which the paper lacks, is as large.
const heldOutShare = 126.0 / 1282

// Split divides a corpus in three: about 80%, 10% and 10%.
type Split struct {
	// Name says which corpus was split, and how.
	Name string
	// Hash is a SHA-256 digest of the samples of each part, in hexadecimal.
	Hash                    string
	Train, Validation, Test []Sample
}

// String gives the split's name and the size of each part.
func (s Split) String() string {
	return fmt.Sprintf("%s: %d to train, %d to validate, %d to test", s.Name, len(s.Train), len(s.Validation), len(s.Test))
}

// RandomSplit draws the samples at random, as the paper does. A test graph's
// matrix is then mostly among the training graphs too, in another order.
func (c *Corpus) RandomSplit(seed uint64) (Split, error) {
	if len(c.Samples) < 3 {
		return Split{}, fmt.Errorf("%s: three parts need at least 3 graphs", c.Name)
	}
	samples, held := c.shuffled(seed), c.heldOut()
	return c.split("random split", seed, samples[2*held:], samples[held:2*held:2*held], samples[:held:held]), nil
}

// FamilySplit keeps each family within one part, so that the test measures a
// model on kinds of graph that it has not seen. A family too large for a
// held-out part stays in training, unless there are only such.
func (c *Corpus) FamilySplit(seed uint64) (Split, error) {
	members := map[string][]Sample{}
	for _, s := range c.shuffled(seed) {
		members[s.Family] = append(members[s.Family], s)
	}
	if len(members) < 3 {
		return Split{}, fmt.Errorf("%s: three parts need at least 3 families, and it has %d", c.Name, len(members))
	}
	families := slices.Collect(maps.Values(members))
	shuffle(families, seed, func(family []Sample) string { return family[0].Family })
	test, families := takeFamilies(families, c.heldOut(), 2)
	validation, families := takeFamilies(families, c.heldOut(), 1)
	train := slices.Concat(families...)
	shuffle(train, seed, Sample.key)
	return c.split("split by family", seed, train, validation, test), nil
}

// takeFamilies takes each family that still fits in about the wanted number of
// samples, or else the smallest, and leaves at least spare families.
func takeFamilies(families [][]Sample, wanted, spare int) (taken []Sample, left [][]Sample) {
	for i, family := range families {
		fits := len(taken) < wanted && len(taken)+len(family) <= wanted+wanted/3
		if fits && len(left)+len(families)-i > spare {
			taken = append(taken, family...)
		} else {
			left = append(left, family)
		}
	}
	if taken != nil {
		return taken, left
	}
	taken = slices.MinFunc(left, func(a, b []Sample) int { return cmp.Compare(len(a), len(b)) })
	return taken, slices.DeleteFunc(left, func(family []Sample) bool { return family[0].Family == taken[0].Family })
}

func (c *Corpus) heldOut() int { return max(int(heldOutShare*float64(len(c.Samples))+0.5), 1) }

func (c *Corpus) split(how string, seed uint64, train, validation, test []Sample) Split {
	name := c.Name + ", " + how
	if seed != 0 {
		name += fmt.Sprintf(" (seed %d)", seed)
	}
	return Split{Name: name, Hash: digest(train, validation, test), Train: train, Validation: validation, Test: test}
}

func (c *Corpus) shuffled(seed uint64) []Sample {
	samples := slices.Clone(c.Samples)
	shuffle(samples, seed, Sample.key)
	return samples
}

func (s Sample) key() string { return s.Name + " " + s.Order.String() }

// shuffle sorts items by a hash of the seed and their keys. Unlike a drawn
// permutation, that leaves the others in place when an item comes or goes, so
// a small change to the corpus moves few samples between the parts.
func shuffle[T any](items []T, seed uint64, key func(T) string) {
	type ranked struct {
		item T
		rank [sha256.Size]byte
	}
	all := make([]ranked, len(items))
	for i, item := range items {
		all[i] = ranked{item, sha256.Sum256(fmt.Appendf(nil, "%d %s", seed, key(item)))}
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return slices.Compare(a.rank[:], b.rank[:]) })
	for i := range items {
		items[i] = all[i].item
	}
}
