package learn

import (
	"fmt"
	"math"

	"github.com/gomlx/compute/dtypes"
	ops "github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/core/tensors"
	"github.com/gomlx/gomlx/ml/layers/activation"
	"github.com/gomlx/gomlx/ml/model"
	"github.com/gomlx/gomlx/ml/model/initializer"
	"github.com/gomlx/gomlx/ml/nn"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// Graphormer describes the graph transformer of Ying et al., "Do Transformers
// Really Perform Bad for Graph Representation?" (2021).
//
// Each vertex is a token that starts as an embedding of its degree. Attention
// between two tokens has a learned bias for their distance in the graph. One
// more token attends to all, and the classes are read from it. The graphs have
// no edge features, so there is no edge encoding, and there is no dropout.
type Graphormer struct {
	Layers, Heads int
	// Width is the size of a token and of the feed-forward layers. It must be
	// a multiple of Heads.
	Width int
}

// GraphormerSlim is the paper's matrix-based baseline.
func GraphormerSlim() Graphormer { return Graphormer{Layers: 12, Heads: 8, Width: 80} }

// String gives the network's shape.
func (t Graphormer) String() string {
	if t == GraphormerSlim() {
		return "Graphormer-slim"
	}
	return fmt.Sprintf("Graphormer (layers %d, heads %d, width %d)", t.Layers, t.Heads, t.Width)
}

func (t Graphormer) check() error {
	if t.Layers < 1 || t.Layers > 48 || t.Heads < 1 || t.Width < 1 || t.Width > 1024 || t.Width%t.Heads != 0 {
		return fmt.Errorf("%v: it needs 1 to 48 layers, and a width of at most 1024 that is a multiple of the heads", t)
	}
	return nil
}

// A token's code is its vertex's degree, and a pair's code is their distance.
// Both stop at maxCode, and the special cases follow.
const (
	maxCode = 63 + iota
	unreachableCode
	wholeGraphCode
	paddingCode
	codes
)

// tokenStep rounds up the number of tokens, as each count is compiled anew.
const tokenStep = 10

// encodeTokens returns the codes of the tokens [batch, tokens] and of their
// pairs [batch, tokens, tokens]. Token 0 stands for the whole graph.
func encodeTokens(graphs []*graph.Graph) []*tensors.Tensor {
	tokens := 1
	for _, g := range graphs {
		tokens = max(tokens, 1+(g.NumVertices()+tokenStep-1)/tokenStep*tokenStep)
	}
	degrees, distances := make([]int32, len(graphs)*tokens), make([]int32, len(graphs)*tokens*tokens)
	fill(degrees, paddingCode)
	fill(distances, paddingCode)
	for i, g := range graphs {
		n := g.NumVertices()
		row := func(token int) []int32 { return distances[(i*tokens+token)*tokens:][:n+1] }
		degrees[i*tokens] = wholeGraphCode
		fill(row(0), wholeGraphCode)
		for v := range n {
			degrees[i*tokens+1+v] = int32(min(g.Degree(v), maxCode))
			row(1 + v)[0] = wholeGraphCode
			encodeDistances(row(1 + v)[1:], g, v)
		}
	}
	return []*tensors.Tensor{
		tensors.FromFlatDataAndDimensions(degrees, len(graphs), tokens),
		tensors.FromFlatDataAndDimensions(distances, len(graphs), tokens, tokens),
	}
}

func encodeDistances(distances []int32, g *graph.Graph, source int) {
	fill(distances, unreachableCode)
	distances[source] = 0
	queue := append(make([]int32, 0, len(distances)), int32(source))
	for head := 0; head < len(queue); head++ {
		for _, u := range g.Neighbors(int(queue[head])) {
			if distances[u] == unreachableCode {
				distances[u] = min(distances[queue[head]]+1, maxCode)
				queue = append(queue, u)
			}
		}
	}
}

func fill(values []int32, value int32) {
	for i := range values {
		values[i] = value
	}
}

// logits maps the output of encodeTokens to class scores [batch, 2].
func (t Graphormer) logits(scope *model.Scope, degrees, distances *ops.Node) *ops.Node {
	batch, tokens := degrees.Shape().Dim(0), degrees.Shape().Dim(1)
	distances.AssertDims(batch, tokens, tokens)
	initial := initializer.RandomNormalFn(scope, 0.02)
	x := ops.Gather(parameter(scope, degrees, "degree", initial, codes, t.Width), ops.Reshape(degrees, -1, 1))

	// No token attends to padding.
	mask := make([]float32, codes)
	mask[paddingCode] = -1e4
	table := ops.Add(parameter(scope, degrees, "distance", initial, codes, t.Heads), ops.Reshape(ops.Const(x.Graph(), mask), codes, 1))
	bias := ops.TransposeAllAxes(ops.Gather(table, ops.InsertAxes(distances, -1)), 0, 3, 1, 2)
	bias.AssertDims(batch, t.Heads, tokens, tokens)

	for layer := range t.Layers {
		scope := scope.In("layer%d", layer)
		x = ops.Add(x, t.attend(scope, layerNorm(scope.In("attention_norm"), x), bias))
		hidden := activation.Gelu(dense(scope.In("expand"), layerNorm(scope.In("feed_norm"), x), t.Width))
		x = ops.Add(x, dense(scope.In("contract"), hidden, t.Width))
	}
	whole := ops.Slice(ops.Reshape(x, batch, tokens*t.Width), ops.AxisRange(), ops.AxisRange(0, t.Width))
	logits := dense(scope.In("classes"), layerNorm(scope.In("final_norm"), whole), classes)
	logits.Shape().Assert(dtypes.Float32, batch, classes)
	return logits
}

// attend is multi-head attention over x [batch·tokens, width].
func (t Graphormer) attend(scope *model.Scope, x, bias *ops.Node) *ops.Node {
	batch, tokens, depth := bias.Shape().Dim(0), bias.Shape().Dim(2), t.Width/t.Heads
	project := func(name string) *ops.Node {
		return ops.Transpose(ops.Reshape(dense(scope.In("%s", name), x, t.Width), batch, tokens, t.Heads, depth), 1, 2)
	}
	query := ops.MulScalar(project("query"), 1/math.Sqrt(float64(depth)))
	attention := ops.Softmax(ops.Add(ops.Einsum("bhqd,bhkd->bhqk", query, project("key")), bias), -1)
	mixed := ops.Einsum("bhqk,bhkd->bhqd", attention, project("value"))
	return dense(scope.In("output"), ops.Reshape(ops.Transpose(mixed, 1, 2), -1, t.Width), t.Width)
}

func layerNorm(scope *model.Scope, x *ops.Node) *ops.Node {
	width := x.Shape().Dim(1)
	return nn.LayerNorm(x, []int{1}, 1e-5, parameter(scope, x, "scale", initializer.One, width), parameter(scope, x, "offset", initializer.Zero, width), nil)
}
