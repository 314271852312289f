package datasets

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/fiedlernn/fiedlernn/datasets/generate"
	"github.com/fiedlernn/fiedlernn/fiedlernn/graph"
	"github.com/fiedlernn/fiedlernn/internal/suitesparse"
)

// membersPerFamily gives about as many samples as the real matrices do.
const membersPerFamily = 30

// generated lists the members of every family. As in SuiteSparse, most have a
// few thousand vertices, and each doubling of that is rarer.
func generated(seed uint64) Collection {
	c := Collection{Name: "generated", papersSizes: true, reserved: standIns(seed).Matrices}
	random := rand.New(rand.NewPCG(seed, 0))
	for _, family := range generate.Families() {
		for member := range membersPerFamily {
			least := suitesparse.MinVertices << min(random.IntN(6), random.IntN(6))
			name := fmt.Sprintf("%v-%02d", family, member)
			c.Matrices = append(c.Matrices, generatedMatrix(name, family, least+random.IntN(least), random.Uint64()))
		}
	}
	return c
}

// standInFamilies runs parallel to Table II.
var standInFamilies = []generate.Family{
	generate.Banded, generate.NearestNeighbor, generate.PowerLaw, generate.Mesh2D, generate.Mesh3D,
	generate.Mesh2D, generate.Road, generate.Community, generate.FiniteElement,
}

// standIns lists a generated graph of the size of each matrix of Table II.
func standIns(seed uint64) Collection {
	c := Collection{Name: "generated stand-ins for Table II"}
	random := rand.New(rand.NewPCG(seed, 1))
	for i, row := range suitesparse.Table2 {
		m := generatedMatrix(fmt.Sprintf("%v-%d", standInFamilies[i], row.Vertices), standInFamilies[i], row.Vertices, random.Uint64())
		m.Kind = "generated stand-in"
		c.Matrices = append(c.Matrices, m)
	}
	return c
}

func generatedMatrix(name string, family generate.Family, n int, seed uint64) Matrix {
	return Matrix{Name: name, Family: family.String(), Kind: "generated", draw: func(ctx context.Context) (*graph.Graph, error) {
		g, _, err := generate.New(ctx, family, n, seed)
		return g, err
	}}
}
