package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/fiedlernn/fiedlernn/fiedlernn/graphio"
)

// report is what a command has to say, in order, as text or a JSON object.
type report []entry

type entry struct {
	key   string
	value any
}

func (r *report) add(key string, value any) { *r = append(*r, entry{key, value}) }

// addInput says what was read, and what was made of it.
func (r *report) addInput(file *graphio.File) {
	r.add("vertices", file.Graph.NumVertices())
	r.add("edges", file.Graph.NumEdges())
	r.addSource(file)
}

func (r *report) addSource(file *graphio.File) {
	r.add("format", file.Format)
	r.add("input", file.Report)
}

func (r report) write(w io.Writer, asJSON bool) error {
	if asJSON {
		return r.writeJSON(w)
	}
	buffer := bufio.NewWriter(w)
	table := tabwriter.NewWriter(buffer, 0, 0, 2, ' ', 0)
	for _, e := range r {
		fmt.Fprintf(table, "%s\t%s\n", strings.ReplaceAll(e.key, "_", " "), text(e.value))
	}
	return errors.Join(table.Flush(), buffer.Flush())
}

func (r report) writeJSON(w io.Writer) error {
	var fields [][]byte
	for _, e := range r {
		value, err := json.Marshal(e.value)
		if err != nil {
			return fmt.Errorf("%s: %w", e.key, err)
		}
		fields = append(fields, fmt.Appendf(nil, "%q:%s", e.key, value))
	}
	_, err := fmt.Fprintf(w, "{%s}\n", bytes.Join(fields, []byte(",")))
	return err
}

// seconds is a duration that prints to the millisecond as text.
type seconds float64

// text shortens a value for people. JSON has it whole.
func text(value any) string {
	const longestList = 16
	switch value := value.(type) {
	case seconds:
		return fmt.Sprintf("%.3f", value)
	case float64:
		if value == math.Trunc(value) && math.Abs(value) <= 1<<53 {
			return strconv.FormatInt(int64(value), 10)
		}
		return fmt.Sprintf("%.10g", value)
	case []int64:
		list := strings.Trim(fmt.Sprint(value[:min(len(value), longestList)]), "[]")
		if len(value) > longestList {
			list += " ..."
		}
		return list
	}
	return fmt.Sprint(value)
}
