package figures_test

import (
	"fmt"
	"log"
	"math"
	"os"
	"path/filepath"

	"github.com/fiedlernn/fiedlernn/figures"
)

func Example() {
	f := figures.Lines(figures.Axes{X: "Length of the path (vertices)", Y: "λ₂", LogY: true},
		figures.Series{Name: "path", X: []float64{2, 3, 4}, Y: []float64{2, 1, 0.586}})
	f.Plots[0].Title.Text = "Longer paths are easier to cut" // any edit that gonum/plot allows

	folder, err := os.MkdirTemp("", "figures")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	fmt.Println(f.Save(filepath.Join(folder, "paths")))
	files, _ := os.ReadDir(folder)
	for _, file := range files {
		fmt.Println(file.Name())
	}
	// Output:
	// <nil>
	// paths.csv
	// paths.pdf
	// paths.png
	// paths.svg
}

func ExampleTable() {
	t := figures.NewTable("Cuts", "Graph", "Cut", "Ratio")
	t.Add("can_1054", 235, figures.Fixed(1.1447, 2))
	t.Add("mice_10NN", 67, math.NaN())
	fmt.Print(t.LaTeX())
	// Output:
	// \begin{table}
	// \centering
	// \caption{Cuts}
	// \begin{tabular}{lrr}
	// \toprule
	// Graph & Cut & Ratio \\
	// \midrule
	// can\_1054 & 235 & 1.14 \\
	// mice\_10NN & 67 & not measured \\
	// \bottomrule
	// \end{tabular}
	// \end{table}
}
