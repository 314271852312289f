package paper

import (
	"math"

	"github.com/fiedlernn/fiedlernn/figures"
)

// Every number in this file is the paper's, and is only ever shown beside ours.

const (
	publishedSource = "The paper's own numbers."

	publishedTraining, publishedTest, publishedScale = 1156, 126, 9

	// The geometric means of the cut over the spectral cut on its test set.
	publishedNetwork, publishedRefined = 1.56, 1.03

	// How many times as long its network takes on a CPU as eigh and as METIS, and
	// how many times as fast as eigh it is on a GPU.
	publishedOverEigh, publishedOverMetis, publishedGPUSpeedup = 1.6, 8.3, 4.5
)

var publishedMethods = []string{"RAND", "RAND-FM", "METIS", "SPEC", "NN", "NN-FM"}

// publishedSamples joins Tables I and III. Table IV follows from them.
var publishedSamples = []struct {
	id, edges, maxDegree, minDegree int
	cuts                            []float64 // by publishedMethods
}{
	{4, 423, 9, 3, []float64{216, 62, 11, 15, 63, 18}},
	{8, 192, 26, 1, []float64{105, 45, 23, 30, 85, 50}},
	{19, 833, 42, 3, []float64{419, 97, 76, 106, 138, 86}},
	{34, 2602, 127, 8, []float64{1327, 1150, 1130, 1327, 1324, 1157}},
	{45, 420, 11, 3, []float64{226, 47, 26, 31, 42, 36}},
	{66, 7120, 119, 101, []float64{3595, 3435, 3433, 3478, 3590, 3434}},
	{88, 127, 2, 1, []float64{69, 25, 1, 1, 1, 1}},
	{106, 323, 8, 2, []float64{161, 22, 9, 11, 12, 12}},
	{109, 363, 6, 3, []float64{177, 58, 20, 20, 22, 22}},
	{115, 198, 8, 1, []float64{87, 46, 7, 7, 69, 7}},
}

// coarseRow is one half of a row of Table V.
type coarseRow struct{ edges, random, spectral, network int }

// publishedCoarse is Table V: by matrix, the row for SW and that for HEM.
var publishedCoarse = map[string][2]coarseRow{
	"can_1054":     {{1004, 501, 235, 269}, {638, 323, 57, 274}},
	"collins_15NN": {{210, 110, 2, 5}, {373, 171, 3, 181}},
	"cnae9_10NN":   {{5358, 2722, 2592, 2685}, {1749, 897, 457, 863}},
	"delaunay_n10": {{658, 341, 81, 88}, {371, 185, 29, 192}},
	"dwt_1005":     {{474, 238, 53, 98}, {496, 262, 57, 205}},
	"jagmesh2":     {{425, 225, 38, 44}, {358, 183, 23, 174}},
	"lshp1009":     {{425, 219, 38, 44}, {358, 194, 23, 174}},
	"mice_10NN":    {{560, 281, 67, 83}, {670, 339, 58, 308}},
	"msc01050":     {{966, 487, 178, 283}, {1434, 730, 471, 604}},
}

// publishedTimes is Table VI, for the test set and the scale set, by timers.
var publishedTimes = [2][]float64{
	{0.698, 0.121, 0.023, 0.193, 0.027},
	{0.0587, 0.0096, 0.0014, 0.0139, 0.0018},
}

// PublishedTable1 returns the paper's own Table I.
func PublishedTable1() *figures.Table {
	t := figures.NewTable("The paper's Table I", degreeHeader...)
	for _, s := range publishedSamples {
		t.Add(s.id, s.edges, meanDegree(128, s.edges), s.maxDegree, s.minDegree)
	}
	t.Source = publishedSource
	return t
}

// PublishedTable3 returns the paper's own Table III, with the cut ratios of its
// Table IV in brackets.
func PublishedTable3() *figures.Table {
	t := figures.NewTable("The paper's Tables III and IV: cut (cut ratio)", append([]string{"Graph"}, publishedMethods...)...)
	for _, s := range publishedSamples {
		row := []any{s.id}
		for _, cut := range s.cuts {
			row = append(row, figures.Fixed(cut, 0).String()+" ("+figures.Fixed(cut/float64(s.edges), 3).String()+")")
		}
		t.Add(row...)
	}
	t.Source = publishedSource
	return t
}

// publishedMean returns the geometric mean over the paper's ten graphs of a
// method's cut over the spectral cut, or over the number of edges. It returns a
// blank cell for a method that the paper lacks.
func publishedMean(method string, perEdge bool, decimals int) any {
	const spectralColumn = 3
	for column, name := range publishedMethods {
		if name != method {
			continue
		}
		var logSum float64
		for _, s := range publishedSamples {
			base := s.cuts[spectralColumn]
			if perEdge {
				base = float64(s.edges)
			}
			logSum += math.Log(s.cuts[column] / base)
		}
		return figures.Fixed(math.Exp(logSum/float64(len(publishedSamples))), decimals)
	}
	return nil
}
