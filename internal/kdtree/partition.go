package kdtree

import (
	"math"
	"math/bits"
	"slices"

	"github.com/skeleton/skeleton/internal/kernel"
)

// An item is a row in its low half, under the key by which it is being split.
type item uint64

func (i item) row() int32 { return int32(i) }

func newItem(key float64, row int32) item {
	ordered := math.Float32bits(float32(key))
	ordered ^= uint32(int32(ordered)>>31) | 1<<31
	return item(ordered)<<32 | item(uint32(row))
}

// Partition reorders rows and their keys together, so that the count lowest keys
// come first. Keys that agree to seven digits count as equal.
func Partition(rows []int32, keys []float64, count int) {
	items, scale := make([]item, len(rows)), 1/max(slices.Max(keys), -slices.Min(keys), 1e-300)
	for i, key := range keys {
		items[i] = newItem(key*scale, int32(i))
	}
	partition(items, count)
	oldRows, oldKeys := slices.Clone(rows), slices.Clone(keys)
	for i, item := range items {
		rows[i], keys[i] = oldRows[item.row()], oldKeys[item.row()]
	}
}

// partition moves the lowest count items to the front, and returns an item next
// to the boundary. It is quickselect, with no branch on the items.
func partition(items []item, count int) item {
	for rounds := 0; ; rounds++ {
		if rounds == 64 { // the pivots have been unlucky beyond belief
			slices.Sort(items)
			return items[count]
		}
		last := len(items) - 1
		choosePivot(items, count)
		pivot, below := items[last], 0
		for i, it := range items[:last] {
			items[i], items[below] = items[below], it
			_, less := bits.Sub64(uint64(it), uint64(pivot), 0)
			below += int(less)
		}
		items[last], items[below] = items[below], pivot
		switch {
		case count < below:
			items = items[:below]
		case count > below+1:
			items, count = items[below+1:], count-below-1
		default:
			return pivot
		}
	}
}

// choosePivot moves to the end an item whose rank is likely to be near count.
func choosePivot(items []item, count int) {
	n := len(items)
	if n < 8 {
		return
	}
	const mostSamples = 2 * kernel.Width
	size := min(mostSamples, 3+n/8)
	var keys, ranks [mostSamples]int32
	for i := range size {
		keys[i] = int32(items[scatter(i, n)]>>33)&^(mostSamples-1) | int32(i)
	}
	kernel.Rank(ranks[:], keys[:size])
	chosen := scatter(slices.Index(ranks[:size], int32(count*size/n)), n)
	items[n-1], items[chosen] = items[chosen], items[n-1]
}
