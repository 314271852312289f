package vision

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/fiedlernn/fiedlernn/figures"
	"github.com/fiedlernn/fiedlernn/notebooks/lab"
	"github.com/fiedlernn/fiedlernn/vnsolver"
)

// Describe counts the graphs of each set and label, with their sizes.
func (s Sets) Describe() *figures.Table {
	table := figures.NewTable("The data", "dataset", "hamiltonian", "graphs", "fewest_vertices", "most_vertices", "mean_degree")
	for _, name := range setNames {
		table.Source = s[name].Source + " data"
		for _, hamiltonian := range []bool{true, false} {
			count, fewest, most, degrees := 0, vnsolver.MaxVertices, 0, 0.0
			for _, example := range s[name].Examples {
				if n := example.Graph.NumVertices(); example.Hamiltonian == hamiltonian {
					count, fewest, most = count+1, min(fewest, n), max(most, n)
					degrees += 2 * float64(example.Graph.NumEdges()) / float64(max(n, 1))
				}
			}
			table.Add(name, hamiltonian, count, fewest, most, figures.Fixed(degrees/float64(count), 1))
		}
	}
	return table
}

// Audit checks every label with the exact solver, for up to ten seconds each.
// The table counts the graphs by what settled them, and its note names each one
// whose label is wrong.
func (s Sets) Audit(ctx context.Context) (*figures.Table, error) {
	table := figures.NewTable("What settled each graph", "dataset", "verdict", "reason", "graphs", "most_branches", "labels_contradicted")
	var total, wrong int
	var names string
	for _, name := range setNames {
		findings, err := s[name].Audit(ctx, 10*time.Second, lab.Progress("Auditing "+name))
		if err != nil {
			return nil, err
		}
		type tally struct{ graphs, branches, wrong int }
		tallies := map[[2]string]tally{}
		for _, f := range findings {
			key := [2]string{f.Answer.Verdict.String(), f.Answer.Reason}
			t := tallies[key]
			t.graphs, t.branches = t.graphs+1, max(t.branches, f.Answer.Branches)
			if f.Disagrees() {
				t.wrong, wrong = t.wrong+1, wrong+1
				names += fmt.Sprintf(" %s: %v.", f.Example.Origin, f.Answer.Verdict)
			}
			tallies[key] = t
		}
		for _, key := range slices.SortedFunc(maps.Keys(tallies), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
			table.Add(name, key[0], key[1], tallies[key].graphs, tallies[key].branches, tallies[key].wrong)
		}
		total, table.Source = total+len(findings), s[name].Source+" data"
	}
	table.Note = fmt.Sprintf("The solver contradicts %d of %d labels.%s", wrong, total, names)
	return table, nil
}
