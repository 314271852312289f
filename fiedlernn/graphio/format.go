package graphio

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Format is a kind of graph file. The zero value means the one that a file's
// contents and name suggest.
type Format string

// The formats, by the names that [Options.Format] and the command take.
const (
	MatrixMarket Format = "mtx"
	METIS        Format = "metis"
	EdgeList     Format = "edgelist"
	DIMACS       Format = "dimacs"
	Graph6       Format = "graph6"
)

// aliases lists each format's file extensions, which also serve as its names.
var aliases = map[Format][]string{
	MatrixMarket: {"mtx", "mm", "matrixmarket", "matrix-market"},
	METIS:        {"metis", "graph", "mgraph", "chaco"},
	EdgeList:     {"edgelist", "edges", "el", "csv", "tsv", "snap", "konect"},
	DIMACS:       {"dimacs", "col", "clq"},
	Graph6:       {"graph6", "g6"},
}

// foreignExtensions belong to text formats that could pass for an edge list.
var foreignExtensions = []string{"gml", "graphml", "gexf", "xml", "json", "dot", "gv", "html", "adjlist", "hgr", "rb", "rua", "rsa"}

func formatNamed(name string) Format {
	for format, names := range aliases {
		if slices.Contains(names, strings.ToLower(name)) {
			return format
		}
	}
	return ""
}

// FormatOf returns the format that a file name's extension stands for, with or
// without .gz, or "" if it stands for none.
func FormatOf(path string) Format { return formatNamed(extension(path)) }

// extension returns the lower-case extension under any .gz, without its dot.
func extension(path string) string {
	return strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")), ".")
}

// chooseFormat goes by the user's wish, a header that names the format, the
// file's extension, and last the look of its lines, which is a guess.
func chooseFormat(wish Format, name string, in *input) (format Format, guessed bool, err error) {
	if wish != "" && wish != "auto" {
		if format = formatNamed(string(wish)); format == "" {
			return "", false, fmt.Errorf("unknown format %q: choose mtx, metis, edgelist, dimacs or graph6", string(wish))
		}
		return format, false, nil
	}
	byName := FormatOf(name)
	switch {
	case in.hasHeader(startsBanner):
		return MatrixMarket, false, nil
	case in.hasHeader(startsProblem):
		return DIMACS, false, nil
	case byName != "":
		return byName, false, nil
	case slices.Contains(foreignExtensions, extension(name)):
		return "", false, unsupported(".%s files are not supported: export an edge list, or choose a format with --format (Options.Format)", extension(name))
	case looksLikeGraph6(in.head):
		return Graph6, true, nil
	case looksLikeMETIS(*in):
		return METIS, true, nil
	}
	return EdgeList, true, nil
}

func (in *input) hasHeader(starts func(*cursor) bool) bool {
	probe := *in
	return probe.seekHeader(starts)
}
