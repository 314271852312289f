package train

import (
	"github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/model"

	"github.com/fiedlernn/fiedlernn/internal/graphnet"
	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// networkGraph defines the graph network's heads and losses in GoMLX, on dense
// batches. internal/graphnet runs the same heads on sparse graphs.
type networkGraph struct {
	scope *model.Scope
	// walk is the transition matrix, [batch, n, n].
	walk *graph.Node
	// ritz and features are [batch, n, lanes], as are mass and degree, which
	// are the same in every lane.
	ritz, features, mass, degree *graph.Node
	// values and amplitudes are [batch, 1, lanes].
	values, amplitudes *graph.Node
	// target is the mean side that balance asks for, and meanEdge the mean
	// edge weight over n in the units of degree. Both are [batch, 1, 1].
	target, meanEdge *graph.Node
}

func newNetworkGraph(scope *model.Scope, inputs []*graph.Node) *networkGraph {
	n := &networkGraph{scope, inputs[0], inputs[1], inputs[2], inputs[3], inputs[4], inputs[5], inputs[6], inputs[7], inputs[8]}
	batch, size := n.walk.Shape().Dim(0), n.walk.Shape().Dim(1)
	n.walk.AssertDims(batch, size, size)
	n.ritz.AssertDims(batch, size, vec.Lanes)
	n.values.AssertDims(batch, 1, vec.Lanes)
	n.target.AssertDims(batch, 1, 1)
	n.mass, n.degree = graph.BroadcastToShape(n.mass, n.ritz.Shape()), graph.BroadcastToShape(n.degree, n.ritz.Shape())
	return n
}

func (n *networkGraph) weights(name string) *graph.Node {
	return n.scope.GetVariable(name).NodeValue(n.walk)
}

// gate returns one gate of a layer for each vertex, repeated in every lane.
func (n *networkGraph) gate(name string, gate int) *graph.Node {
	column := graph.SliceAxis(n.weights(name), 1, graph.AxisElem(gate))
	return graph.Einsum("bvf,fl->bvl", n.features, graph.BroadcastToDims(column, vec.Lanes, vec.Lanes))
}

// pull returns Px − x.
func (n *networkGraph) pull(x *graph.Node) *graph.Node {
	return graph.Sub(graph.Einsum("bvu,bul->bvl", n.walk, x), x)
}

// vertexMean returns the mean of weight·x over the vertices, [batch, 1, lanes].
func vertexMean(weight, x *graph.Node) *graph.Node {
	return graph.ReduceAndKeep(graph.Mul(weight, x), graph.ReduceMean, 1)
}

// squashScale returns 1/(1+|x|).
func squashScale(x *graph.Node) *graph.Node { return graph.Reciprocal(graph.OnePlus(graph.Abs(x))) }

func squashed(x *graph.Node) *graph.Node { return graph.Mul(x, squashScale(x)) }

// scores is the cut head. It returns the candidates, [batch, n, lanes].
func (n *networkGraph) scores(layers int) *graph.Node {
	score := graph.Einsum("bvf,fl->bvl", graph.Mul(n.ritz, n.amplitudes), n.weights(graphnet.StartName))
	lastPull := graph.ZerosLike(score)
	for layer := range layers {
		name := graphnet.CutName(layer)
		gated := func(gate int, x *graph.Node) *graph.Node { return graph.Mul(n.gate(name, gate), x) }
		side := squashed(score)
		pull := n.pull(side)
		hidden := squashed(graph.Add(gated(vec.GateHiddenSide, side), gated(vec.GateHiddenPull, pull)))
		own := graph.Add(gated(vec.GateScore, score), gated(vec.GateSide, side))
		around := graph.Add(gated(vec.GatePull, pull), gated(vec.GateLastPull, lastPull))
		score = graph.Add(graph.Add(own, around), gated(vec.GateHidden, hidden))
		score, lastPull = n.balance(score, graph.AddScalar(graph.Square(n.gate(name, vec.GateYield)), vec.MinYield)), pull
	}
	return score
}

// balance shifts each score by its yield, in a Newton step toward the target.
func (n *networkGraph) balance(score, yield *graph.Node) *graph.Node {
	scale := squashScale(score)
	weighted := graph.Mul(scale, n.mass)
	excess := graph.Sub(vertexMean(weighted, score), n.target)
	slope := graph.AddScalar(vertexMean(weighted, graph.Mul(scale, yield)), vec.Damping)
	return graph.Sub(score, graph.Mul(graph.Div(excess, slope), yield))
}

// vectors is the Fiedler head. It returns the improved Ritz vectors.
func (n *networkGraph) vectors() *graph.Node {
	x, move := n.ritz, graph.ZerosLike(n.ritz)
	shift := graph.MinScalar(graph.Mul(n.values, graph.Div(n.mass, n.degree)), 1)
	for layer := range graphnet.FiedlerLayers {
		residual := graph.Add(n.pull(x), graph.Mul(shift, x))
		move = graph.Add(graph.Mul(n.gate(graphnet.FiedlerName, 2*layer), residual), graph.Mul(n.gate(graphnet.FiedlerName, 2*layer+1), move))
		x = graph.Add(x, move)
	}
	return x
}

// loss needs no labels: it is the logarithm of the cut plus that of the
// Rayleigh quotient. The two heads share no weight.
func (n *networkGraph) loss(layers int) *graph.Node {
	return graph.Add(n.cutLoss(n.scores(layers)), n.fiedlerLoss(n.vectors()))
}

// cutLoss is a soft minimum, over the candidates, of the logarithm of the
// expected cut. Only the best candidate is used, so they learn to differ.
func (n *networkGraph) cutLoss(score *graph.Node) *graph.Node {
	const (
		temperature = 0.05
		meanShare   = 0.1
	)
	side := n.balancedSides(score)
	disagreement := graph.Sub(graph.OneMinus(graph.Square(side)), graph.Mul(side, n.pull(side)))
	// Half an edge keeps the logarithm finite where nothing need be cut.
	cut := graph.Add(graph.DivScalar(vertexMean(n.degree, disagreement), 4), graph.DivScalar(n.meanEdge, 2))
	logCut := graph.Log(graph.Div(cut, n.meanEdge))
	best := graph.StopGradient(graph.Softmax(graph.DivScalar(logCut, -temperature), -1))
	share := graph.AddScalar(graph.MulScalar(best, 1-meanShare), meanShare/vec.Lanes)
	return graph.ReduceAllMean(graph.ReduceSum(graph.Mul(share, logCut), -1))
}

// balancedSides returns tanh(score − threshold) for the threshold that meets
// the target. Bisection finds it, and one Newton step carries its gradient.
func (n *networkGraph) balancedSides(score *graph.Node) *graph.Node {
	// A fixed spread keeps training from growing the scores until no gradient
	// is left.
	const spread = 8
	score = graph.Mul(score, graph.Reciprocal(graph.DivScalar(graph.AddScalar(vertexMean(n.mass, graph.Abs(score)), 1e-3), spread)))
	fixed := graph.StopGradient(score)
	step := graph.OnePlus(graph.ReduceAndKeep(graph.Abs(fixed), graph.ReduceMax, 1))
	threshold := graph.ZerosLike(step)
	excess := func(side *graph.Node) *graph.Node { return graph.Sub(vertexMean(n.mass, side), n.target) }
	for range 12 {
		step = graph.DivScalar(step, 2)
		threshold = graph.Add(threshold, graph.Mul(step, graph.Sign(excess(graph.Tanh(graph.Sub(fixed, threshold))))))
	}
	score = graph.Sub(score, graph.StopGradient(threshold))
	side := graph.Tanh(score)
	slope := graph.StopGradient(graph.AddScalar(vertexMean(n.mass, graph.OneMinus(graph.Square(side))), vec.Damping))
	return graph.Tanh(graph.Sub(score, graph.Div(excess(side), slope)))
}

// fiedlerLoss is the logarithm of how the Rayleigh quotients change, weighted
// toward the first vector.
func (n *networkGraph) fiedlerLoss(x *graph.Node) *graph.Node {
	const floor = 1e-4 // for graphs that are disconnected, and lanes that are zero
	x = graph.Sub(x, vertexMean(n.mass, x))
	energy := graph.Neg(vertexMean(n.degree, graph.Mul(x, n.pull(x))))
	quotient := graph.Div(energy, graph.AddScalar(vertexMean(n.mass, graph.Square(x)), floor))
	change := graph.Log(graph.Div(graph.AddScalar(graph.Abs(quotient), floor), graph.AddScalar(n.values, floor)))
	shares := graph.Const(x.Graph(), [][][]float32{{{1, 0.25, 0.1, 0.05, 0, 0, 0, 0}}})
	return graph.ReduceAllMean(graph.ReduceSum(graph.Mul(change, shares), -1))
}
