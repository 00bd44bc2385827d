package kernel

import "slices"

// Rank counts, for each key, how many keys are lower. For up to a hundred keys that
// is quicker than sorting, having no branches to mispredict. It may use both
// slices up to the next multiple of [Width], so they must have that capacity.
func Rank(ranks, keys []int32) {
	if n := (len(keys) + Width - 1) / Width * Width; n > 0 && useAVX2 {
		rankAVX2(&ranks[:n][0], &keys[:n][0], len(keys))
		return
	}
	rank(ranks, keys)
}

func rank(ranks, keys []int32) {
	for i, key := range keys {
		below := int64(0)
		for _, other := range keys {
			below -= (int64(other) - int64(key)) >> 63
		}
		ranks[i] = int32(below)
	}
}

// ListPadding is how many values [AppendUnreturned] may read past the last list.
const ListPadding = 8

// AppendUnreturned appends those members of list i whose own lists lack i. The
// lists, of k members each, are laid end to end and followed by ListPadding more
// values. Every member must be the number of a list: that is not checked.
func AppendUnreturned(dst, lists []int32, k int, i int32) []int32 {
	if !useAVX2 {
		return appendUnreturned(dst, lists, k, i)
	}
	held := len(dst)
	dst = slices.Grow(dst, k)[:held+k]
	own := lists[int(i)*k:][:k+ListPadding]
	return dst[:held+unreturnedAVX2(&dst[held], &lists[0], &own[0], k, i, 1<<((k-1)%8+1)-1)]
}

func appendUnreturned(dst, lists []int32, k int, i int32) []int32 {
	for _, j := range lists[int(i)*k:][:k] {
		if !slices.Contains(lists[int(j)*k:][:k], i) {
			dst = append(dst, j)
		}
	}
	return dst
}
