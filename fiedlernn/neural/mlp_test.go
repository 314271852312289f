package neural

import (
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/fiedlernn/order"
	"github.com/fiedlernn/fiedlernn/internal/weights"
)

func randomMLP(t testing.TB, spec MLPSpec) *MLP {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(count int) []float32 {
		values := make([]float32, count)
		for i := range values {
			values[i] = float32(random.NormFloat64()) / float32(spec.Size)
		}
		return values
	}
	m, err := NewMLP(spec, MLPWeights{draw(spec.Inputs() * spec.Hidden), draw(spec.Hidden), draw(spec.Hidden * spec.Size)})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// denseEstimate is the definition of the network, in float64.
func denseEstimate(m *MLP, g *graph.Graph, numbering []int) []float64 {
	s, w, laplacian, largest := m.Spec(), m.Weights(), g.Pattern().Laplacian(), 1.0
	for v := range s.Size {
		largest = max(largest, laplacian.At(v, v))
	}
	vector := make([]float64, s.Size)
	for unit := range s.Hidden {
		sum := float64(w.Bias[unit])
		for i, u := range numbering {
			for j := i; j < s.Size; j++ {
				v := numbering[j]
				if entry := laplacian.At(u, v); entry != 0 {
					entry /= map[Scaling]float64{Unscaled: 1, MaxDegree: largest, Normalized: math.Sqrt(laplacian.At(u, u) * laplacian.At(v, v))}[s.Scaling]
					sum += entry * float64(w.Input[s.Index(j, i)*s.Hidden+unit])
				}
			}
		}
		active := map[Activation]float64{Tanh: math.Tanh(sum), ReLU: max(sum, 0), Sigmoid: 1 / (1 + math.Exp(-sum))}[s.Activation]
		for place, v := range numbering {
			vector[v] += active * float64(w.Output[unit*s.Size+place])
		}
	}
	return vector
}

func TestMLPMatchesItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, activation := range []Activation{Tanh, ReLU, Sigmoid} {
		for _, scaling := range []Scaling{Unscaled, MaxDegree, Normalized} {
			for _, n := range []int{2, 19, 70} {
				m := randomMLP(t, MLPSpec{n, 5 + random.IntN(15), activation, scaling, order.RCM})
				for _, g := range []*graph.Graph{generate.Empty(n), generate.Star(n), generate.Complete(n), generate.Random(n, n/2, 1)} {
					numbering, _ := order.Compute(t.Context(), g, order.RCM, order.Options{})
					got, err := m.Estimate(g)
					want := denseEstimate(m, g, numbering)
					if err != nil || !(floats.Distance(got, want, 2) <= 1e-3*floats.Norm(want, 2)) {
						t.Fatalf("%v on a %v: %v, %v, want %v", m, g, err, got, want)
					}
				}
			}
		}
	}
}

// Two saturated units whose large output weights differ in the fifth digit.
func TestMLPStaysPreciseWhereTermsCancel(t *testing.T) {
	m, err := NewMLP(MLPSpec{2, 2, Tanh, Unscaled, order.Natural}, MLPWeights{make([]float32, 6), []float32{9, -9}, []float32{1, 0.30002, 1, 0.3}})
	if err != nil {
		t.Fatal(err)
	}
	if got, err := m.Estimate(generate.Path(2)); err != nil || !(math.Abs(got[1]/2e-5-1) < 0.01) {
		t.Errorf("%v, %v, want 0 and 2e-5", got, err)
	}
}

func TestMLPIndexListsTheDiagonalAndThenTheUpperTriangle(t *testing.T) {
	s, next := MLPSpec{Size: 7}, 7
	for i := range s.Size {
		for j := i + 1; j < s.Size; j++ {
			if s.Index(i, j) != next || s.Index(j, i) != next || s.Index(i, i) != i {
				t.Fatalf("(%d, %d) is at %d, want %d", i, j, s.Index(i, j), next)
			}
			next++
		}
	}
	if next != s.Inputs() {
		t.Errorf("%d inputs, want %d", s.Inputs(), next)
	}
}

func TestMLPTanh(t *testing.T) {
	for x := -20.0; x < 20; x += 1.0 / 256 {
		if got := float64(tanh(float32(x))); !(math.Abs(got-math.Tanh(x)) <= 1e-6) {
			t.Fatalf("tanh(%g) = %g", x, got)
		}
	}
}

func TestMLPIgnoresWeightsAndSharesSafely(t *testing.T) {
	m := randomMLP(t, MLPSpec{3, 8, Tanh, Normalized, order.Natural})
	weighted, _ := graph.FromWeightedEdges(3, []graph.Edge{{U: 0, V: 1, Weight: 9}, {U: 1, V: 2, Weight: 0.1}})
	want, err := m.Estimate(generate.Path(3))
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 200 {
				_, _ = m.Estimate(generate.Complete(3))
				if got, _ := m.Estimate(weighted); !slices.Equal(got, want) {
					t.Errorf("%v, want %v", got, want)
					return
				}
			}
		})
	}
	group.Wait()
}

func TestMLPDoesNotAllocate(t *testing.T) {
	m, g, dst := randomMLP(t, MLPSpec{128, 32, Tanh, Unscaled, order.Natural}), generate.Complete(128), make([]float64, 128)
	if allocations := testing.AllocsPerRun(100, func() {
		if err := m.EstimateInto(dst, g); err != nil {
			t.Fatal(err)
		}
	}); allocations != 0 {
		t.Errorf("%g allocations per call", allocations)
	}
}

