package neighbors

import (
	"context"
	"slices"

	"github.com/skeleton/skeleton/internal/kdtree"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/prefix"
)

// maxDirectK bounds k for graphOfTree, which takes k² steps a row.
const maxDirectK = 256

// graphOfTree is KNN without [Lists]. It works in the tree's order, in cache, and
// measures each edge only as it writes it. That takes about half the time and
// memory.
func (c *config) graphOfTree(ctx context.Context, tree *kdtree.Tree, k int) (*Graph, error) {
	const searchShare = 0.7
	rows := tree.Rows()
	a := &adjacency{k: k, listed: make([]int32, len(rows)*k+kernel.ListPadding)}
	err := c.forChunks(ctx, rows, kdtree.Batch, searchShare, func() func([]int32) {
		searcher := tree.NewSearcher(nil)
		return func(batch []int32) { searcher.Around(batch, k, a.listed) }
	})
	if err != nil {
		return nil, err
	}
	if err := a.addUnreturned(ctx, c.workers, len(rows)); err != nil {
		return nil, err
	}
	offsets := make([]int, len(rows)+1)
	for position, row := range rows {
		offsets[row+1] = k + a.starts[position+1] - a.starts[position]
	}
	prefix.Sum(offsets)
	g := &Graph{offsets, make([]int32, offsets[len(rows)]), make([]float64, offsets[len(rows)])}
	err = parallel.For(ctx, c.workers, len(rows), a.grain(), func(_, lo, hi int) {
		a.write(g, tree, lo, hi)
		c.progress.advance((1 - searchShare) * float64(hi-lo) / float64(len(rows)))
	})
	if err != nil {
		return nil, err
	}
	return g, nil
}

// An adjacency is a k-nearest-neighbour graph on the positions of a tree.
type adjacency struct {
	k      int
	listed []int32 // the k that each position lists
	// added[starts[p]:starts[p+1]] list p, which does not list them.
	added  []int32
	starts []int
}

func (a *adjacency) grain() int { return 1 + 16384/a.k }

func (a *adjacency) addUnreturned(ctx context.Context, workers, n int) error {
	type block struct{ targets, ends []int32 }
	blocks, scratch := make([]block, n/a.grain()+1), make([][]int32, parallel.Workers(workers))
	err := parallel.For(ctx, len(scratch), n, a.grain(), func(worker, lo, hi int) {
		targets, ends := scratch[worker][:0], make([]int32, hi-lo)
		for i := range ends {
			targets = kernel.AppendUnreturned(targets, a.listed, a.k, int32(lo+i))
			ends[i] = int32(len(targets))
		}
		scratch[worker], blocks[lo/a.grain()] = targets, block{slices.Clone(targets), ends}
	})
	if err != nil {
		return err
	}
	next := make([]int, n+2)
	for _, b := range blocks {
		for _, target := range b.targets {
			next[target+2]++
		}
	}
	prefix.Sum(next)
	a.added, a.starts = make([]int32, next[n+1]), next[:n+1]
	position := int32(0)
	for _, b := range blocks {
		start := int32(0)
		for _, end := range b.ends {
			for _, target := range b.targets[start:end] {
				a.added[next[target+1]] = position
				next[target+1]++
			}
			start, position = end, position+1
		}
	}
	return ctx.Err()
}

// write fills the rows of g that are at the positions from lo to hi.
func (a *adjacency) write(g *Graph, tree *kdtree.Tree, lo, hi int) {
	const burst = 32 // rows whose cache misses overlap
	var (
		rows        = tree.Rows()
		keys, ranks [8 * kernel.Width]int32
		positions   []int32
		distances   []float64
	)
	for p := lo; p < hi; p++ {
		if (p-lo)%burst == 0 {
			g.touch(rows[p:min(hi, p+burst)])
		}
		positions = append(append(positions[:0], a.listed[p*a.k:][:a.k]...), a.added[a.starts[p]:a.starts[p+1]]...)
		index, lengths := g.Neighbors(int(rows[p])), g.Lengths(int(rows[p]))
		if len(positions) > len(keys) {
			for e, position := range positions {
				index[e] = rows[position]
			}
			slices.Sort(index)
			for e, row := range index {
				positions[e] = tree.Position(row)
			}
			tree.Measure(lengths, int32(p), positions)
			continue
		}
		for e, position := range positions {
			keys[e] = rows[position]
		}
		distances = tree.Measure(distances, int32(p), positions)
		kernel.Rank(ranks[:], keys[:len(positions)])
		for e, distance := range distances {
			index[ranks[e]], lengths[ranks[e]] = keys[e], distance
		}
	}
}

// touch brings blank rows, none of them empty, into cache.
func (g *Graph) touch(rows []int32) {
	for _, row := range rows {
		first, last := g.offsets[row], g.offsets[row+1]-1
		g.index[first], g.index[last] = 0, 0
		g.lengths[first], g.lengths[(first+last)/2], g.lengths[last] = 0, 0, 0
	}
}
