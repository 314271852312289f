package paper

import (
	"fmt"
	"math"

	"github.com/fiedlernn/fiedlernn/figures"
)

// The tables of claims close notebooks 04 to 06, and make up the scoreboard of
// `make paper`. Their readings are computed, so they hold for any corpus.

func newClaims(title, source string) *figures.Table {
	t := figures.NewTable(title, "Measure", "Paper", "Ours [95% interval]", "Reading")
	t.Source = source
	return t
}

// reading says on which side of a value the interval lies.
func (r Ratio) reading(value float64, below, around, above string) string {
	switch {
	case math.IsNaN(r.Mean) || math.IsNaN(value):
		return ""
	case r.High < value:
		return below
	case r.Low > value:
		return above
	}
	return around
}

// addClaim compares a cut ratio with the paper's, which may be NaN.
func addClaim(t *figures.Table, measure string, published float64, ours Ratio) {
	theirs := ""
	if !math.IsNaN(published) {
		theirs = fmt.Sprintf("%.2f", published)
	}
	t.Add(measure, theirs, ours, ours.reading(published, "lower than published", "agrees", "higher than published"))
}

// addControl compares two methods that the paper does not.
func addControl(t *figures.Table, r Results, method, baseline, where string) {
	ratio := r.Ratio(method, baseline)
	t.Add(method+" ÷ "+baseline+where, "", ratio, ratio.reading(1, method+" cuts less", "no clear difference", baseline+" cuts less"))
}

// QualityClaims sets the paper's claims on quality beside the results of
// [Control] on both splits.
func QualityClaims(random, family Results) *figures.Table {
	t := newClaims("Quality: ratios of cuts on the test graphs", random.Source+" "+family.Source)
	addClaim(t, "NN ÷ SPEC", publishedNetwork, random.Ratio(nameNetwork, nameSpectral))
	addClaim(t, "NN-FM1 ÷ SPEC (one pass)", publishedRefined, random.Ratio("NN-FM1", nameSpectral))
	addClaim(t, "NN-FM ÷ SPEC (converged)", publishedRefined, random.Ratio("NN-FM", nameSpectral))
	addControl(t, random, nameNetwork, nameIndex, "")
	addControl(t, family, nameNetwork, nameIndex, ", unseen families")
	addControl(t, random, "NN shuffled", nameRandom, "")
	addControl(t, random, "NN-FM", "INDEX-FM", "")
	addControl(t, random, "NN-FM", "RAND-FM", "")
	return t
}

// ScalingClaims sets the paper's Table V beside ours, and adds the cut of its
// two-level scheme on the full graphs.
func ScalingClaims(filtered, matched, full Results) *figures.Table {
	t := newClaims("Scaling: ratios of cuts on the matrices of Table II", filtered.Source)
	var known, sameEdges, sameCuts int
	for i, s := range filtered.Samples {
		p, ok := publishedCoarse[s.Name]
		if !ok {
			continue
		}
		if known++; p[0].edges == s.Graph.NumEdges() {
			sameEdges++
		}
		if float64(p[0].spectral) == filtered.column(nameSpectral)[i] {
			sameCuts++
		}
	}
	if known > 0 {
		t.Add("Table V, SW: edge counts", "", fmt.Sprintf("%d of %d", sameEdges, known), "equal to the paper's")
		t.Add("Table V, SW: SPEC cuts", "", fmt.Sprintf("%d of %d", sameCuts, known), "equal to the paper's")
	}
	for c, r := range []Results{filtered, matched} {
		addClaim(t, "NN ÷ SPEC after "+coarsenings[c], publishedCoarseRatio(r.Samples, c), r.Ratio(nameNetwork, nameSpectral))
	}
	addClaim(t, "The same, ids shuffled", publishedCoarseRatio(matched.Samples, 1), matched.Ratio("NN shuffled", nameSpectral))
	addControl(t, full, "SW NN-FM", nameSpectral, ", full graph")
	addControl(t, full, "SW NN-FM", nameMetis, ", full graph")
	return t
}

// TimingClaims sets the paper's claims on speed beside the times on the test set.
func TimingClaims(r Results) *figures.Table {
	t := figures.NewTable("Timing: the network's inference on the test graphs", "Measure", "Paper", "Ours")
	t.Add("On a CPU, against eigh", speedText(1/publishedOverEigh), speedText(r.speedup(NetworkCPU, Eigh)))
	t.Add("On a CPU, against METIS", speedText(1/publishedOverMetis), speedText(r.speedup(NetworkCPU, nameMetis)))
	t.Add("On a GPU, against eigh", speedText(publishedGPUSpeedup), speedText(r.speedup(NetworkGPU, Eigh)))
	t.Source = r.Source
	return t
}
