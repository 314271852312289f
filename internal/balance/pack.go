package balance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// ErrInfeasible is wrapped by every error that says that no partition within
// the limits exists or was found.
var ErrInfeasible = errors.New("the balance bound cannot be met")

// packingSteps bounds each search for a packing, beyond one sweep over the items.
const packingSteps = 20_000_000

// Pack changes labels so that no part is empty or over its limit. It is the
// last resort when vertex weights are too coarse for single moves, and looks at
// weights alone. Bin packing is NP-hard, so the search is bounded; the error
// tells a proof from giving up.
func Pack(ctx context.Context, weights, limits []int64, labels []int32) error {
	p := packer{weights: weights, limits: limits, items: make([]int32, len(weights))}
	for v := range p.items {
		p.items[v] = int32(v)
	}
	slices.SortStableFunc(p.items, func(u, v int32) int { return cmp.Compare(weights[v], weights[u]) })
	// Staying put spares the cut, spreading suits loose limits, and filling up
	// one part after another suits tight ones.
	for _, preference := range []func(v int32) int32{func(v int32) int32 { return labels[v] }, p.roomiest, p.tightest} {
		p.prefer = preference
		switch p.search(ctx) {
		case packed:
			for i, v := range p.items {
				labels[v] = p.placed[i].part
			}
			return nil
		case impossible:
			return fmt.Errorf("%w: the vertex weights cannot be divided into %d non-empty parts within their limits (the largest is %d); allow more imbalance", ErrInfeasible, len(limits), slices.Max(limits))
		}
	}
	return cmp.Or(ctx.Err(), fmt.Errorf("%w: no way was found to divide the vertex weights into %d parts within their limits (the largest is %d); allow more imbalance", ErrInfeasible, len(limits), slices.Max(limits)))
}

type verdict int

const (
	packed verdict = iota
	impossible
	undecided
)

// packer places items from the heaviest down, and backtracks.
type packer struct {
	weights, limits []int64
	items           []int32
	prefer          func(v int32) int32

	placed  []placement
	room    []int64
	members []int32
	empty   int
	steps   int
}

// A placement tries the parts in cyclic order from the preferred one.
type placement struct{ preferred, tried, part int32 }

func (p *packer) search(ctx context.Context) verdict {
	k := len(p.limits)
	p.placed, p.room, p.members = make([]placement, len(p.items)), slices.Clone(p.limits), make([]int32, k)
	p.empty, p.steps = k, packingSteps+2*k*len(p.items)
	for i, turn := 0, 0; i < len(p.items); turn++ {
		if p.steps < 0 || turn%1024 == 0 && ctx.Err() != nil {
			return undecided
		}
		if p.advance(i) {
			i++
			continue
		}
		p.placed[i] = placement{}
		if i--; i < 0 {
			return impossible
		}
		p.add(p.placed[i].part, -p.weights[p.items[i]], -1)
	}
	return packed
}

// advance puts item i into its next part that fits, if there is one.
func (p *packer) advance(i int) bool {
	at, weight, k := &p.placed[i], p.weights[p.items[i]], int32(len(p.limits))
	if at.tried == 0 {
		at.preferred = p.prefer(p.items[i])
	}
	needed := len(p.items)-i == p.empty // by the parts that are still empty
	for at.tried < k {
		part := (at.preferred + at.tried) % k
		at.tried++
		p.steps--
		if p.room[part] >= weight && (!needed || p.members[part] == 0) {
			at.part = part
			p.add(part, weight, 1)
			return true
		}
	}
	return false
}

func (p *packer) add(part int32, weight int64, count int32) {
	if p.members[part] == 0 {
		p.empty--
	}
	p.room[part] -= weight
	if p.members[part] += count; p.members[part] == 0 {
		p.empty++
	}
}

func (p *packer) roomiest(int32) int32 {
	p.steps -= len(p.room)
	return int32(slices.Index(p.room, slices.Max(p.room)))
}

func (p *packer) tightest(v int32) (best int32) {
	p.steps -= len(p.room)
	for part, room := range p.room {
		if room >= p.weights[v] && (room < p.room[best] || p.room[best] < p.weights[v]) {
			best = int32(part)
		}
	}
	return best
}
