package graphio

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fiedlernn/fiedlernn/internal/parallel"
)

// nameTable gives each vertex name a code. A name that is a whole number below
// 2³¹, without leading zeros, is its own code and needs no lookup. Any other
// has the negative code ^i, where i counts such names as they first appear.
type nameTable struct{ words interner }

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

func (t *nameTable) name(code int32) string {
	if code < 0 {
		return string(t.words.get(int(^code)))
	}
	return strconv.Itoa(int(code))
}

// number replaces the codes in both lists by vertices, and returns the
// vertices' names: the numbers in ascending order, then the other names.
func (t *nameTable) number(from, to []int32) ([]string, error) {
	t.mergeEquivalents(from, to)
	ids, rank := rankIDs(from, to)
	if rank != nil || t.words.len() > 0 {
		parallel.Ranges(parallel.Threads(0), len(from), 1<<16, func(_, lo, hi int) {
			for _, codes := range [2][]int32{from[lo:hi], to[lo:hi]} {
				for i, code := range codes {
					if code < 0 {
						codes[i] = int32(len(ids)) + ^code
					} else if rank != nil {
						codes[i] = rank(code)
					}
				}
			}
		})
	}
	names := make([]string, len(ids)+t.words.len())
	for v, id := range ids {
		names[v] = t.name(id)
	}
	for i := range t.words.len() {
		names[len(ids)+i] = t.name(^int32(i))
	}
	return names, checkSpellings(ids, names[len(ids):])
}

// mergeEquivalents makes one vertex of names that Unicode defines as the same
// text, such as é and e with a combining accent. The first spelling stays.
func (t *nameTable) mergeEquivalents(from, to []int32) {
	if norm.NFC.IsNormal(t.words.text) {
		return
	}
	spellings, normal := make([][]byte, t.words.len()), make([][]byte, t.words.len())
	for i := range spellings {
		spellings[i], normal[i] = t.words.get(i), norm.NFC.Bytes(t.words.get(i))
	}
	classes, firsts := new(interner).appendNumbers(nil, normal), spellings[:0]
	for i, class := range classes {
		if int(class) == len(firsts) {
			firsts = append(firsts, spellings[i])
		}
	}
	t.words = interner{}
	t.words.appendNumbers(nil, firsts)
	for _, codes := range [2][]int32{from, to} {
		for i, code := range codes {
			if code < 0 {
				codes[i] = ^classes[^code]
			}
		}
	}
}

// checkSpellings catches a column of numbers that was saved as floats, which
// would otherwise double its vertices.
func checkSpellings(ids []int32, words []string) error {
	for _, name := range words {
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

// suspectNames looks among the last names, which are words, for a stray one
// among numbers, such as a row of totals leaves, and for two that differ only
// in case, character width or a final period. It describes the first it finds.
func suspectNames(names []string, words int) string {
	const fewWords = 4
	numbers := len(names) - words
	names = names[numbers:]
	if i := slices.IndexFunc(names, func(name string) bool { return !isNumber(name) }); i >= 0 && words <= fewWords && numbers > 2*fewWords {
		return fmt.Sprintf("the vertex %s is a word among numbers", quote(names[i]))
	}
	folded, changed := make([][]byte, words), false
	for i, name := range names {
		plain := strings.TrimSuffix(strings.ToLower(norm.NFKC.String(name)), ".")
		folded[i], changed = []byte(plain), changed || plain != name
	}
	if !changed {
		return ""
	}
	for i, first := range new(interner).appendNumbers(nil, folded) {
		if int(first) != i {
			return fmt.Sprintf("%+.40q and %+.40q look alike, but are two vertices", names[first], names[i])
		}
	}
	return ""
}

// rankIDs returns the distinct codes that are not negative, in ascending
// order, and a function that finds a code's place among them. The function is
// nil if each is its own place.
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
	if len(ids) == 0 || int(ids[len(ids)-1]) == len(ids)-1 {
		return ids, nil
	}
	return ids, func(id int32) int32 {
		return before[id>>6] + int32(bits.OnesCount64(present[id>>6]&(1<<(id&63)-1)))
	}
}

// rankSparseIDs first replaces the codes by dense ones, which rank then takes.
func rankSparseIDs(from, to []int32) (ids []int32, rank func(int32) int32) {
	const batch = 1024
	var table interner
	var keys [][]byte
	var numbers []int32
	text := make([]byte, 4*batch)
	for _, list := range [2][]int32{from, to} {
		for codes := range slices.Chunk(list, batch) {
			keys = keys[:0]
			for i, code := range codes {
				if code >= 0 {
					keys = append(keys, binary.LittleEndian.AppendUint32(text[4*i:4*i], uint32(code)))
				}
			}
			numbers = table.appendNumbers(numbers[:0], keys)
			for i, next := 0, 0; i < len(codes); i++ {
				if codes[i] >= 0 {
					codes[i], next = numbers[next], next+1
				}
			}
		}
	}
	sorted := make([]uint64, table.len())
	for number := range sorted {
		sorted[number] = uint64(binary.LittleEndian.Uint32(table.get(number)))<<32 | uint64(number)
	}
	slices.Sort(sorted)
	ids, ranks := make([]int32, len(sorted)), make([]int32, len(sorted))
	for i, pair := range sorted {
		ids[i], ranks[uint32(pair)] = int32(pair>>32), int32(i)
	}
	return ids, func(number int32) int32 { return ranks[number] }
}
