package neighbors

import (
	"context"
	"slices"
)

// circles holds, for one round, the rows that each row lists and a sample of
// those that list it. Fresh ones entered a list in the round before. Pairs of
// stale ones have mostly met already.
type circles struct {
	lists        *Lists
	listed       []int32 // a copy of lists.Index, each row with its fresh entries first
	freshCount   []int32
	fresh, stale reservoirs // the rows that list each row
}

// reservoirs keeps a uniform sample of up to size rows for each row.
type reservoirs struct {
	size       int
	rows, seen []int32
}

func (r *reservoirs) add(to, row int32, seed uint64) {
	at := int(r.seen[to])
	if r.seen[to]++; at >= r.size {
		// The draw depends on the pair alone, since the order within a heap
		// depends on the workers.
		const odd = 0x9e3779b97f4a7c15
		mixed := (uint64(to)<<32 + uint64(row) + seed*odd) * odd
		at = int((mixed ^ mixed>>32) * odd >> 32 * uint64(at+1) >> 32)
	}
	if at < r.size {
		r.rows[int(to)*r.size+at] = row
	}
}

func (r *reservoirs) of(row int32) []int32 {
	return r.rows[int(row)*r.size:][:min(r.size, int(r.seen[row]))]
}

func newCircles(lists *Lists) *circles {
	n, k := lists.Len(), lists.K
	c := &circles{lists: lists, listed: make([]int32, n*k), freshCount: make([]int32, n)}
	for i := range c.listed {
		c.listed[i] = int32(i / k) // no row lists itself, so all will be fresh
	}
	c.fresh = reservoirs{k / 2, make([]int32, n*(k/2)), make([]int32, n)}
	c.stale = reservoirs{k / 2, make([]int32, n*(k/2)), make([]int32, n)}
	return c
}

// gather starts a round, and returns how many entries are fresh.
func (c *circles) gather(ctx context.Context, seed uint64) (total int) {
	n, k := c.lists.Len(), c.lists.K
	clear(c.fresh.seen)
	clear(c.stale.seen)
	listedBy := make([]int32, n)
	for i := range rowsUntilDone(ctx, n) {
		listed := c.listed[int(i)*k:][:k]
		for _, j := range listed {
			listedBy[j] = i + 1
		}
		fresh, stale := 0, k
		for _, j := range c.lists.best(i).Rows {
			if listedBy[j] == i+1 {
				stale--
				listed[stale] = j
				c.stale.add(j, i, seed)
			} else {
				listed[fresh] = j
				fresh++
				c.fresh.add(j, i, seed)
			}
		}
		c.freshCount[i], total = int32(fresh), total+fresh
	}
	return total
}

// members appends the circle of a row to empty slices, with no row twice.
func (c *circles) members(row int32, fresh, stale []int32) (_, _ []int32) {
	k := c.lists.K
	listed, split := c.listed[int(row)*k:][:k], c.freshCount[row]
	fresh = appendMissing(append(fresh, listed[:split]...), c.fresh.of(row), listed)
	if len(fresh) == 0 {
		return fresh, stale
	}
	return fresh, appendMissing(append(stale, listed[split:]...), c.stale.of(row), listed)
}

func appendMissing(dst, rows, present []int32) []int32 {
	for _, row := range rows {
		if !slices.Contains(present, row) {
			dst = append(dst, row)
		}
	}
	return dst
}