func TestMLPRefusesBadInput(t *testing.T) {
	m, g, dst := randomMLP(t, MLPSpec{3, 2, ReLU, Unscaled, order.RCM}), generate.Path(3), make([]float64, 3)
	build := func(w MLPWeights) error {
		built, err := NewMLP(m.Spec(), w)
		if err != nil {
			return err
		}
		return built.EstimateInto(dst, g)
	}
	fold := func(numbering ...int) error { return m.Spec().Fold(make([]float32, 6), g, numbering) }
	w, nan := m.Weights(), []float32{float32(math.NaN())}
	for want, err := range map[string]error{
		"graph is nil":               m.EstimateInto(dst, nil),
		"4 vertices, and the model":  m.EstimateInto(dst, generate.Path(4)),
		"a numbering of 2":           fold(0, 1),
		"entry 2 is 1":               fold(0, 1, 1),
		"entry 0 is 3":               fold(3, 1, 2),
		"room for 2 values":          m.EstimateInto(dst[:2], g),
		"room for 0 inputs":          m.Spec().Fold(nil, g, nil),
		"no weights":                 new(MLP).EstimateInto(nil, g),
		"expected 12, 2 and 6":       build(MLPWeights{}),
		"bias is not finite":         build(MLPWeights{w.Input, slices.Repeat(nan, 2), w.Output}),
		"output layer: a weight":     build(MLPWeights{w.Input, w.Bias, slices.Repeat(nan, 6)}),
		"the model's output overflo": build(MLPWeights{w.Input, []float32{3e38, 3e38}, slices.Repeat([]float32{3e38}, 6)}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

const mlpFixture = "testdata/mlp-v1.safetensors"

func TestMLPVersion1StillLoads(t *testing.T) {
	m, err := LoadMLP(mlpFixture)
	if err != nil {
		t.Fatal(err)
	}
	want := randomMLP(t, MLPSpec{4, 3, Sigmoid, MaxDegree, order.AMD})
	if m.Spec() != want.Spec() || !reflect.DeepEqual(m.Weights(), want.Weights()) {
		t.Errorf("%v with %v", m, m.Weights())
	}
	path := filepath.Join(t.TempDir(), "model")
	if err := m.Save(path); err != nil {
		t.Fatal(err)
	}
	if again, err := LoadMLP(path); err != nil || again.Spec() != m.Spec() || !reflect.DeepEqual(again.Weights(), m.Weights()) {
		t.Errorf("saved and loaded: %v, %v", again, err)
	}
}

func TestMLPFaultyFileIsRefusedByName(t *testing.T) {
	var spec MLPSpec
	tensors, err := weights.Load(mlpFixture, mlpKind, &spec)
	if err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(mlpFixture)
	flipped, wider, unknown := slices.Clone(data), spec, spec
	flipped[len(data)-2]++
	wider.Hidden, unknown.Scaling = 4, "log"
	path := filepath.Join(t.TempDir(), "faulty.safetensors")
	for want, write := range map[string]func() error{
		"damaged, or not":  func() error { return os.WriteFile(path, data[:len(data)-1], 0o600) },
		"not a safetensor": func() error { return os.WriteFile(path, []byte("3 2\n2\n1 3\n2\n"), 0o600) },
		"checksum":         func() error { return os.WriteFile(path, flipped, 0o600) },
		`kind "checkpoint`: func() error { return weights.Save(path, "checkpoint", spec, tensors) },
		"has the shape":    func() error { return weights.Save(path, mlpKind, wider, tensors) },
		"bad Scaling":      func() error { return weights.Save(path, mlpKind, unknown, tensors) },
		"is missing":       func() error { return weights.Save(path, mlpKind, spec, nil) },
	} {
		if err := write(); err != nil {
			t.Fatal(err)
		}
		if _, err := LoadMLP(path); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("want %q and the file's name, got %v", want, err)
		}
	}
}

// FuzzAssembleMLP starts behind the checksum, which stops any mutated file.
func FuzzAssembleMLP(f *testing.F) {
	f.Add(3, 2, "tanh", "none", int(order.Natural), []byte{1, 2, 3})
	f.Add(5, 17, "relu", "normalized", int(order.ND), []byte{0x7f, 0xff, 0, 0x80})
	f.Fuzz(func(t *testing.T, size, hidden int, activation, scaling string, reordering int, exponents []byte) {
		spec := MLPSpec{size, hidden, Activation(activation), Scaling(scaling), order.Method(reordering)}
		tensor := func(shape ...int) weights.Tensor {
			count := 1
			for axis := range shape {
				shape[axis] &= 63
				count *= shape[axis]
			}
			values := make([]float32, count)
			for i := range min(count, len(exponents)) {
				values[i] = math.Float32frombits(uint32(exponents[i]) * 0x01800001)
			}
			return weights.Tensor{Shape: shape, Values: values}
		}
		m, err := assembleMLP(spec, weights.Set{inputTensor: tensor(spec.Inputs(), hidden), biasTensor: tensor(hidden), outputTensor: tensor(hidden, size)})
		if err != nil {
			return
		}
		g, _ := generate.Path(size).Shuffle(1)
		if vector, err := m.Estimate(g); err == nil && (len(vector) != size || floats.HasNaN(vector)) {
			t.Errorf("%v gives %v", m, vector)
		}
	})
}
