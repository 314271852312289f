package vec

// Quad holds one vertex's entry of four vectors of the eigensolver.
type Quad [4]float64

// Block maps a quad x to the quad Σ x[i]·Block[i].
type Block [4]Quad

// Adjacency is the adjacency matrix of a graph, with neighbors in groups of
// four as in a [Walk].
type Adjacency struct {
	// Offsets has one entry more than there are vertices, and counts groups.
	Offsets []int32
	// To must hold vertices of the graph alone: the kernels do not check.
	To [][4]int32
	// Weights runs parallel to To. Empty means that all weigh 1.
	Weights []Quad
}

// Sparse holds some rows of a matrix, in compressed form and in any order.
type Sparse struct {
	// Rows and Columns must lie within the vectors: the kernels do not check.
	Rows, Offsets []int32
	Columns       []int32
	Values        []float64
}

// QuadKernels are the loops of the eigensolver.
type QuadKernels interface {
	// Laplacian sets dst[v−lo] to Σ a(v,u)·(x[v] − x[u]) for v from lo up to hi.
	// Taking differences first keeps it accurate where x is nearly constant.
	Laplacian(dst, x []Quad, a *Adjacency, lo, hi int)
	// Scatter adds a(v,u)·x[v] to x[u], row by row.
	Scatter(x []Quad, a *Sparse)
	// Gather sets x[v] to scale·x[v] + Σ a(v,u)·x[u], from the last row to the
	// first. The scales run parallel to the rows.
	Gather(x []Quad, a *Sparse, scale []float64)
	// Grams returns xᵀy and xᵀz.
	Grams(x, y, z []Quad) (xy, xz Block)
	// Combine sets dst to base plus x mapped by m. Any may be the same slice.
	Combine(dst, base, x []Quad, m *Block)
	// Scale sets dst[v] to factor[v]·x[v].
	Scale(dst, x []Quad, factor []float64)
	// Sum returns Σ weight[v]·x[v].
	Sum(x []Quad, weight []float64) Quad
	// Subtract takes a constant from each lane.
	Subtract(x []Quad, constant Quad)
	// Residual sets r to y − values·z, and returns Σ r[v]²/mass[v].
	Residual(r, y, z []Quad, values Quad, mass []float64) Quad
}

// Quads is the fastest implementation for this build and processor.
var Quads QuadKernels = plainQuads{}
