package forces

// leafSize is the most points in a cell that is not split.
const leafSize = 8

// tree is a Barnes–Hut tree, in which a far group of points repels as one. Its
// cells lie in depth-first order, so a walk needs no stack.
type tree struct {
	points [][2]float64
	cells  []cell
}

type cell struct {
	center [2]float64
	// reach is the square of the distance beyond which the cell counts as one.
	reach float64
	// lo and hi bound its points, and after is the first cell outside it.
	lo, hi, after int32
}

func (t *tree) build(points [][2]float64) {
	t.points, t.cells = append(t.points[:0], points...), t.cells[:0]
	t.split(0, len(points))
}

// split adds the cell of points[lo:hi], and halves it across its longer side.
func (t *tree) split(lo, hi int) {
	low, high := t.points[lo], t.points[lo]
	var sum [2]float64
	for _, at := range t.points[lo:hi] {
		low = [2]float64{min(low[0], at[0]), min(low[1], at[1])}
		high = [2]float64{max(high[0], at[0]), max(high[1], at[1])}
		sum = [2]float64{sum[0] + at[0], sum[1] + at[1]}
	}
	axis := 0
	if high[1]-low[1] > high[0]-low[0] {
		axis = 1
	}
	count, side, self := float64(hi-lo), high[axis]-low[axis], len(t.cells)
	t.cells = append(t.cells, cell{center: [2]float64{sum[0] / count, sum[1] / count}, reach: 1.5 * side * side, lo: int32(lo), hi: int32(hi)})
	if hi-lo > leafSize {
		if middle := t.partition(lo, hi, axis, low[axis]+side/2); lo < middle && middle < hi {
			t.split(lo, middle)
			t.split(middle, hi)
		}
	}
	t.cells[self].after = int32(len(t.cells))
}

// partition moves the points below the bound to the front, and returns their end.
func (t *tree) partition(lo, hi, axis int, bound float64) int {
	for i := lo; i < hi; i++ {
		if t.points[i][axis] < bound {
			t.points[i], t.points[lo] = t.points[lo], t.points[i]
			lo++
		}
	}
	return lo
}

// push returns the repulsion of all points on one at the given place.
func (t *tree) push(at [2]float64, strength float64) [2]float64 {
	var x, y float64
	for i := int32(0); int(i) < len(t.cells); {
		c := &t.cells[i]
		dx, dy := at[0]-c.center[0], at[1]-c.center[1]
		switch square := dx*dx + dy*dy; {
		case square > c.reach:
			weight := float64(c.hi-c.lo) / square
			x, y, i = x+weight*dx, y+weight*dy, c.after
		case c.after == i+1:
			for _, other := range t.points[c.lo:c.hi] {
				dx, dy := at[0]-other[0], at[1]-other[1]
				// The tiny term makes a point's push on itself zero, with no branch.
				weight := 1 / (dx*dx + dy*dy + 1e-100)
				x, y = x+weight*dx, y+weight*dy
			}
			i++
		default:
			i++
		}
	}
	return [2]float64{strength * x, strength * y}
}
