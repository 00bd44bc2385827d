package reeb

import (
	"cmp"
	"math"
	"slices"
)

const (
	digitBits = 11
	digits    = 3
	radixFrom = 256 // vertices, below which comparisons are quicker
)

// sortByHeight returns the vertices by rising height, and then by number. It
// sorts rounded heights by their digits, and compares only those that round alike.
func sortByHeight(height []float64) []int32 {
	low, high := height[0], height[0]
	for _, h := range height {
		if h < low {
			low = h
		} else if h > high {
			high = h
		}
	}
	scale := math.MaxInt32 / (high - low)
	if math.IsInf(scale, 0) || scale == 0 {
		low, scale = 0, 0
	}
	keys := make([]uint64, len(height))
	for v, h := range height {
		keys[v] = uint64(int64((h-low)*scale))<<32 | uint64(v)
	}
	if len(keys) < radixFrom {
		slices.Sort(keys)
	} else {
		keys = sortUpperHalves(keys)
	}
	order := make([]int32, len(keys))
	start := 0
	for i, key := range keys {
		order[i] = int32(key)
		if i+1 < len(keys) && keys[i+1]>>32 == key>>32 {
			continue
		}
		if i > start {
			slices.SortFunc(order[start:i+1], func(u, v int32) int {
				return cmp.Or(cmp.Compare(height[u], height[v]), int(u-v))
			})
		}
		start = i + 1
	}
	return order
}

// sortUpperHalves returns keys stably sorted by their upper 32 bits, and spoils keys.
func sortUpperHalves(keys []uint64) []uint64 {
	const mask = 1<<digitBits - 1
	var counts [digits][mask + 1]int32
	for _, key := range keys {
		counts[0][key>>32&mask]++
		counts[1][key>>(32+digitBits)&mask]++
		counts[2][key>>(32+2*digitBits)]++
	}
	sorted := make([]uint64, len(keys))
	for digit := range digits {
		next, total := &counts[digit], int32(0)
		for value, count := range next {
			next[value], total = total, total+count
		}
		shift := (32 + digit*digitBits) & 63
		for _, key := range keys {
			at := &next[key>>shift&mask]
			sorted[*at] = key
			*at++
		}
		keys, sorted = sorted, keys
	}
	return keys
}

// ranks returns the place of each vertex in order.
func ranks(order []int32) []int32 {
	rank := make([]int32, len(order))
	for i, v := range order {
		rank[v] = int32(i)
	}
	return rank
}
