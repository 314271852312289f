package graphio

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Column names as [columnKey] spells them. Weights are in order of preference.
var (
	sourceWords = []string{"source", "src", "from", "start", "origin", "tail", "parent", "sender", "head"}
	targetWords = []string{"target", "tgt", "trg", "dst", "dest", "destination", "to", "end", "sink", "child", "receiver", "recipient", "head", "tail"}
	weightWords = []string{"weight", "weights", "wt", "w", "value", "count", "strength", "score", "capacity", "cost", "length", "distance"}
	// otherWords occur in the names of numeric columns that are no weights.
	otherWords = []string{"time", "date", "year", "unixts", "type", "label", "class", "group", "layer", "key", "index", "color", "sign"}
	rowWords   = []string{"", "index", "row", "no", "unnamed0"}
)

// columnKey reduces a name such as "FromNodeId" or "Edge weight" to its gist.
func columnKey(name string) string {
	key := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
	for _, filler := range []string{"node", "vertex", "edge", "name"} {
		key = strings.ReplaceAll(key, filler, "")
	}
	return strings.TrimSuffix(key, "id")
}

// findColumn returns the first column, other than those taken, that has the
// earliest of the words for its name, or -1.
func findColumn(header, words []string, taken ...int) int {
	keys := make([]string, len(header))
	for i, name := range header {
		if !slices.Contains(taken, i) {
			keys[i] = columnKey(name)
		}
	}
	for _, word := range words {
		if i := slices.Index(keys, word); i >= 0 {
			return i
		}
	}
	return -1
}

// endColumns finds the source and target columns by their names.
func endColumns(header []string) (from, to int, ok bool) {
	from = findColumn(header, sourceWords)
	to = findColumn(header, targetWords, from)
	return from, to, from >= 0 && to >= 0
}

func (l *layout) chooseColumns(wishes []string, body []sampleRow) error {
	if wishes != nil {
		return l.resolve(wishes)
	}
	names := l.header
	if names == nil {
		names = body[0].fields
	}
	var free []int // columns that may yet be a vertex or the weight
	for column := range l.width {
		if column >= len(names) || names[column] != "" {
			free = append(free, column)
		}
	}
	if l.header != nil {
		l.weight = findColumn(l.header, weightWords)
		free = l.orderByNames(free)
	}
	if len(free) < 2 {
		return errors.New("an edge list needs two columns of vertices")
	}
	l.from, l.to = free[0], free[1]
	if _, _, named := endColumns(l.header); !named && numericColumn(body, l.from) != numericColumn(body, l.to) &&
		slices.ContainsFunc(free[2:], func(column int) bool { return wordColumn(body, column) }) {
		return errors.New("cannot tell which columns hold the vertices: choose them with --columns (Options.Columns)")
	}
	if l.weight < 0 && len(free) > 2 && l.mayBeWeight(free[2], body) {
		l.weight = free[2]
	}
	return nil
}

// orderByNames puts the source and target first, and leaves out the weight
// and a leading column of row numbers.
func (l *layout) orderByNames(free []int) []int {
	free = slices.DeleteFunc(free, func(column int) bool { return column == l.weight })
	if from, to, ok := endColumns(l.header); ok {
		free = slices.DeleteFunc(free, func(column int) bool { return column == from || column == to })
		return append([]int{from, to}, free...)
	}
	if len(free) > 2 && slices.Contains(rowWords, columnKey(l.header[free[0]])) {
		return free[1:]
	}
	return free
}

// mayBeWeight judges the third column, whose name does not say "weight". One
// number in it is enough, so that a damaged weight is an error and does not
// make the graph unweighted.
func (l *layout) mayBeWeight(column int, body []sampleRow) bool {
	if l.header != nil {
		key := columnKey(l.header[column])
		if l.width > 3 || key == "" || slices.ContainsFunc(otherWords, func(word string) bool { return strings.Contains(key, word) }) {
			return false
		}
	}
	numbers, _ := countNumbers(body, column)
	return numbers > 0 || slices.ContainsFunc(body, func(row sampleRow) bool {
		return column < len(row.fields) && attributeWeight([]byte(row.fields[column])) != nil
	})
}

// resolve finds the columns that the user named or numbered.
func (l *layout) resolve(wishes []string) error {
	if len(wishes) != 2 && len(wishes) != 3 {
		return fmt.Errorf("%d columns are chosen: choose a source, a target and at most a weight", len(wishes))
	}
	columns := []*int{&l.from, &l.to, &l.weight}
	for i, wish := range wishes {
		column := slices.IndexFunc(l.header, func(name string) bool { return strings.EqualFold(name, wish) })
		if number, err := strconv.Atoi(wish); err == nil && column < 0 {
			column = number - 1
		}
		if column < 0 || column >= l.width {
			return fmt.Errorf("there is no column %q among the %d with the names %q", wish, l.width, l.header)
		}
		*columns[i] = column
	}
	if l.from == l.to {
		return errors.New("the source and the target are the same column")
	}
	return nil
}

// weightsNote says which column gave the weights.
func (l *layout) weightsNote(options Options) string {
	switch {
	case l.weight < 0 && l.width > 2:
		return "none, no column was taken for them (--columns chooses one)"
	case l.weight < 0 || options.Unweighted:
		return weightsNote(l.weight >= 0, options)
	case l.header != nil:
		return "from the column " + quote(l.header[l.weight])
	}
	return fmt.Sprintf("from column %d", l.weight+1)
}
