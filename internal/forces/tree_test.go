package forces

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestTreeAgreesWithAllPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	points := make([][2]float64, 1000)
	for i := range points[:950] { // the rest coincide, and cannot be split
		points[i] = inDisc([2]float64{1, 1}, 1, random)
	}
	var tree tree
	tree.build(points)
	var miss, size float64
	for _, at := range points {
		var x, y float64
		for _, other := range points {
			if dx, dy := at[0]-other[0], at[1]-other[1]; other != at {
				x, y = x+dx/(dx*dx+dy*dy), y+dy/(dx*dx+dy*dy)
			}
		}
		got := tree.push(at, 1)
		miss, size = miss+math.Hypot(got[0]-x, got[1]-y), size+math.Hypot(x, y)
	}
	if !(miss < 0.05*size) {
		t.Errorf("the forces are off by %.1f%%", 100*miss/size)
	}
}
