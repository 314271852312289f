package learn

import (
	"slices"

	"github.com/fiedlernn/fiedlernn/vnsolver"
)

// decay is the factor on the learning rate after each epoch. The authors' 0.09
// suits their pretrained network, but leaves one that starts from scratch about
// one epoch to learn in. On validation data, values from 0.7 to 0.91 did alike
// and far better than that; this one did best.
const decay = 0.91

// Preset is the paper's protocol at some scale.
type Preset struct {
	Name string
	// ResNet and Graphormer configure the two networks. Trials replace the
	// seeds, and the layout or style that they study.
	ResNet, Graphormer Config
	// Samples lists the training sizes, validation included.
	Samples []int
	// Repeats is at most [vnsolver.Repeats].
	Repeats int
}

// Paper is the full protocol: ResNet-50 on 224×224 drawings, Graphormer-slim,
// up to 200 epochs and five repeats. It needs a GPU.
func Paper() Preset {
	common := Config{Epochs: 200, Patience: 8, BatchSize: 32, LearningRate: 0.001}
	p := Preset{Name: "paper", ResNet: common, Graphormer: common, Samples: []int{100, 200, 1000}, Repeats: vnsolver.Repeats}
	p.ResNet.Method, p.ResNet.ResNet, p.ResNet.Decay = MethodResNet, ResNet50(), decay
	p.Graphormer.Method, p.Graphormer.Graphormer = MethodGraphormer, GraphormerSlim()
	p.Graphormer.Decay, p.Graphormer.WeightDecay = 1, 0.01
	return p
}

// Spot checks the paper's scale once on a CPU: ResNet-18 on 224×224 drawings,
// with 1,000 samples and up to ten epochs.
func Spot() Preset {
	p := Paper()
	p.Name, p.Samples, p.Repeats = "spot", []int{1000}, 1
	p.ResNet.ResNet, p.ResNet.Epochs = ResNet18(), 10
	return p
}

// Quick takes minutes on a CPU: a narrow ResNet on 64×64 drawings, a shallow
// Graphormer, ten epochs and two repeats.
func Quick() Preset {
	p := Paper()
	p.Name, p.Repeats = "quick", 2
	p.ResNet.ResNet, p.ResNet.Style, p.ResNet.Epochs = NarrowResNet(), vnsolver.Style{Size: 64, Thickness: 1}, 10
	p.Graphormer.Graphormer, p.Graphormer.Epochs = Graphormer{Layers: 2, Heads: 4, Width: 32}, 10
	return p
}

// Long takes half an hour on a CPU. It is [Quick] with five repeats and with
// Graphormer-slim.
func Long() Preset {
	p := Quick()
	p.Name, p.Repeats, p.Graphormer.Graphormer = "long", vnsolver.Repeats, GraphormerSlim()
	return p
}

// Protocol lists the paper's main comparison at every training size: the prior,
// the ResNet on each of its three layouts, and Graphormer.
func (p Preset) Protocol() []Trial {
	trials := p.Trials(Config{Method: MethodPrior}, false, p.Samples...)
	for _, shape := range []vnsolver.Shape{vnsolver.Circular, vnsolver.Spiral, vnsolver.Random} {
		trials = append(trials, p.Trials(p.Drawn(shape), false, p.Samples...)...)
	}
	return append(trials, p.Trials(p.Graphormer, false, p.Samples...)...)
}

// Controls lists trials with shuffled vertex ids at the largest training size:
// the ResNet on the paper's two regular layouts and on the two that show
// structure, and logistic regression.
func (p Preset) Controls() []Trial {
	var trials []Trial
	for _, shape := range []vnsolver.Shape{vnsolver.Circular, vnsolver.Spiral, vnsolver.Fiedler, vnsolver.Structural} {
		trials = append(trials, p.Trials(p.Drawn(shape), true, p.Largest())...)
	}
	return append(trials, p.Trials(Config{Method: MethodLogistic}, true, p.Largest())...)
}

// Studies lists the paper's studies at the largest training size. Each changes
// one thing about the circular or the spiral drawing, which come first: the
// ratio a/b, the offset r, the colors, the node size or the edge thickness.
func (p Preset) Studies() []Trial {
	circle, spiral := p.Drawn(vnsolver.Circular), p.Drawn(vnsolver.Spiral)
	style, _ := circle.Style.Resolve() // a faulty style fails in the trials themselves
	configs := []Config{circle, spiral}
	vary := func(config Config, change func(*Config)) {
		change(&config)
		configs = append(configs, config)
	}
	for _, ratio := range []float64{4, 100} {
		vary(circle, func(c *Config) { c.Layout.Ratio = ratio })
	}
	for _, offset := range []float64{0.1, 1} {
		vary(spiral, func(c *Config) { c.Layout.Offset = offset })
	}
	for _, colors := range []vnsolver.Colors{vnsolver.Gray, vnsolver.RandomColors} {
		vary(circle, func(c *Config) { c.Style.Colors = colors })
	}
	for _, factor := range []float64{0.5, 3} {
		vary(circle, func(c *Config) { c.Style.NodeSize = factor * style.NodeSize })
	}
	for _, factor := range []float64{0.5, 3} {
		vary(circle, func(c *Config) { c.Style.Thickness = factor * style.Thickness })
	}
	var trials []Trial
	for _, config := range configs {
		trials = append(trials, p.Trials(config, false, p.Largest())...)
	}
	return trials
}

// Trials returns a trial of config for each set, training size and repeat.
func (p Preset) Trials(config Config, shuffled bool, samples ...int) []Trial {
	var trials []Trial
	for _, set := range []string{vnsolver.Small, vnsolver.Large} {
		for _, size := range samples {
			for repeat := range p.Repeats {
				config.Seed = uint64(repeat) + 1
				trials = append(trials, Trial{p.Name, set, shuffled, size, repeat, config})
			}
		}
	}
	return trials
}

// Drawn returns the preset's ResNet on a layout of the given shape.
func (p Preset) Drawn(shape vnsolver.Shape) Config {
	config := p.ResNet
	config.Layout = vnsolver.Layout{Shape: shape}
	return config
}

// Largest returns the largest training size, or 0 if there is none.
func (p Preset) Largest() int { return slices.Max(append([]int{0}, p.Samples...)) }
