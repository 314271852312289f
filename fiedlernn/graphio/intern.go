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
	seed  maphash.Seed
	slots []slot // open addressing, a power of two long and at most half full
	text  []byte // the strings, end to end
	ends  []int  // of each string in text
	sink  byte   // keeps the loads that warm the cache from being optimized away
}

type slot struct {
	start  int    // in text
	hash   uint32 // its low bits choose the place
	number int32  // from 1, or 0 if the slot is free
	length int
}

const internBatch = 64

func (t *interner) len() int { return len(t.ends) }

// get returns the string with a number.
func (t *interner) get(number int) []byte {
	start := 0
	if number > 0 {
		start = t.ends[number-1]
	}
	return t.text[start:t.ends[number]]
}

// appendNumbers appends the number of each key, none of which is empty.
func (t *interner) appendNumbers(numbers []int32, keys [][]byte) []int32 {
	var hashes [internBatch]uint32
	var starts [internBatch]int
	for batch := range slices.Chunk(keys, internBatch) {
		if 2*(t.len()+internBatch) > len(t.slots) {
			t.grow()
		}
		for i, key := range batch {
			hashes[i] = uint32(maphash.Bytes(t.seed, key))
		}
		for i := range batch {
			starts[i] = t.slots[int(hashes[i])&(len(t.slots)-1)].start
		}
		for i := 0; i < len(batch) && len(t.text) > 0; i++ {
			t.sink += t.text[starts[i]]
		}
		for i, key := range batch {
			numbers = append(numbers, t.number(key, hashes[i]))
		}
	}
	return numbers
}

func (t *interner) number(key []byte, hash uint32) int32 {
	for at := int(hash); ; at++ {
		s := &t.slots[at&(len(t.slots)-1)]
		if s.number == 0 {
			*s = slot{len(t.text), hash, int32(t.len() + 1), len(key)}
			t.text = append(t.text, key...)
			t.ends = append(t.ends, len(t.text))
		}
		if s.hash == hash && bytes.Equal(t.text[s.start:s.start+s.length], key) {
			return s.number - 1
		}
	}
}

func (t *interner) grow() {
	old := t.slots
	if old == nil {
		t.seed = maphash.MakeSeed()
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
