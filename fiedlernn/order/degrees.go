package order

import "github.com/fiedlernn/fiedlernn/internal/csr"

// degreeLists keeps the variables of each degree in a ring with a head, the
// latest first. A ring needs no test for its ends, which would be hard to
// predict, and a variable that was never inserted is a ring of its own.
type degreeLists struct {
	links  []ringLink // the variables, then the head of each degree
	heads  uint32
	lowest uint32 // no earlier head has a variable
}

type ringLink struct{ next, previous uint32 }

func (d *degreeLists) reset(variables, maxDegree int) {
	d.links = csr.Resize(d.links, variables+maxDegree+1)
	for i := range d.links {
		d.links[i] = ringLink{uint32(i), uint32(i)}
	}
	d.heads, d.lowest = uint32(variables), uint32(variables)
}

func (d *degreeLists) insert(v, degree int32) {
	links, head := d.links, d.heads+uint32(degree)
	first := links[head].next
	links[head].next, links[first].previous, links[v] = uint32(v), uint32(v), ringLink{first, head}
	d.lowest = min(d.lowest, head)
}

func (d *degreeLists) remove(v int32) {
	link := d.links[v]
	d.links[link.next].previous, d.links[link.previous].next = link.previous, link.next
}

// pop removes a variable of the lowest degree. There must be one.
func (d *degreeLists) pop() int32 {
	for d.links[d.lowest].next == d.lowest {
		d.lowest++
	}
	v := int32(d.links[d.lowest].next)
	d.remove(v)
	return v
}
