package fiedlernn

import (
	"sync"

	"github.com/fiedlernn/fiedlernn/internal/csr"
	"github.com/fiedlernn/fiedlernn/internal/multilevel"
)

// A worker is the memory that one goroutine partitions in. Workers outlive a
// call, as fresh memory costs a small graph more than partitioning it does.
type worker[W csr.Weight] struct {
	solver  multilevel.Solver[W]
	network multilevel.Network[W]
}

var integerWorkers, realWorkers sync.Pool

func workerPool[W csr.Weight]() *sync.Pool {
	if csr.IsInteger[W]() {
		return &integerWorkers
	}
	return &realWorkers
}

func (p *partitioner[W]) worker(number int) *worker[W] {
	if p.workers[number] == nil {
		w, ok := workerPool[W]().Get().(*worker[W])
		if !ok {
			w = &worker[W]{solver: multilevel.Solver[W]{NewStart: multilevel.NewNetworkStart[W]}}
		}
		p.workers[number] = w
	}
	return p.workers[number]
}

func (p *partitioner[W]) releaseWorkers() {
	for _, w := range p.workers {
		if w != nil {
			w.solver.Progress = nil
			workerPool[W]().Put(w)
		}
	}
}
