package suitesparse

import "github.com/fiedlernn/fiedlernn/fiedlernn/graph"

// Profile holds figures of a graph that no renumbering changes.
type Profile struct{ Vertices, Edges, MaxDegree, MinDegree int }

// ProfileOf measures g.
func ProfileOf(g *graph.Graph) Profile {
	p := Profile{Vertices: g.NumVertices(), Edges: g.NumEdges(), MinDegree: g.NumVertices()}
	for v := range p.Vertices {
		p.MaxDegree, p.MinDegree = max(p.MaxDegree, g.Degree(v)), min(p.MinDegree, g.Degree(v))
	}
	return p
}

// Published is a row of the paper's Table II.
type Published struct {
	Group, Name, Kind string
	Profile
}

// Table2 lists the matrices on which the paper tests scaling, with the figures
// that it gives for them.
var Table2 = []Published{
	{"HB", "can_1054", "structural", Profile{1054, 5571, 34, 5}},
	{"ML_Graph", "collins_15NN", "undirected weighted", Profile{1000, 8246, 24, 15}},
	{"ML_Graph", "cnae9_10NN", "undirected weighted", Profile{1080, 9139, 221, 10}},
	{"DIMACS10", "delaunay_n10", "undirected", Profile{1024, 3056, 12, 3}},
	{"HB", "dwt_1005", "structural", Profile{1005, 3808, 26, 3}},
	{"HB", "jagmesh2", "2D/3D", Profile{1009, 2928, 6, 3}},
	{"HB", "lshp1009", "duplicate thermal", Profile{1009, 2928, 6, 3}},
	{"ML_Graph", "mice_10NN", "undirected weighted", Profile{1077, 6742, 22, 10}},
	{"Boeing", "msc01050", "structural", Profile{1050, 12574, 127, 4}},
}
