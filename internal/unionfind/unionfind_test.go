package unionfind

import (
	"slices"
	"testing"
)

func TestSets(t *testing.T) {
	s := New(6)
	merged := []bool{s.Union(4, 1), s.Union(5, 2), s.Union(2, 4), s.Union(1, 5)}
	if !slices.Equal(merged, []bool{true, true, true, false}) {
		t.Errorf("unions reported %v", merged)
	}
	labels, count := s.Labels()
	if !slices.Equal(labels, []int32{0, 1, 1, 2, 1, 1}) || count != 3 || s.Size(5) != 4 {
		t.Errorf("labels %v, count %d, size %d", labels, count, s.Size(5))
	}
}
