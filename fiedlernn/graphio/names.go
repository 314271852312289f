package graphio

import (
	"fmt"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// nameTable gives each vertex name a code. A name that is a whole number below
// 2³¹, without leading zeros, is its own code and needs no lookup. Any other
// has the negative code ^i, where i counts such names as they first appear.
type nameTable struct {
	codes map[string]int32
	names []string
}

// scanID reads a name that is its own code from a block.
func scanID(text []byte, at int) (id int32, end int, ok bool) {
	value, end := scanDigits(text, at)
	return int32(value), end, end > at && end-at <= 10 && value <= math.MaxInt32 && (text[at] != '0' || end == at+1)
}

// parseID is [scanID] for a whole field.
func parseID(name []byte) (id int32, ok bool) {
	if len(name) > 10 || name[0]-'0' > 9 {
		return 0, false
	}
	var padded [10 + 8]byte
	copy(padded[:], name)
	id, end, ok := scanID(padded[:], 0)
	return id, ok && end == len(name)
}

func (t *nameTable) intern(name []byte) int32 {
	code, known := t.codes[string(name)]
	if !known {
		if t.codes == nil {
			t.codes = map[string]int32{}
		}
		code = ^int32(len(t.names))
		t.names = append(t.names, string(name))
		t.codes[t.names[^code]] = code
	}
	return code
}

func (t *nameTable) name(code int32) string {
	if code < 0 {
		return t.names[^code]
	}
	return strconv.Itoa(int(code))
}

// number replaces the codes in both lists by vertices, and returns the
// vertices' names: the numbers in ascending order, then the other names.
func (t *nameTable) number(from, to []int32) ([]string, error) {
	ids, rank := rankIDs(from, to)
	if err := t.checkSpellings(ids); err != nil {
		return nil, err
	}
	if len(t.names) > 0 || int(ids[len(ids)-1]) != len(ids)-1 {
		parallel.Ranges(parallel.Threads(0), len(from), 1<<16, func(_, lo, hi int) {
			for _, codes := range [2][]int32{from[lo:hi], to[lo:hi]} {
				for i, code := range codes {
					if code < 0 {
						codes[i] = int32(len(ids)) + ^code
					} else {
						codes[i] = rank(code)
					}
				}
			}
		})
	}
	names := make([]string, len(ids), len(ids)+len(t.names))
	for v, id := range ids {
		names[v] = t.name(id)
	}
	return append(names, t.names...), nil
}

// checkSpellings catches a column of numbers that was saved as floats, which
// would otherwise double its vertices.
func (t *nameTable) checkSpellings(ids []int32) error {
	for _, name := range t.names {
		whole, fraction, _ := strings.Cut(name, ".")
		if whole == "" || fraction == "" || strings.Trim(fraction, "0") != "" {
			continue
		}
		if id, ok := parseID([]byte(whole)); ok {
			if _, found := slices.BinarySearch(ids, id); found {
				return fmt.Errorf("the vertices %q and %s are the same number: spell it one way", whole, quote(name))
			}
		}
	}
	return nil
}

// rankIDs returns the distinct codes that are not negative, in ascending
// order, and a function that finds a code's place among them.
func rankIDs(from, to []int32) (ids []int32, rank func(int32) int32) {
	words := int(max(slices.Max(from), slices.Max(to), 0))/64 + 1
	if words > len(from) {
		return rankSparseIDs(from, to)
	}
	// A bit per number keeps the lookups in the cache.
	present, before := make([]uint64, words), make([]int32, words)
	for _, codes := range [2][]int32{from, to} {
		for _, code := range codes {
			if code >= 0 {
				present[code>>6] |= 1 << (code & 63)
			}
		}
	}
	for i, word := range present {
		for before[i] = int32(len(ids)); word != 0; word &= word - 1 {
			ids = append(ids, int32(i<<6+bits.TrailingZeros64(word)))
		}
	}
	return ids, func(id int32) int32 {
		return before[id>>6] + int32(bits.OnesCount64(present[id>>6]&(1<<(id&63)-1)))
	}
}

func rankSparseIDs(from, to []int32) (ids []int32, rank func(int32) int32) {
	ranks := map[int32]int32{}
	for _, codes := range [2][]int32{from, to} {
		for _, code := range codes {
			if code >= 0 {
				ranks[code] = 0
			}
		}
	}
	ids = slices.Sorted(maps.Keys(ranks))
	for i, id := range ids {
		ranks[id] = int32(i)
	}
	return ids, func(id int32) int32 { return ranks[id] }
}
