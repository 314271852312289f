package graphnet

import (
	"math"

	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// FiedlerLayers is the depth of the Fiedler head. Each layer takes two gates.
const FiedlerLayers = vec.Lanes / 2

// Model holds the network's weights. It is not changed by use.
type Model struct {
	// Start mixes the scaled Ritz vectors into the first candidate scores.
	Start vec.Matrix
	// Cut maps a vertex's features to its gates, for each layer of the cut head.
	Cut []vec.Matrix
	// Fiedler maps a vertex's features to its gates in the Fiedler head.
	Fiedler vec.Matrix
	// Smoothing adds so many plain averagings to the trunk. It is for baselines
	// that spend the layers' time without learning.
	Smoothing int
}

// Untrained returns the model that training starts from. Its candidates fan
// out in the space of the first Ritz vectors, and its layers smooth.
func Untrained(layers int) *Model {
	m := &Model{Cut: make([]vec.Matrix, layers)}
	for lane := range vec.Lanes {
		angle := math.Pi * float64(lane) / vec.Lanes
		m.Start[0][lane] = float32(2 * math.Cos(angle))
		m.Start[1][lane] = float32(2 * math.Sin(angle))
		m.Start[2][lane] = float32(math.Sin(3 * angle))
		m.Start[3][lane] = float32(math.Sin(6*angle) / 2)
	}
	for layer := range m.Cut {
		m.Cut[layer][featureOne] = vec.Row{
			vec.GateScore: 0.5, vec.GateSide: 1.5, vec.GatePull: 1.5,
			vec.GateHidden: 0.5, vec.GateHiddenSide: 2, vec.GateHiddenPull: 2, vec.GateYield: 1,
		}
	}
	for layer := range FiedlerLayers {
		m.Fiedler[featureOne][2*layer], m.Fiedler[featureOne][2*layer+1] = 0.8, 0.3
	}
	return m
}
