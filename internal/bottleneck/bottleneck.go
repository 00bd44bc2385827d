// Package bottleneck keeps track of which nodes of a growing weighted graph are
// joined by edges of at least a given weight, for all weights at once.
package bottleneck

// None is below every weight.
const None int32 = -1

// A Forest has the same widest paths as the maximum spanning forest of the edges
// added so far, and the same weights, but is kept shallow: as in a union-find
// with random linking, a parent outranks its children in a fixed pseudo-random
// order. Operations take logarithmic time, amortised and on average.
//
// The zero value has no nodes.
type Forest struct{ nodes []node }

type node struct{ parent, weight int32 } // a root has weight None

// New returns an empty forest with room for n nodes.
func New(n int) Forest { return Forest{make([]node, 0, n)} }

// Add returns a new node. Nodes are numbered from 0.
func (f *Forest) Add() int32 {
	f.nodes = append(f.nodes, node{weight: None})
	return int32(len(f.nodes) - 1)
}

// Find returns the node that stands for all those joined to u by edges of at
// least the given weight, which must not be negative. Only a Link of at least
// that weight to one of those nodes changes the answer.
func (f *Forest) Find(u, weight int32) int32 {
	nodes := f.nodes
	for at := &nodes[u]; at.weight >= weight; {
		if parent := &nodes[at.parent]; parent.weight >= at.weight {
			at.parent = parent.parent
		} else {
			u, at = at.parent, parent
		}
	}
	return u
}

// Link adds an edge between u and v. If that closes a cycle, it drops the
// cycle's lightest edge and returns its weight, and otherwise None.
//
// Edges lighter than floor, which must not be negative, may be forgotten.
func (f *Forest) Link(u, v, weight, floor int32) (dropped int32) {
	for weight >= floor {
		if u, v = f.Find(u, weight), f.Find(v, weight); u == v {
			return weight
		}
		if priority(u) > priority(v) {
			u, v = v, u
		}
		// u takes v as its parent, and v takes on the lighter edge that u had.
		old := f.nodes[u]
		f.nodes[u] = node{v, weight}
		u, weight = old.parent, old.weight
	}
	return None
}

// priority is a permutation of the integers.
func priority(u int32) uint32 {
	x := uint32(u) * 0x9e3779b1
	return (x ^ x>>15) * 0x85ebca6b
}
