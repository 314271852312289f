package paper

import (
	"fmt"
	"math"

	"github.com/fiedlernn/fiedlernn/datasets"
	"github.com/fiedlernn/fiedlernn/figures"
	"github.com/fiedlernn/fiedlernn/internal/suitesparse"
)

var degreeHeader = []string{"Graph", "Edges", "Mean degree", "Max degree", "Min degree"}

func meanDegree(vertices, edges int) figures.Number {
	return figures.Fixed(2*float64(edges)/float64(vertices), 2)
}

// Splits tabulates the sizes of the splits beside the paper's, and how many of
// their test graphs come from a matrix that is also trained on.
func Splits(corpus *datasets.Corpus, splits ...datasets.Split) *figures.Table {
	t := figures.NewTable("The splits", "Split", "Training", "Validation", "Test", "Test families", "Test graphs whose matrix is trained on")
	for _, split := range splits {
		trained, families, related := map[string]bool{}, map[string]bool{}, 0
		for _, s := range split.Train {
			trained[s.Name] = true
		}
		for _, s := range split.Test {
			if families[s.Family] = true; trained[s.Name] {
				related++
			}
		}
		t.Add(split.Name, len(split.Train), len(split.Validation), len(split.Test), len(families), related)
	}
	t.Add("The paper's", publishedTraining, 0, publishedTest)
	t.Source = "Corpus: " + corpus.Name + "."
	return t
}

// Table1 describes the sample graphs.
func Table1(set Set) *figures.Table {
	t := figures.NewTable("Table I. Graphs drawn at random from the test set", degreeHeader...)
	for _, s := range set.Samples {
		p := suitesparse.ProfileOf(s.Graph)
		t.Add(label(s), p.Edges, meanDegree(p.Vertices, p.Edges), p.MaxDegree, p.MinDegree)
	}
	t.Note, t.Source = "Each is a matrix in its own order or the one in brackets, after the filter.", set.Source
	return t
}

// Table2 describes the matrices of the scaling test, beside the paper's figures.
func Table2(matrices datasets.Collection) *figures.Table {
	t := figures.NewTable("Table II. The matrices of the scaling test", "Graph", "Nodes", "Edges", "Mean degree", "Max degree", "Min degree", "Kind",
		"Paper: nodes", "Paper: edges", "Paper: max degree", "Paper: min degree")
	add := func(name string, ours ...any) {
		row := append([]any{name}, ours...)
		for _, p := range suitesparse.Table2 {
			if p.Name == name {
				row = append(row, p.Vertices, p.Edges, p.MaxDegree, p.MinDegree)
			}
		}
		t.Add(row...)
	}
	for _, m := range matrices.Matrices {
		p := suitesparse.ProfileOf(m.Graph)
		add(m.Name, p.Vertices, p.Edges, meanDegree(p.Vertices, p.Edges), p.MaxDegree, p.MinDegree, m.Kind)
	}
	for _, name := range matrices.Missing {
		add(name, math.NaN(), nil, nil, nil, nil, nil)
	}
	t.Note, t.Source = missingNote(matrices), ScaleSet(matrices).Source
	return t
}

// missingNote says how to get the matrices of Table II that are not there.
func missingNote(matrices datasets.Collection) string {
	if len(matrices.Missing) > 0 {
		return fmt.Sprintf("%d of the paper's matrices are not in the data folder; make data downloads them.", len(matrices.Missing))
	}
	for _, m := range matrices.Matrices {
		if _, published := publishedCoarse[m.Name]; !published {
			return "These are not the paper's matrices, so its numbers do not apply; make data downloads them."
		}
	}
	return ""
}

// Figure4 draws four of the sample graphs, spread over the set, with their
// spectral bisections.
func Figure4(set Set) *figures.Figure {
	const count = 4
	var panels []*figures.Figure
	for i := range min(count, len(set.Samples)) {
		s := set.Samples[i*len(set.Samples)/min(count, len(set.Samples))]
		title := fmt.Sprintf("(%c) %s, %d edges", 'a'+i, label(s), s.Graph.NumEdges())
		panels = append(panels, figures.Graph(s.Graph, figures.Drawing{Title: title, Labels: medianSplit(s.Graph, s.Fiedler)}))
	}
	f := figures.Panels(2, panels...)
	f.Height, f.Source = 0.62*f.Width, set.Source
	return f
}
