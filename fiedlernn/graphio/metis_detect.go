package graphio

// looksLikeMETIS tells METIS from an edge list of numbers. The lines of an
// edge list are all equally long. Those of a METIS file are not, or else their
// length follows from the header.
func looksLikeMETIS(in input) bool {
	if !in.seekHeader(startsWithNumber) {
		return false
	}
	c, header := in.head, in.head
	h := readMETISHeader(&header)
	width, _ := c.countNumbers()
	c.nextLine()
	valid := header.err == nil && h.edges <= h.vertices*(h.vertices-1)/2
	var lines, filled, fields, odd int
	for ; !c.done() && filled <= h.vertices && odd < sampleRows; c.nextLine() {
		count, numeric := c.countNumbers()
		if !numeric {
			return false
		}
		if count > 0 || c.text[c.at] == '\n' {
			lines++
		}
		if count > 0 {
			filled, fields = filled+1, fields+count
		}
		if count > 0 && count != width {
			odd++
		}
	}
	switch {
	case filled > h.vertices:
		return false
	case !valid: // broken either way: choose the more telling error
		return 4*odd > filled
	case odd > 0:
		return true
	case in.eof:
		return lines >= h.vertices && fields == h.fields()
	}
	return filled == 0 || width*h.vertices == h.fields()
}

// fields returns how many numbers follow the header.
func (h *metisHeader) fields() int {
	perVertex, perEdge := h.constraints, 2
	if h.sizes {
		perVertex++
	}
	if h.edgeWeights {
		perEdge = 4
	}
	return perVertex*h.vertices + perEdge*h.edges
}

// countNumbers counts a line's fields, up to [MaxColumns], and reports whether
// they are all numbers.
func (c *cursor) countNumbers() (count int, numeric bool) {
	for ; c.more() && count < MaxColumns; count++ {
		if !isNumber(c.word()) {
			return count, false
		}
	}
	return count, true
}
