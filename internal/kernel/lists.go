package kernel

import "slices"

// MaxRank is the most keys that [Rank] takes.
const MaxRank = 32

// Rank counts, for each of the first n keys, how many of them are lower. For so
// few keys that is quicker than sorting, having no branches to mispredict.
func Rank(ranks, keys *[MaxRank]int32, n int) {
	if len(keys[:n]) > 0 && useAVX2 {
		rankAVX2(ranks, keys, n)
		return
	}
	rank(ranks, keys, n)
}

func rank(ranks, keys *[MaxRank]int32, n int) {
	for i, key := range keys[:n] {
		below := int64(0)
		for _, other := range keys[:n] {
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
