// Package unionfind keeps disjoint sets of small integers.
package unionfind

// Sets partitions 0..n-1. A root holds the negated size of its set, and any
// other element its parent.
type Sets []int32

// New returns n sets of one element each.
func New(n int) Sets {
	s := make(Sets, n)
	for i := range s {
		s[i] = -1
	}
	return s
}

// Find returns the root of the set that holds x.
func (s Sets) Find(x int32) int32 {
	for s[x] >= 0 {
		if grandparent := s[s[x]]; grandparent >= 0 {
			s[x] = grandparent
		}
		x = s[x]
	}
	return x
}

// Union merges the sets of a and b, and reports whether they were distinct.
func (s Sets) Union(a, b int32) bool {
	a, b = s.Find(a), s.Find(b)
	if a == b {
		return false
	}
	if s[a] > s[b] {
		a, b = b, a
	}
	s[a] += s[b]
	s[b] = a
	return true
}

// Size returns the number of elements in the set that holds x.
func (s Sets) Size(x int32) int { return int(-s[s.Find(x)]) }

// Labels numbers the sets from 0, in order of their lowest element, and
// returns the number of each element's set.
func (s Sets) Labels() (labels []int32, count int) {
	labels = make([]int32, len(s))
	for i := range labels {
		labels[i] = -1
	}
	for i := range labels {
		root := s.Find(int32(i))
		if labels[root] < 0 {
			labels[root] = int32(count)
			count++
		}
		labels[i] = labels[root]
	}
	return labels, count
}
