package order

// root follows the links from v to their end, and halves the path on the way.
func root(link []int32, v int32) int32 {
	for link[v] != none {
		if above := link[link[v]]; above != none {
			link[v] = above
		}
		v = link[v]
	}
	return v
}

// postorder lists a forest's nodes so that every subtree is contiguous and
// ends in its root. Each node must be numbered below its parent; siblings keep
// their sequence.
func postorder(parent []int32) []int32 {
	sizes := make([]int32, len(parent))
	for v := range sizes {
		sizes[v] = 1
	}
	listed := make([]int32, len(parent))
	for v, first := range layOut(parent, sizes) {
		listed[first] = int32(v)
	}
	return listed
}

// layOut gives each node of a forest a run of consecutive places, in postorder.
// It overwrites the runs' lengths with their starts, and returns those.
//
// As parents are numbered above their children, one pass up sums the subtrees
// and one pass down places them, with no stack and no lists of children.
func layOut(parent, lengths []int32) []int32 {
	below := make([]int32, len(parent))
	var rootsEnd int32
	for v, p := range parent {
		if p != none {
			below[p] += below[v] + lengths[v]
		} else {
			rootsEnd += below[v] + lengths[v]
		}
	}
	// Once v is placed, below[v] is where the last unplaced child of v ends.
	for v := len(parent) - 1; v >= 0; v-- {
		end := &rootsEnd
		if parent[v] != none {
			end = &below[parent[v]]
		}
		start := *end - lengths[v]
		*end = start - below[v]
		lengths[v], below[v] = start, start
	}
	return lengths
}
