package fm

import (
	"context"
	"runtime"
	"sync/atomic"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// A seed is a boundary vertex that a search starts from.
type seed[W csr.Weight] struct {
	vertex int32
	// The pair of parts is low and low^distance.
	low, distance int32
	toward        W
}

// A job is the search between one pair of parts.
type job[W csr.Weight] struct {
	parts [2]int32
	// turns says how many earlier jobs of the round involve each part.
	turns  [2]int32
	seeds  []seed[W]
	stamp  uint32
	gain   W
	worker int
	// The vertices that it made known are the worker's found[lo:hi].
	lo, hi int
}

// schedule is the work of one round.
type schedule[W csr.Weight] struct {
	seeds, spare []seed[W]
	counts       []int32
	jobs         []job[W]
	finished     []atomic.Int32 // jobs done so far, by part
}

// seedsForThreads is the least number of seeds that repays waking a core.
const seedsForThreads = 400

// round runs one search for each pair of parts with a promising move.
func (r *Refiner[W]) round(ctx context.Context, effort Effort, number int) {
	r.collectSeeds(effort, number)
	r.planJobs()
	jobs := r.schedule.jobs
	for _, s := range r.searches {
		s.found = s.found[:0]
	}
	if r.Threads <= 1 || len(jobs) < 2 || len(r.schedule.seeds) < seedsForThreads {
		for i := range jobs {
			r.searches[0].run(ctx, &jobs[i], effort)
			jobs[i].worker = 0
		}
	} else {
		r.runTogether(ctx, effort)
	}
	for _, j := range jobs {
		r.cut -= j.gain
		r.known = append(r.known, r.searches[j.worker].found[j.lo:j.hi]...)
	}
}

// runTogether starts each job as soon as the earlier jobs on its two parts are
// done. Jobs take microseconds, so a worker waits by yielding.
func (r *Refiner[W]) runTogether(ctx context.Context, effort Effort) {
	finished := csr.Zeroed(r.schedule.finished, len(r.limits))
	r.schedule.finished = finished
	parallel.Each(r.Threads, len(r.schedule.jobs), func(worker, task int) {
		j := &r.schedule.jobs[task]
		for finished[j.parts[0]].Load() != j.turns[0] || finished[j.parts[1]].Load() != j.turns[1] {
			runtime.Gosched()
		}
		j.worker = worker
		r.searches[worker].run(ctx, j, effort)
		finished[j.parts[0]].Add(1)
		finished[j.parts[1]].Add(1)
	})
}

// collectSeeds lists the boundary. Each round starts elsewhere in the list, so
// that ties between moves fall differently.
func (r *Refiner[W]) collectSeeds(effort Effort, number int) {
	seeds := csr.Resize(r.schedule.seeds, cap(r.known))[:0]
	first := number * 5 % 8 * len(r.known) / 8
	for _, run := range [2][]int32{r.known[first:], r.known[:first]} {
		for _, v := range run {
			st, own := &r.states[v], r.labels[v]
			promising := float64(st.toward) >= effort.MinPull*float64(st.internal) || r.room(own) < 0
			if promising && st.toward > 0 && st.target != own {
				seeds = append(seeds, seed[W]{v, min(own, st.target), own ^ st.target, st.toward})
			}
		}
	}
	r.schedule.seeds = seeds
}

// planJobs groups the seeds by pair. Pairs are ordered by the exclusive or of
// their parts: those with the same value share no part, so that neighbors in
// the list seldom wait for each other.
func (r *Refiner[W]) planJobs() {
	s, k := &r.schedule, len(r.limits)
	if k > 2 {
		s.sortSeeds(k, false)
		s.sortSeeds(2*k, true)
	}
	s.jobs = s.jobs[:0]
	turns := csr.Zeroed(s.counts, k)
	s.counts = turns
	for lo, hi := 0, 0; lo < len(s.seeds); lo = hi {
		first := s.seeds[lo]
		for hi < len(s.seeds) && s.seeds[hi].low == first.low && s.seeds[hi].distance == first.distance {
			hi++
		}
		a, b := first.low, first.low^first.distance
		r.stamp++
		s.jobs = append(s.jobs, job[W]{parts: [2]int32{a, b}, turns: [2]int32{turns[a], turns[b]}, seeds: s.seeds[lo:hi], stamp: r.stamp})
		turns[a]++
		turns[b]++
	}
}

// sortSeeds is one stable counting sort, on keys below the bound.
func (s *schedule[W]) sortSeeds(bound int, byDistance bool) {
	key := func(x *seed[W]) int32 {
		if byDistance {
			return x.distance
		}
		return x.low
	}
	next := csr.Zeroed(s.counts, bound+1)
	for i := range s.seeds {
		next[key(&s.seeds[i])+1]++
	}
	for i := range bound {
		next[i+1] += next[i]
	}
	sorted := csr.Resize(s.spare, cap(s.seeds))[:len(s.seeds)]
	for i := range s.seeds {
		at := &next[key(&s.seeds[i])]
		sorted[*at] = s.seeds[i]
		*at++
	}
	s.seeds, s.spare, s.counts = sorted, s.seeds, next
}
