package vec

import "math"

type plainRows struct{}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func squash(x float32) float32 { return x / (1 + abs(x)) }

func (plainRows) Diffuse(dst, x []Row, walk *Walk, keep, step float32) {
	var at int32
	for v, end := range walk.Ends {
		var sum Row
		own, scale, p := &x[v], step, [4]float32{1, 1, 1, 1}
		if len(walk.Probability) == 0 {
			scale *= walk.Even[v]
		}
		for ; at < end; at++ {
			if len(walk.Probability) > 0 {
				p = walk.Probability[at]
			}
			to := &walk.To[at]
			a, b, c, d := &x[to[0]], &x[to[1]], &x[to[2]], &x[to[3]]
			for i, center := range own {
				sum[i] += ((center-a[i])*p[0] + (center-b[i])*p[1]) + ((center-c[i])*p[2] + (center-d[i])*p[3])
			}
		}
		for i, center := range own {
			dst[v][i] = center*keep - sum[i]*scale
		}
	}
}

func (plainRows) Mix(dst, x []Row, m *Matrix) {
	for v, r := range x {
		for i := range Lanes {
			dst[v][i] = ((r[0]*m[0][i] + r[1]*m[1][i]) + (r[2]*m[2][i] + r[3]*m[3][i])) +
				((r[4]*m[4][i] + r[5]*m[5][i]) + (r[6]*m[6][i] + r[7]*m[7][i]))
		}
	}
}

func (plainRows) Gram(x, y []Row, weight []float32) (gram Matrix) {
	for v := range x {
		for j, right := range &y[v] {
			right *= weight[v]
			for i, left := range &x[v] {
				gram[i][j] += left * right
			}
		}
	}
	return gram
}

func (plainRows) Center(x []Row, mass []float32) {
	var mean Row
	for v := range x {
		for i, entry := range &x[v] {
			mean[i] += entry * mass[v]
		}
	}
	for i := range mean {
		mean[i] /= float32(len(x))
	}
	for v := range x {
		for i := range mean {
			x[v][i] -= mean[i]
		}
	}
}

func (plainRows) Relax(x, move, pull, gates []Row, gate int, inertia []float32, values Row) {
	for v := range x {
		for i, value := range values {
			residual := pull[v][i] + min(value*inertia[v], 1)*x[v][i]
			move[v][i] = residual*gates[v][gate] + move[v][i]*gates[v][gate+1]
			x[v][i] += move[v][i]
		}
	}
}

func (plainRows) Squash(side, x []Row) {
	for v := range x {
		for i, score := range &x[v] {
			side[v][i] = squash(score)
		}
	}
}

func (plainRows) Sharpen(c *Candidates, gates []Row, mass []float32, target float32) {
	var sum, slope, shift Row
	for v := range c.Score {
		g := &gates[v]
		yield := g[GateYield]*g[GateYield] + MinYield
		for i, score := range &c.Score[v] {
			side, pull := c.Side[v][i], c.Pull[v][i]
			hidden := squash(side*g[GateHiddenSide] + pull*g[GateHiddenPull])
			score = (score*g[GateScore] + side*g[GateSide]) + (pull*g[GatePull] + c.LastPull[v][i]*g[GateLastPull]) + hidden*g[GateHidden]
			c.Score[v][i] = score
			scale := 1 / (1 + abs(score))
			weighted := scale * mass[v]
			sum[i] += score * weighted
			slope[i] += scale * weighted * yield
		}
	}
	n := float32(len(c.Score))
	for i := range shift {
		shift[i] = (sum[i] - target*n) / (slope[i] + Damping*n)
	}
	for v := range c.Score {
		yield := gates[v][GateYield]*gates[v][GateYield] + MinYield
		for i := range shift {
			c.Score[v][i] -= shift[i] * yield
			c.Side[v][i] = squash(c.Score[v][i])
		}
	}
}

func (plainRows) Round(side, x []Row, mass []float32, low float32) {
	for i := range Lanes {
		lo, hi := x[0][i], x[0][i]
		for v := range x {
			lo, hi = min(lo, x[v][i]), max(hi, x[v][i])
		}
		// The mass below lo stays at most low, and that below hi above it.
		hi += (hi - lo) + 1
		belowLo, belowHi := float32(0), float32(len(x))
		for range halvings {
			middle := (lo + hi) * 0.5
			if below := massBelow(x, i, mass, middle); below > low {
				hi, belowHi = middle, below
			} else {
				lo, belowLo = middle, below
			}
		}
		tied := ((belowHi - low) - (low - belowLo)) / max(belowHi-belowLo, math.SmallestNonzeroFloat32)
		for v := range x {
			switch {
			case x[v][i] < lo:
				side[v][i] = -1
			case x[v][i] < hi:
				side[v][i] = tied
			default:
				side[v][i] = 1
			}
		}
	}
}

func massBelow(x []Row, lane int, mass []float32, threshold float32) (below float32) {
	for v := range x {
		if x[v][lane] < threshold {
			below += mass[v]
		}
	}
	return below
}

func (plainRows) Cut(side, pull []Row, degree []float32) (cut Row) {
	for v := range side {
		for i, s := range &side[v] {
			cut[i] += ((1 - s*s) - s*pull[v][i]) * degree[v]
		}
	}
	for i := range cut {
		cut[i] *= 0.25
	}
	return cut
}
