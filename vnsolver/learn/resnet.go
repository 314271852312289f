package learn

import (
	"fmt"
	"math"
	"slices"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
	ops "github.com/gomlx/gomlx/core/graph"
	"github.com/gomlx/gomlx/ml/layers/activation"
	"github.com/gomlx/gomlx/ml/model"
	"github.com/gomlx/gomlx/ml/model/initializer"
)

// ResNet describes a residual network of He et al., "Deep Residual Learning
// for Image Recognition" (2016), laid out as in torchvision.
type ResNet struct {
	// Blocks is the number of residual blocks in each stage.
	Blocks []int
	// Width is the number of channels of the first stage. Each later stage has
	// twice as many, on a picture of half the size.
	Width int
	// Bottleneck selects the three-layer blocks of ResNet-50.
	Bottleneck bool `json:",omitempty"`
}

// ResNet18 has 11 million parameters.
func ResNet18() ResNet { return ResNet{Blocks: []int{2, 2, 2, 2}, Width: 64} }

// ResNet50 has 24 million parameters. The paper's authors used it.
func ResNet50() ResNet { return ResNet{Blocks: []int{3, 4, 6, 3}, Width: 64, Bottleneck: true} }

// NarrowResNet has 80 thousand parameters and trains in seconds.
func NarrowResNet() ResNet { return ResNet{Blocks: []int{1, 1, 1}, Width: 16} }

// String names the network by its depth, and by its width if that is not 64.
func (r ResNet) String() string {
	depth := 2
	for _, blocks := range r.Blocks {
		depth += 2 * blocks
		if r.Bottleneck {
			depth += blocks
		}
	}
	if r.Width == 64 {
		return fmt.Sprintf("ResNet-%d", depth)
	}
	return fmt.Sprintf("ResNet-%d/%d", depth, r.Width)
}

func (r ResNet) check() error {
	if len(r.Blocks) < 1 || len(r.Blocks) > 5 || slices.Min(r.Blocks) < 1 || slices.Max(r.Blocks) > 40 || r.Width < 1 || r.Width > 128 {
		return fmt.Errorf("ResNet with blocks %v and width %d: it needs 1 to 5 stages of 1 to 40 blocks, and a width from 1 to 128", r.Blocks, r.Width)
	}
	return nil
}

// logits maps pictures [batch, size, size, 3] to class scores [batch, 2].
func (r ResNet) logits(scope *model.Scope, pictures *ops.Node) *ops.Node {
	batch := pictures.Shape().Dim(0)
	pictures.AssertDims(batch, -1, -1, 3)
	stem := scope.In("stem")
	x := batchNorm(stem, convolveStem(pictures, kernel(stem, pictures, r.Width, 7)))
	// Pooling and ReLU commute, and this order leaves ReLU a quarter of the work.
	x = activation.Relu(ops.MaxPool(x).Window(3).Strides(2).PaddingPerDim(padding(3)).Done())
	for stage, blocks := range r.Blocks {
		for block := range blocks {
			stride := 1
			if stage > 0 && block == 0 {
				stride = 2
			}
			x = r.block(scope.In("stage%d_block%d", stage, block), x, r.Width<<stage, stride)
		}
	}
	logits := dense(scope.In("classes"), ops.ReduceMean(x, 1, 2), classes)
	logits.AssertDims(batch, classes)
	return logits
}

func (r ResNet) block(scope *model.Scope, x *ops.Node, width, stride int) *ops.Node {
	var y *ops.Node
	if r.Bottleneck {
		y = activation.Relu(convolveAndNormalize(scope.In("first"), x, width, 1, 1))
		y = activation.Relu(convolveAndNormalize(scope.In("middle"), y, width, 3, stride))
		y = convolveAndNormalize(scope.In("last"), y, 4*width, 1, 1)
	} else {
		y = activation.Relu(convolveAndNormalize(scope.In("first"), x, width, 3, stride))
		y = convolveAndNormalize(scope.In("last"), y, width, 3, 1)
	}
	if channels := y.Shape().Dim(3); stride > 1 || channels != x.Shape().Dim(3) {
		x = convolveAndNormalize(scope.In("shortcut"), x, channels, 1, stride)
	}
	return activation.Relu(ops.Add(x, y))
}

func convolveAndNormalize(scope *model.Scope, x *ops.Node, channels, window, stride int) *ops.Node {
	return batchNorm(scope, ops.Convolve(x, kernel(scope, x, channels, window)).Strides(stride).PaddingPerDim(padding(window)).Done())
}

