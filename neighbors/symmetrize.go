package neighbors

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
)

// entriesPerBlock is how many entries of lists or of a graph a worker takes at once.
const entriesPerBlock = 1 << 15

// A link is a compact [Edge].
type link struct {
	from, to int32
	length   float64
}

// symmetrize turns lists into their graph in place, which about halves the time
// and memory of [Lists.Graph]. It relies on a search having left them so that,
// if i lists j, then j lists i or only rows that rank ahead of i.
func symmetrize(ctx context.Context, workers int, l *Lists) (*Graph, error) {
	n, k := l.Len(), l.K
	unreturned, err := findUnreturned(ctx, workers, l)
	if err != nil {
		return nil, err
	}
	added := make([]int32, n)
	for _, links := range unreturned {
		for _, e := range links {
			added[e.to]++
		}
	}
	offsets := make([]int, n+1)
	for i, count := range added {
		offsets[i+1] = offsets[i] + k + int(count)
	}
	g := &Graph{offsets, extend(l.Index, offsets[n]), extend(l.Distance, offsets[n])}
	err = parallel.For(ctx, workers, 2, 1, func(_, array, _ int) {
		if array == 0 {
			spread(ctx, g.index, l.Index, offsets, k)
		} else {
			spread(ctx, g.lengths, l.Distance, offsets, k)
		}
	})
	if err != nil {
		return nil, err
	}
	for _, links := range unreturned {
		for _, e := range links {
			at := offsets[e.to+1] - int(added[e.to])
			g.index[at], g.lengths[at] = e.from, e.length
			added[e.to]--
		}
	}
	if err := g.sortRows(ctx, workers); err != nil {
		return nil, err
	}
	return g, nil
}

// findUnreturned returns the entries whose row does not list their owner back.
func findUnreturned(ctx context.Context, workers int, l *Lists) ([][]link, error) {
	n, k, grain := l.Len(), l.K, 1+entriesPerBlock/l.K
	// Rounded copies of the last distances fit in cache, and settle most cases.
	reach := make([]float32, n)
	for i := range reach {
		reach[i] = float32(l.Distance[(i+1)*k-1])
	}
	blocks, scratch := make([][]link, n/grain+1), make([][]link, parallel.Workers(workers))
	err := parallel.For(ctx, workers, n, grain, func(worker, lo, hi int) {
		doubtful := slices.Grow(scratch[worker][:0], (hi-lo)*k)[:(hi-lo)*k]
		count := 0
		for i := lo; i < hi; i++ {
			rows, distances := l.Row(i)
			for e, j := range rows {
				doubtful[count] = link{int32(i), j, distances[e]}
				count += oneIf(float32(distances[e]) >= reach[j])
			}
		}
		scratch[worker] = doubtful
		blocks[lo/grain] = slices.Clone(slices.DeleteFunc(doubtful[:count], func(e link) bool {
			last := (int(e.to)+1)*k - 1
			return float32(e.length) == reach[e.to] && !heap.Before(l.Distance[last], l.Index[last], e.length, e.from)
		}))
	})
	return blocks, err
}

// extend returns values at the given length if they have the capacity, and
// otherwise a blank slice.
func extend[T any](values []T, length int) []T {
	if length <= cap(values) {
		return values[:length]
	}
	return make([]T, length)
}

// spread copies each run of k values to its offset in dst, which may be src extended.
func spread[T any](ctx context.Context, dst, src []T, offsets []int, k int) {
	n := len(offsets) - 1
	for done := range rowsUntilDone(ctx, n) {
		i := n - 1 - int(done)
		copy(dst[offsets[i]:], src[i*k:(i+1)*k])
	}
}

// sortRows puts the neighbours of each row, which are distinct, in rising order.
func (g *Graph) sortRows(ctx context.Context, workers int) error {
	grain := 1 + entriesPerBlock*g.Len()/len(g.index)
	return parallel.For(ctx, workers, g.Len(), grain, func(_, lo, hi int) {
		var (
			keys, ranks [kernel.MaxRank]int32
			tagged      []uint64
			unsorted    []float64
		)
		for i := lo; i < hi; i++ {
			rows, lengths := g.Neighbors(i), g.Lengths(i)
			unsorted = append(unsorted[:0], lengths...)
			if len(rows) <= kernel.MaxRank {
				kernel.Rank(&ranks, &keys, copy(keys[:], rows))
				for e, length := range unsorted {
					rows[ranks[e]], lengths[ranks[e]] = keys[e], length
				}
				continue
			}
			tagged = tagged[:0]
			for e, row := range rows {
				tagged = append(tagged, uint64(row)<<32|uint64(e))
			}
			slices.Sort(tagged)
			for e, tag := range tagged {
				rows[e], lengths[e] = int32(tag>>32), unsorted[uint32(tag)]
			}
		}
	})
}
