// Package heap holds priority queues of small integers, without the interface
// calls of container/heap.
package heap

type entry struct {
	key  float64
	item int32
}

// A Min yields its items by rising key. Equal keys come out in an order that
// depends only on the calls made. The zero value is empty.
type Min struct{ entries []entry }

// Len returns the number of items.
func (h *Min) Len() int { return len(h.entries) }

// Reset removes every item and keeps the storage.
func (h *Min) Reset() { h.entries = h.entries[:0] }

// Peek returns the item with the least key. The heap must not be empty.
func (h *Min) Peek() (key float64, item int32) { return h.entries[0].key, h.entries[0].item }

// Push adds an item, which may be present already.
func (h *Min) Push(key float64, item int32) {
	h.entries = append(h.entries, entry{})
	rise(h.entries, len(h.entries)-1, entry{key, item})
}

// Pop removes and returns the item with the least key. The heap must not be empty.
func (h *Min) Pop() (key float64, item int32) {
	e := h.entries
	top, last := e[0], len(e)-1
	// The hole sinks to the bottom, which takes no branch that is hard to
	// predict, and the last entry seldom has far to rise from there.
	hole := 0
	for child := 1; child < last; child = 2*hole + 1 {
		right := 0
		if e[child+1].key < e[child].key {
			right = 1
		}
		child += right
		e[hole], hole = e[child], child
	}
	rise(e, hole, e[last])
	h.entries = e[:last]
	return top.key, top.item
}

func rise(e []entry, hole int, moved entry) {
	for hole > 0 && moved.key < e[(hole-1)/2].key {
		e[hole], hole = e[(hole-1)/2], (hole-1)/2
	}
	e[hole] = moved
}
