package multilevel

import "github.com/fiedlernn/fiedlernn/internal/fm"

// Plan is the tuning table behind an effort level.
type Plan struct {
	// Growth is how many average vertices a cluster may hold.
	Growth float64
	// Ball is the size of the quick first clusters on a mesh, or 0 for none.
	Ball int
	// Coarsest is the size of the coarsest graph, in vertices per part.
	Coarsest int
	// Heaviest bounds a cluster, as a multiple of the coarsest graph's mean
	// vertex weight.
	Heaviest float64
	// Relax widens the limits on a coarse level by this many of its average
	// vertices, as those are too heavy to balance finely.
	Relax float64
	// Forks lists where the search branches, from the finest level down.
	Forks []Fork
	// Rivals is how many runners-up the winner of a fork is combined with.
	Rivals int
	// Starts is the number of starts on the coarsest graph of a bisection.
	Starts int
	// Refine is the FM effort on each level, and Polish that on each start.
	Refine, Polish fm.Effort
	// Halves is the plan for the bisections that cut the coarsest graph into
	// more than two parts.
	Halves *Plan
}

// A Fork solves a coarse level several times over and goes on with the best.
// Coarse levels are cheap, and they decide where the cut runs.
type Fork struct {
	// Shrink picks the level: the first with this many times fewer edges.
	Shrink int
	Tries  int
}

// Beyond manyParts the luck of single cuts averages out, and time is better
// spent on refining than on trying again.
const manyParts = 16

// Default returns the plan for k parts at default effort.
func Default(k int) *Plan {
	if k == 2 {
		return &Plan{
			Growth: 14, Ball: 7, Coarsest: 30, Heaviest: 1.3, Relax: 0.5, Starts: 3,
			Forks:  []Fork{{Shrink: 40, Tries: 2}},
			Refine: fm.Effort{Rounds: 4, MinGain: 0.015, MinPull: 0.3, Patience: 50, Waste: 0.35},
			Polish: fm.Effort{Rounds: 1, Patience: 15, Waste: 0.5},
		}
	}
	plan := &Plan{
		Growth: 12, Ball: 5, Coarsest: 25, Heaviest: 1.3, Relax: 0.5,
		Refine: fm.Effort{Rounds: 4, MinGain: 0.01, MinPull: 0.3, Patience: 50, Waste: 0.8},
		Halves: &Plan{
			Growth: 9, Coarsest: 50, Heaviest: 1.3, Relax: 0.5, Starts: 2,
			Refine: fm.Effort{Rounds: 2, MinGain: 0.01, MinPull: 0.3, Patience: 50, Waste: 0.5},
			Polish: fm.Effort{Rounds: 2, Patience: 15, Waste: 0.5},
		},
	}
	if k <= manyParts {
		plan.Forks = []Fork{{Shrink: 16, Tries: 2}}
		plan.Refine.MinGain, plan.Refine.Waste = 0.015, 0.2
	}
	return plan
}

// DirectSize is the most vertices for which [Direct] is the better plan.
const DirectSize = 300

// Direct returns the plan that bisects a small graph as it is. The network
// scores such a graph as quickly as it could be coarsened, and sees all of it.
func Direct() *Plan {
	plan := Default(2)
	plan.Coarsest, plan.Forks, plan.Polish.Rounds = DirectSize/2, nil, 2
	return plan
}

// Unrefined returns the plan that balances the starts and does no more.
func Unrefined(k int) *Plan {
	plan := Default(k)
	for p := plan; p != nil; p = p.Halves {
		p.Refine, p.Polish = fm.Effort{}, fm.Effort{}
	}
	return plan
}

// Strong returns the plan for k parts at strong effort.
func Strong(k int) *Plan {
	plan := Default(k)
	plan.Refine = fm.Effort{Rounds: 6, MinGain: 0.004, MinPull: 0.25, Patience: 100, Waste: 1}
	plan.Ball, plan.Growth, plan.Rivals = 0, 9, 1
	plan.Forks = []Fork{{Shrink: 1, Tries: 2}, {Shrink: 12, Tries: 4}}
	if k == 2 {
		plan.Starts, plan.Polish.Rounds = 4, 2
		plan.Forks = []Fork{{Shrink: 1, Tries: 2}, {Shrink: 3, Tries: 2}, {Shrink: 4, Tries: 2}}
	}
	return plan
}
