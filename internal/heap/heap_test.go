package heap

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestMinMatchesSorting(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var h Min
	var keyOf, waiting []float64
	popped := map[int32]bool{}
	for range 5000 {
		if h.Len() == 0 || random.IntN(100) < 52 {
			key := float64(random.IntN(40))
			h.Push(key, int32(len(keyOf)))
			keyOf, waiting = append(keyOf, key), append(waiting, key)
			continue
		}
		slices.Sort(waiting)
		peeked, _ := h.Peek()
		key, item := h.Pop()
		if key != waiting[0] || key != peeked || key != keyOf[item] || popped[item] {
			t.Fatalf("popped item %d with key %v, want a new item with key %v", item, key, waiting[0])
		}
		waiting, popped[item] = waiting[1:], true
	}
}
