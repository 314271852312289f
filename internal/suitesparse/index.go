// Package suitesparse knows the index of the SuiteSparse Matrix Collection, the
// matrices that the paper takes from it, and their places in a data folder.
package suitesparse

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
)

// The parts of a data folder.
const (
	IndexFile    = "ssstats.csv"
	CorpusFolder = "suitesparse"
	Table2Folder = "table2"
)

// The sizes of the matrices that the paper selects.
const (
	MinVertices = 513
	MaxVertices = 1_000_000
)

// Entry describes one matrix of the collection.
type Entry struct {
	Group, Name, Kind string
	Rows, Columns     int64
	// Stored counts the entries of both triangles, explicit zeros included if
	// the index tells.
	Stored    int64
	Symmetric bool // in its pattern
	// Stem is the matrix's path in its folder, without extensions: its name,
	// after its group if that name alone belongs to another matrix.
	Stem string
}

// safeName keeps out of paths and addresses whatever has a meaning there.
var safeName = regexp.MustCompile(`^\w[\w.+-]*$`)

// ReadIndex reads ssstats.csv: a count, a date, and then a line per matrix.
func ReadIndex(path string) ([]Entry, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	entries, err := parseIndex(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return entries, nil
}

func parseIndex(r io.Reader) ([]Entry, error) {
	lines := csv.NewReader(r)
	lines.FieldsPerRecord, lines.LazyQuotes = -1, true
	records, err := lines.ReadAll()
	if err != nil {
		return nil, err
	}
	if len(records) < 2 {
		return nil, errors.New("it does not start with a count and a date")
	}
	if count := strings.TrimSpace(records[0][0]); count != strconv.Itoa(len(records)-2) {
		return nil, fmt.Errorf("line 1: it announces %.20q matrices, but lists %d", count, len(records)-2)
	}
	entries := make([]Entry, len(records)-2)
	for i, fields := range records[2:] {
		if entries[i], err = parseEntry(fields); err != nil {
			return nil, fmt.Errorf("line %d: %w", i+3, err)
		}
	}
	assignStems(entries)
	return entries, nil
}

func parseEntry(fields []string) (Entry, error) {
	if len(fields) < 12 {
		return Entry{}, fmt.Errorf("%d fields, where a matrix has at least 12", len(fields))
	}
	e := Entry{Group: fields[0], Name: fields[1], Kind: fields[11]}
	if !safeName.MatchString(e.Group) || !safeName.MatchString(e.Name) {
		return Entry{}, fmt.Errorf("%q is not the name of a matrix", e.Group+"/"+e.Name)
	}
	var faults [4]error
	e.Rows, faults[0] = strconv.ParseInt(fields[2], 10, 64)
	e.Columns, faults[1] = strconv.ParseInt(fields[3], 10, 64)
	e.Stored, faults[2] = strconv.ParseInt(fields[4], 10, 64)
	if stored, err := strconv.ParseInt(fields[len(fields)-1], 10, 64); err == nil {
		e.Stored = max(e.Stored, stored)
	}
	var symmetry float64
	symmetry, faults[3] = strconv.ParseFloat(fields[9], 64)
	e.Symmetric = symmetry == 1
	return e, errors.Join(faults[:]...)
}

// assignStems gives a shared name to the first matrix that is not marked as a
// duplicate. Case does not tell names apart, as on many file systems.
func assignStems(entries []Entry) {
	taken := map[string]bool{}
	for _, duplicates := range []bool{false, true} {
		for i, e := range entries {
			if strings.HasPrefix(e.Kind, "duplicate") != duplicates {
				continue
			}
			entries[i].Stem = e.Name
			if taken[strings.ToLower(e.Name)] {
				entries[i].Stem = e.Group + "/" + e.Name
			}
			taken[strings.ToLower(e.Name)] = true
		}
	}
}
