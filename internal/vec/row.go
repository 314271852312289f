// Package vec holds the inner loops of the graph network and the eigensolver.
//
// Both work on several vectors at once, stored vertex by vertex so that one
// vertex's entries fill one 256-bit register. A sparse product then costs the
// same for all of them as for one.
//
// Every loop exists twice: in plain Go, and for AVX2 under GOEXPERIMENT=simd.
// The network's two versions do the same operations in the same order, without
// fused multiply-adds, so that a partition does not depend on the build.
package vec

// Lanes is the number of vectors that the graph network carries.
const Lanes = 8

// Row holds one vertex's entry of each vector.
type Row [Lanes]float32

// Matrix maps a row x to the row Σ x[i]·Matrix[i].
type Matrix [Lanes]Row

// Walk is the transition matrix P = D⁻¹A of a random walk on a graph. Neighbors
// come in groups of four, padded with the vertex itself, so that a short list
// takes one branch and not four.
type Walk struct {
	// Ends holds the end of each vertex's groups, and so the start of the next
	// one's.
	Ends []int32
	// To must hold vertices of the graph alone: the kernels do not check.
	To [][4]int32
	// Probability runs parallel to To. If it is empty, every step from v has
	// the probability Even[v].
	Probability [][4]float32
	Even        []float32
}

// The gates of a layer of [RowKernels.Sharpen], as lanes of a vertex's row.
const (
	GateScore = iota
	GateSide
	GatePull
	GateLastPull
	GateHidden
	GateHiddenSide
	GateHiddenPull
	GateYield
)

// Constants of [RowKernels.Sharpen].
const (
	// MinYield keeps every vertex responsive to the balancing shift.
	MinYield = 0.05
	// Damping, per vertex, bounds that shift once all sides have saturated.
	Damping = 0.002
)

// halvings is the number of bisection steps of [RowKernels.Round].
const halvings = 14

// Candidates is the state of the layers that look for a cut, one per lane.
type Candidates struct {
	Score []Row
	// Side is the score squashed to between −1 and 1.
	Side []Row
	// Pull is the neighbors' mean side less the vertex's own, and LastPull is
	// that of the layer before.
	Pull, LastPull []Row
}

// RowKernels are the loops of the graph network. All slices of a call have one
// entry per vertex, and masses have the mean 1.
type RowKernels interface {
	// Diffuse sets dst to keep·x + step·(Px − x). They must not overlap.
	Diffuse(dst, x []Row, walk *Walk, keep, step float32)
	// Mix maps each row of x by m. They may be the same slice.
	Mix(dst, x []Row, m *Matrix)
	// Gram returns Σ weight[v]·x[v]ᵀy[v].
	Gram(x, y []Row, weight []float32) Matrix
	// Center subtracts from each lane its mean by mass.
	Center(x []Row, mass []float32)
	// Relax moves x toward eigenvectors of the given values, where pull is
	// Px − x and inertia is mass over degree. The step size is lane gate of
	// gates, and the share of the last move that is kept is lane gate+1.
	Relax(x, move, pull, gates []Row, gate int, inertia []float32, values Row)
	// Squash sets side to x/(1+|x|).
	Squash(side, x []Row)
	// Sharpen applies one gated layer to the scores, shifts them by a Newton
	// step toward a mean side of target, and squashes them into the sides.
	Sharpen(c *Candidates, gates []Row, mass []float32, target float32)
	// Round sets side to −1 for the lowest scores of total mass low, and to 1
	// for the others. Scores that tie at the threshold share a side between.
	Round(side, x []Row, mass []float32, low float32)
	// Cut returns the expected cut if each vertex takes a sign at random with
	// the mean side, where pull is P·side − side.
	Cut(side, pull []Row, degree []float32) Row
}

// Rows is the fastest implementation for this build and processor.
var Rows RowKernels = plainRows{}
