package graphnet

import (
	_ "embed"
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"github.com/fiedlernn/fiedlernn/internal/vec"
)

// embedded holds bare weights and not a model file, as a process's first JSON
// header takes as long to parse as a small graph takes to partition. It is
// written by internal/cmd/trainnet.
//
//go:embed network.f32
var embedded []byte

// Default returns the model that ships with the package.
var Default = sync.OnceValue(func() *Model {
	matrices := make([]vec.Matrix, len(embedded)/(4*vec.Lanes*vec.Lanes))
	for i := range len(embedded) / 4 {
		row := &matrices[i/vec.Lanes/vec.Lanes][i/vec.Lanes%vec.Lanes]
		row[i%vec.Lanes] = math.Float32frombits(binary.LittleEndian.Uint32(embedded[4*i:]))
	}
	return &Model{Start: matrices[0], Fiedler: matrices[1], Cut: matrices[2:]}
})

// Bare returns the weights in the form that is embedded.
func (m *Model) Bare() ([]byte, error) {
	return binary.Append(nil, binary.LittleEndian, slices.Concat([]vec.Matrix{m.Start, m.Fiedler}, m.Cut))
}
