package graphio

import (
	"bytes"
	"hash/maphash"
	"slices"
)

// interner numbers byte strings in the order in which they first come. A Go map
// waits for three cache misses a string, one after the other; this table takes
// strings in batches, whose misses overlap.
type interner struct {
	seed   maphash.Seed
	slots  []slot // open addressing, a power of two long and at most half full
	text   []byte // the strings, end to end
	starts []int  // of each string in text, and then its end
	sink   byte   // keeps the loads that warm the cache from being optimized away
}

type slot struct {
	hash   uint32 // its low bits choose the place
	number int32  // from 1, or 0 if the slot is free
}

const internBatch = 64

func (t *interner) len() int { return max(len(t.starts)-1, 0) }

// get returns the string with a number.
func (t *interner) get(number int) []byte { return t.text[t.starts[number]:t.starts[number+1]] }

// appendNumbers appends the number of each key.
func (t *interner) appendNumbers(numbers []int32, keys [][]byte) []int32 {
	var hashes [internBatch]uint32
	for batch := range slices.Chunk(keys, internBatch) {
		if 2*(t.len()+internBatch) > len(t.slots) {
			t.grow()
		}
		for i, key := range batch {
			hashes[i] = uint32(maphash.Bytes(t.seed, key))
		}
		t.warm(hashes[:len(batch)])
		for i, key := range batch {
			numbers = append(numbers, t.number(key, hashes[i]))
		}
	}
	return numbers
}

// warm loads what the lookups will need, one level at a time.
func (t *interner) warm(hashes []uint32) {
	var places [internBatch]int
	for i, hash := range hashes {
		places[i] = int(t.slots[int(hash)&(len(t.slots)-1)].number)
	}
	for i := range hashes {
		places[i] = t.starts[places[i]]
	}
	var sum byte
	for i := range hashes {
		sum += t.text[places[i]-1]
	}
	t.sink = sum
}

func (t *interner) number(key []byte, hash uint32) int32 {
	for at := int(hash); ; at++ {
		s := &t.slots[at&(len(t.slots)-1)]
		if s.number == 0 {
			*s = slot{hash, int32(t.len() + 1)}
			t.text = append(t.text, key...)
			t.starts = append(t.starts, len(t.text))
		}
		if s.hash == hash && bytes.Equal(t.get(int(s.number-1)), key) {
			return s.number - 1
		}
	}
}

func (t *interner) grow() {
	old := t.slots
	if old == nil {
		t.seed, t.text, t.starts = maphash.MakeSeed(), []byte{0}, []int{1} // a byte for warm to find
	}
	t.slots = make([]slot, max(2*len(old), 4*internBatch))
	for _, s := range old {
		for at := int(s.hash); s.number != 0; at++ {
			if free := &t.slots[at&(len(t.slots)-1)]; free.number == 0 {
				*free = s
				break
			}
		}
	}
}
