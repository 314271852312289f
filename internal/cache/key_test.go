package cache

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
)

type hidden struct {
	numbers []int32
	next    *hidden
}

type sameName int

func (sameName) String() string { return "same" }

// Both start with the instructions of one inlined callee.
func triple(x int) int        { return x * 3 }
func triplePlusOne(x int) int { return triple(x) + 1 }
func triplePlusTwo(x int) int { return triple(x) + 2 }

func TestKeyTellsContentApart(t *testing.T) {
	values := func() []any {
		return []any{
			nil, 0, 1, uint(1), 1.0, math.Nextafter(1, 2), "1", true, sameName(1), sameName(2),
			[]string{"a", "b"}, []string{"ab"}, [][]int{{1}, {2}}, [][]int{{1, 2}, {}},
			hidden{numbers: []int32{1}}, hidden{numbers: []int32{2}},
			&hidden{next: &hidden{numbers: []int32{1}}}, &hidden{next: &hidden{numbers: []int32{2}}},
			map[string]int{"a": 1, "b": 2, "c": 3}, map[string]int{"a": 2, "b": 1, "c": 3},
			triple, triplePlusOne, triplePlusTwo, strings.ToUpper, strings.ToLower,
		}
	}
	seen := map[string]int{}
	for i, value := range values() {
		key, err := Key(value)
		if err != nil {
			t.Fatalf("value %d: %v", i, err)
		}
		if again, _ := Key(values()[i]); again != key {
			t.Errorf("two copies of %#v have different keys", value)
		}
		if j, ok := seen[key]; ok {
			t.Errorf("values %d and %d share a key", j, i)
		}
		seen[key] = i
	}
}

func TestKeyRefusesWhatItCannotSee(t *testing.T) {
	loop := &hidden{}
	loop.next = loop
	for name, value := range map[string]any{
		"closure":      struct{ Loss func() *hidden }{func() *hidden { return loop }},
		"method value": sameName(1).String,
		"channel":      make(chan int),
		"cycle":        loop,
	} {
		if _, err := Key(value); !errors.Is(err, ErrOpaque) {
			t.Errorf("%s: got %v, want %v", name, err, ErrOpaque)
		}
	}
}

const cells = `package main
import "math"
var ctx, scale = 0, 2.0
const delta = 0.1
type shape struct{}
func (s *shape) bend(x float64) float64 { return x * x }
func helper(x float64) float64 { return new(shape).bend(x) + delta }
func loss(ctx int, x float64) float64 { _ = ctx; return math.Abs(helper(x)) }
func scaled(x float64) float64 { return scale * x }
func main() { println(1) }
`

func cellCode(source, name string) (string, error) {
	p := &program{declarations: map[string][]declaration{}, imports: map[string][]string{}}
	var code strings.Builder
	if err := p.add([]byte(source)); err != nil {
		return "", err
	}
	err := p.write(&code, name)
	return code.String(), err
}

func TestACellsFunctionCountsAsAllThatItUses(t *testing.T) {
	before, err := cellCode(cells, "loss")
	if err != nil {
		t.Fatal(err)
	}
	for _, edit := range []struct {
		from, to string
		matters  bool
	}{
		{"math.Abs", "math.Sqrt", true},
		{"+ delta", "- delta", true},
		{"0.1", "0.2", true},
		{"x * x", "x * x * x", true},
		{`"math"`, `math "example.org/other"`, true},
		{"println(1)", "println(2)", false},
		{"scale * x", "scale + x", false},
		{"func loss", "// A comment.\nfunc loss", false},
	} {
		after, err := cellCode(strings.Replace(cells, edit.from, edit.to, 1), "loss")
		if changed := after != before; err != nil || changed != edit.matters {
			t.Errorf("%q to %q: changed %v, want %v (error %v)", edit.from, edit.to, changed, edit.matters, err)
		}
	}
}

func TestACellsVariableIsRefusedByName(t *testing.T) {
	if _, err := cellCode(cells, "scaled"); !errors.Is(err, ErrOpaque) || !strings.Contains(fmt.Sprint(err), "variable scale") {
		t.Errorf("got %v, want an error naming the variable", err)
	}
}
