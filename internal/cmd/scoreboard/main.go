// Command scoreboard prints the paper's claims beside our results, from the
// tables that notebooks 04 to 06 saved. `make paper` ends with it.
//
//	go run ./internal/cmd/scoreboard out/tables
package main

import (
	"encoding/csv"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"

	"github.com/fiedlernn/fiedlernn/figures"
)

var sections = []struct{ title, file, notebook string }{
	{"Quality (geometric means of cuts; below 1, the first method cuts less)", "claims-quality.csv", "04"},
	{"Scaling", "claims-scaling.csv", "05"},
	{"Timing (inference on this machine; our eigh is gonum's, the paper's is NumPy's)", "claims-timing.csv", "06"},
}

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: scoreboard FOLDER")
	}
	if err := run(os.Stdout, os.Args[1]); err != nil {
		log.Fatal("scoreboard: ", err)
	}
}

func run(w io.Writer, folder string) error {
	for _, section := range sections {
		table, err := read(filepath.Join(folder, section.file))
		if err != nil {
			return fmt.Errorf("%w; notebook %s writes it", err, section.notebook)
		}
		table.Title = section.title
		fmt.Fprintf(w, "\n%v", table)
	}
	_, err := fmt.Fprintf(w, "\nFigures are in %s, and tables in %s.\n", filepath.Join(folder, "..", "figures"), folder)
	return err
}

// read loads a saved table, whose last column is its source.
func read(path string) (*figures.Table, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	records, err := csv.NewReader(file).ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(records) < 2 {
		return nil, fmt.Errorf("%s has no rows", path)
	}
	source := len(records[0]) - 1
	table := &figures.Table{Header: records[0][:source], Source: records[1][source]}
	for _, record := range records[1:] {
		row := make([]any, source)
		for i := range row {
			row[i] = record[i]
		}
		table.Add(row...)
	}
	return table, nil
}
