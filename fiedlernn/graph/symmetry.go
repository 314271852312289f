package graph

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// sortAndCheckRows tests symmetry by a checksum in which the two ends of an
// edge cancel. That reads memory in order, where looking up each reverse entry
// would miss the cache once per edge; the lookups run only to name a fault.
func (c *CSR) sortAndCheckRows() error {
	n, rowsPerTask := len(c.Offsets)-1, c.rowsPerTask()
	faults := make([]error, (n+rowsPerTask-1)/rowsPerTask)
	var checksum atomic.Uint64
	parallel.Ranges(parallel.Threads(0), n, rowsPerTask, func(_, lo, hi int) {
		sum, err := c.sortAndSum(lo, hi)
		checksum.Add(sum)
		faults[lo/rowsPerTask] = err
	})
	for _, err := range faults {
		if err != nil {
			return err
		}
	}
	if checksum.Load() != 0 {
		return c.findAsymmetry()
	}
	return nil
}

// sortAndSum sorts and checks the rows in [lo, hi), and returns their share of
// the checksum.
func (c *CSR) sortAndSum(lo, hi int) (checksum uint64, err error) {
	var sorter rowSorter
	for sorted := -1; ; {
		sum, u := c.checksum(lo, hi)
		if checksum += sum; u == hi {
			return checksum, nil
		}
		r := c.row(c.Offsets[u], c.Offsets[u+1])
		if u == sorted {
			return 0, r.fault(u, len(c.Offsets)-1)
		}
		sorter.sort(r)
		lo, sorted = u, u
	}
}

// checksum adds f(u)·g(v) − g(u)·f(v) for each neighbor v of each u from lo on,
// times a hash of the weight, where f and g are hashes. It stops at hi, or at
// the first row that does not ascend or has a loop, a stranger or a bad weight.
func (c *CSR) checksum(lo, hi int) (sum uint64, stop int) {
	neighbors, weights, n := c.Neighbors, c.EdgeWeights, int32(len(c.Offsets)-1)
	u, e := int32(lo), int(c.Offsets[lo])
	for _, end := range c.Offsets[lo+1 : hi+1] {
		var sumF, sumG uint64
		previous := int32(-1)
		for ; e < int(end); e++ {
			v := neighbors[e]
			if v <= previous || v == u {
				return sum, int(u)
			}
			f, g := hashPair(uint64(v))
			if uint(e) < uint(len(weights)) {
				if !validWeight(weights[e]) {
					return sum, int(u)
				}
				high, low := hashPair(math.Float64bits(weights[e]))
				f, g = f*(high^low), g*(high^low)
			}
			previous, sumF, sumG = v, sumF+f, sumG+g
		}
		if previous >= n {
			break
		}
		f, g := hashPair(uint64(u))
		sum, u = sum+f*sumG-g*sumF, u+1
	}
	return sum, int(u)
}

// hashPair returns both halves of the square of a scrambled x.
func hashPair(x uint64) (high, low uint64) {
	x = ^x * 0x9e3779b97f4a7c15
	x ^= x >> 32
	return bits.Mul64(x, x)
}

// fault names what is wrong with the sorted row of u.
func (r *row) fault(u, n int) error {
	for i, neighbor := range r.neighbors {
		switch v := int(neighbor); {
		case v < 0 || v >= n:
			return &EdgeError{u, v, outOfRange(n)}
		case v == u:
			return &EdgeError{u, v, "is a loop"}
		case i > 0 && neighbor == r.neighbors[i-1]:
			return &EdgeError{u, v, "is listed twice"}
		case r.weights != nil && !validWeight(r.weights[i]):
			return &EdgeError{u, v, fmt.Sprintf("has the weight %g, which is not positive and finite", r.weights[i])}
		}
	}
	return nil
}

func validWeight(weight float64) bool { return weight > 0 && weight <= math.MaxFloat64 }

func outOfRange(n int) string { return fmt.Sprintf("leaves the graph's %d vertices", n) }

func (c *CSR) findAsymmetry() error {
	for u := range len(c.Offsets) - 1 {
		for e := c.Offsets[u]; e < c.Offsets[u+1]; e++ {
			v := c.Neighbors[e]
			at, found := slices.BinarySearch(c.Neighbors[c.Offsets[v]:c.Offsets[v+1]], int32(u))
			if !found {
				return &EdgeError{u, int(v), "is listed at its first end only"}
			}
			if back := c.weight(c.Offsets[v] + int32(at)); back != c.weight(e) {
				return &EdgeError{u, int(v), fmt.Sprintf("weighs %g at one end and %g at the other", c.weight(e), back)}
			}
		}
	}
	return nil
}
