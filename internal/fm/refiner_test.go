package fm

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/internal/csr"
)

func TestBookkeepingMatchesARecount(t *testing.T) {
	refiner := Refiner[int32]{Threads: 3}
	for seed, family := range generate.Families() {
		for _, k := range []int{2, 3, 17} {
			g, random := csr.View[int32](family.Graph(2000, 1)), rand.New(rand.NewPCG(uint64(seed), 0))
			labels := make([]int32, g.Len())
			for v := range labels {
				labels[v] = int32(min(random.IntN(k), random.IntN(k))) // out of balance
			}
			refiner.Reset(&g, labels, slices.Repeat([]int64{2000/int64(k) + 1}, k), nil)
			if err := refiner.Rebalance(t.Context()); err != nil || refiner.Overload() != 0 {
				t.Fatalf("%v, k = %d: overload %d and the error %v", family, k, refiner.Overload(), err)
			}
			before := refiner.Cut()
			if err := refiner.Refine(t.Context(), Effort{Rounds: 3, Patience: 20, Waste: 1}); err != nil {
				t.Fatal(err)
			}
			if cut := g.Cut(labels, 1); float64(refiner.Cut()) != cut || refiner.Cut() >= before ||
				refiner.Overload() != 0 || !slices.Equal(refiner.Weights(), g.PartWeights(labels, k)) {
				t.Errorf("%v, k = %d: cut %v became %v, recounted %v, at overload %d", family, k, before, refiner.Cut(), cut, refiner.Overload())
			}
		}
	}
}

func TestQueueOrdersAcrossBucketsAndHeap(t *testing.T) {
	var q queue[int32]
	q.reset(70)
	random := rand.New(rand.NewPCG(1, 1))
	var waiting []int32
	for step := range int32(3000) {
		if len(waiting) == 0 || random.IntN(5) < 3 {
			gain := random.Int32N(300) - 150
			q.push(step, gain)
			waiting = append(waiting, gain)
			continue
		}
		ticket, want := q.top(), slices.Max(waiting)
		if got := q.entries[ticket].gain; got != want {
			t.Fatalf("step %d: gain %d on top, want %d", step, got, want)
		}
		q.pop(ticket)
		at := slices.Index(waiting, want)
		waiting = slices.Delete(waiting, at, at+1)
	}
}

// The first of four parts on a path is overfull, and only the last has room.
func TestRebalanceLeavesNoIsland(t *testing.T) {
	g := csr.View[int32](generate.Path(16))
	labels := []int32{0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3}
	var refiner Refiner[int32]
	refiner.Reset(&g, labels, []int64{4, 4, 4, 4}, nil)
	if err := refiner.Rebalance(t.Context()); err != nil || refiner.Overload() != 0 || !slices.IsSorted(labels) {
		t.Errorf("got the labels %v (%v), want four runs of four", labels, err)
	}
}
