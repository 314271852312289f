package datasets

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
)

// digest hashes all that the samples of each part hold.
func digest(parts ...[]Sample) string {
	hash := sha256.New()
	var buffer []byte
	for _, samples := range parts {
		fmt.Fprintln(hash, len(samples))
		for _, s := range samples {
			buffer = fmt.Appendf(buffer[:0], "%q %q %v %d %d\n", s.Name, s.Family, s.Order, s.Graph.NumVertices(), len(s.Fiedler))
			buffer = appendAdjacency(buffer, s.Graph)
			for _, x := range s.Fiedler {
				buffer = binary.LittleEndian.AppendUint64(buffer, math.Float64bits(x))
			}
			hash.Write(buffer)
		}
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func rowBytes(n int) int { return (n + 7) / 8 }

// appendAdjacency appends g's adjacency matrix at a bit per entry. Filtered
// graphs are so dense that this is smaller than their lists of neighbors.
func appendAdjacency(buffer []byte, g *graph.Graph) []byte {
	n := g.NumVertices()
	buffer = slices.Grow(buffer, n*rowBytes(n))
	for v := range n {
		buffer = append(buffer, make([]byte, rowBytes(n))...)
		row := buffer[len(buffer)-rowBytes(n):]
		for _, u := range g.Neighbors(v) {
			row[u>>3] |= 1 << (u & 7)
		}
	}
	return buffer
}

func parseAdjacency(matrix []byte, n int) (*graph.Graph, error) {
	if len(matrix) != n*rowBytes(n) {
		return nil, errors.New("the adjacency matrix has the wrong size")
	}
	entries := 0
	for _, eight := range matrix {
		entries += bits.OnesCount8(eight)
	}
	c := graph.CSR{Offsets: make([]int32, n+1), Neighbors: make([]int32, 0, entries)}
	for v := range n {
		for i, eight := range matrix[v*rowBytes(n):][:rowBytes(n)] {
			for ; eight != 0; eight &= eight - 1 {
				c.Neighbors = append(c.Neighbors, int32(8*i+bits.TrailingZeros8(eight)))
			}
		}
		c.Offsets[v+1] = int32(len(c.Neighbors))
	}
	return graph.AdoptCSR(c)
}