func kernel(scope *model.Scope, x *ops.Node, channels, window int) *ops.Node {
	deviation := math.Sqrt(2 / float64(window*window*channels))
	return parameter(scope, x, "kernel", initializer.RandomNormalFn(scope, deviation), window, window, x.Shape().Dim(3), channels)
}

// convolveStem is the 7×7 convolution with stride 2 and padding 3. It folds
// each 2×2 patch of pictures and kernel into channels, which gives the same
// sums from a 4×4 convolution with stride 1. Three input channels fill too
// little of the backend's tiles: the kernel's gradient took a fifth of a step.
func convolveStem(pictures, kernel *ops.Node) *ops.Node {
	zero, none := ops.ScalarZero(pictures.Graph(), dtypes.Float32), compute.PadAxis{}
	if pictures.Shape().Dim(1)%2 == 1 {
		pictures = ops.Pad(pictures, zero, none, compute.PadAxis{End: 1}, compute.PadAxis{End: 1}, none)
	}
	batch, half, channels := pictures.Shape().Dim(0), pictures.Shape().Dim(1)/2, kernel.Shape().Dim(3)
	pictures = ops.Transpose(ops.Reshape(pictures, batch, half, 2, half, 6), 2, 3)
	kernel = ops.Pad(kernel, zero, compute.PadAxis{Start: 1}, compute.PadAxis{Start: 1}, none, none)
	kernel = ops.Transpose(ops.Reshape(kernel, 4, 2, 4, 6*channels), 1, 2)
	return ops.Convolve(ops.Reshape(pictures, batch, half, half, 12), ops.Reshape(kernel, 4, 4, 12, channels)).
		PaddingPerDim([][2]int{{2, 1}, {2, 1}}).Done()
}

func padding(window int) [][2]int {
	return [][2]int{{window / 2, window / 2}, {window / 2, window / 2}}
}

// batchNorm standardizes each channel of x [batch, height, width, channels],
// with PyTorch's constants.
//
// GoMLX's own layer does not do here. On the Go backend it treats the batch's
// mean and variance as constants when it differentiates, so its gradient is
// not that of batch normalization.
func batchNorm(scope *model.Scope, x *ops.Node) *ops.Node {
	const epsilon, momentum = 1e-5, 0.1
	g, channels := x.Graph(), x.Shape().Dim(3)
	scale := parameter(scope, x, "scale", initializer.One, 1, channels)
	offset := parameter(scope, x, "offset", initializer.Zero, 1, channels)
	state := func(name string, initial model.VariableInitializer) *model.Variable {
		return scope.WithInitializer(initial).VariableWithShape(name, shapes.Make(dtypes.Float32, 1, channels)).SetTrainable(false)
	}
	meanAverage, varianceAverage, batches := state("mean", initializer.Zero), state("variance", initializer.One), state("batches", initializer.Zero)

	rows := ops.Reshape(x, -1, channels)
	if !scope.IsTraining(g) {
		gain := ops.Mul(scale, ops.Rsqrt(ops.AddScalar(varianceAverage.NodeValue(g), epsilon)))
		return ops.ReshapeWithShape(ops.Add(ops.Mul(rows, gain), ops.Sub(offset, ops.Mul(meanAverage.NodeValue(g), gain))), x.Shape())
	}
	mean := ops.ReduceAndKeep(rows, ops.ReduceMean, 0)
	centered := ops.Sub(rows, mean)
	variance := ops.ReduceAndKeep(ops.Square(centered), ops.ReduceMean, 0)
	// The first ten batches count equally. Otherwise the initial values would
	// linger in the averages for most of a run on 100 samples.
	batches.SetNodeValue(ops.OnePlus(batches.NodeValue(g)))
	share := ops.MaxScalar(ops.Reciprocal(batches.NodeValue(g)), momentum)
	track := func(average *model.Variable, value *ops.Node) {
		average.SetNodeValue(ops.Add(ops.Mul(average.NodeValue(g), ops.OneMinus(share)), ops.Mul(value, share)))
	}
	track(meanAverage, mean)
	track(varianceAverage, variance)
	gain := ops.Mul(scale, ops.Rsqrt(ops.AddScalar(variance, epsilon)))
	return ops.ReshapeWithShape(ops.Add(ops.Mul(centered, gain), offset), x.Shape())
}
