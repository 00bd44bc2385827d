package neighbors

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/kdtree"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
)

// An Index finds the rows of a set of points that are near other points. Answers
// are exact, nearest first, with equal distances in order of row. It is safe for
// concurrent use.
//
// For more than a few queries, [Index.NearestAll] and [Index.WithinAll] are
// several times faster than one call for each.
type Index struct {
	points *metric.Points
	tree   *kdtree.Tree
	opts   []Option
}

// A Neighbor is a row of an [Index] and its distance from a query.
type Neighbor struct {
	Row      int
	Distance float64
}

// NewIndex indexes p. The options also hold for the index's bulk queries.
func NewIndex(ctx context.Context, p *metric.Points, opts ...Option) (*Index, error) {
	if err := metric.Check(p); err != nil {
		return nil, err
	}
	tree, err := kdtree.New(ctx, p, newConfig(opts).workers)
	if err != nil {
		return nil, err
	}
	return &Index{p, tree, slices.Clone(opts)}, nil
}

// Len returns the number of rows.
func (x *Index) Len() int {
	if x == nil {
		return 0
	}
	return x.points.Len()
}

// Nearest returns the row nearest to query.
func (x *Index) Nearest(query []float64) (Neighbor, error) {
	query, err := x.place(query)
	if err != nil {
		return Neighbor{}, err
	}
	var row [1]int32
	var distance [1]float64
	x.tree.Nearest(query, kdtree.NoRow, heap.Best{Rows: row[:], Distances: distance[:]})
	return Neighbor{int(row[0]), distance[0]}, nil
}

// KNearest returns the k rows nearest to query, or all rows if there are fewer.
func (x *Index) KNearest(query []float64, k int) ([]Neighbor, error) {
	query, err := x.place(query)
	if err = cmp.Or(err, checkK(k)); err != nil {
		return nil, err
	}
	found := make([]Neighbor, min(k, x.Len()))
	best := heap.Best{Rows: make([]int32, len(found)), Distances: make([]float64, len(found))}
	x.tree.Nearest(query, kdtree.NoRow, best)
	for i, row := range best.Rows {
		found[i] = Neighbor{int(row), best.Distances[i]}
	}
	return found, nil
}

// Within returns the rows at most r from query.
func (x *Index) Within(query []float64, r float64) ([]Neighbor, error) {
	query, err := x.place(query)
	if err = cmp.Or(err, checkRadius(r)); err != nil {
		return nil, err
	}
	var found []Neighbor
	x.tree.Within(query, r, func(row int32, distance float64) { found = append(found, Neighbor{int(row), distance}) })
	sortNeighbors(found)
	return found, nil
}

// NearestAll is [Index.KNearest] for every row of queries. They are measured by
// the index's metric, whatever their own.
func (x *Index) NearestAll(ctx context.Context, queries *metric.Points, k int) (*Lists, error) {
	queries, err := x.adopt(queries)
	if err = cmp.Or(err, checkK(k)); err != nil {
		return nil, err
	}
	c, k := newConfig(x.opts), min(k, x.Len())
	if err := c.checkSize(float64(queries.Len())*float64(k), "lower k"); err != nil {
		return nil, err
	}
	order, err := x.group(ctx, c.workers, queries)
	if err != nil {
		return nil, err
	}
	lists := newLists(queries.Len(), k)
	if err := c.searchTree(ctx, x.tree, queries, order, 1, lists); err != nil {
		return nil, err
	}
	c.progress.finish()
	return lists, nil
}

// WithinAll is [Index.Within] for every row of queries. They are measured by the
// index's metric, whatever their own.
func (x *Index) WithinAll(ctx context.Context, queries *metric.Points, r float64) ([][]Neighbor, error) {
	const neighborBytes = 16
	queries, err := x.adopt(queries)
	if err = cmp.Or(err, checkRadius(r)); err != nil {
		return nil, err
	}
	c := newConfig(x.opts)
	order, err := x.group(ctx, c.workers, queries)
	if err != nil {
		return nil, err
	}
	batches, err := c.collect(ctx, order, neighborBytes, func() finder { return treeFinder(x.tree, queries, r) })
	if err != nil {
		return nil, err
	}
	found, counts := make([][]Neighbor, queries.Len()), make([]int32, queries.Len())
	err = parallel.For(ctx, c.workers, len(batches), 1, func(_, b, _ int) {
		storage := make([]Neighbor, len(batches[b]))
		for _, e := range batches[b] {
			counts[e.from]++
		}
		for _, e := range batches[b] {
			list, count := &found[e.from], int(counts[e.from])
			if *list == nil {
				*list, storage = storage[:0:count], storage[count:]
			}
			if *list = append(*list, Neighbor{int(e.to), e.length}); len(*list) == count {
				sortNeighbors(*list)
			}
		}
		batches[b] = nil
	})
	if err != nil {
		return nil, err
	}
	c.progress.finish()
	return found, nil
}

func sortNeighbors(found []Neighbor) {
	slices.SortFunc(found, func(a, b Neighbor) int {
		if a.Distance != b.Distance {
			return cmp.Compare(a.Distance, b.Distance)
		}
		return a.Row - b.Row
	})
}

// adopt checks queries against the index, and gives them its metric.
func (x *Index) adopt(queries *metric.Points) (*metric.Points, error) {
	if err := cmp.Or(checkRows(x.Len()), metric.Check(queries)); err != nil {
		return nil, err
	}
	if queries.Dim() != x.points.Dim() {
		return nil, fmt.Errorf("%w: a query has %d coordinates and the index has %d; give both the same columns", metric.ErrShape, queries.Dim(), x.points.Dim())
	}
	if queries.Metric() == x.points.Metric() {
		return queries, nil
	}
	return queries.WithMetric(x.points.Metric())
}

// place checks one query, and returns its Cartesian coordinates.
func (x *Index) place(query []float64) ([]float64, error) {
	const surelyValid = 1e30
	if x.Len() > 0 && len(query) == x.points.Dim() && !x.points.Metric().Spherical() &&
		!slices.ContainsFunc(query, func(v float64) bool { return !(math.Abs(v) <= surelyValid) }) {
		return query, nil
	}
	p, err := metric.NewFlat(slices.Clone(query), len(query))
	if err == nil {
		p, err = x.adopt(p)
	}
	if err != nil {
		return nil, fmt.Errorf("query: %w", err)
	}
	return p.Cartesian().Row(0), nil
}

// group orders queries by the leaf that each falls in.
func (x *Index) group(ctx context.Context, workers int, queries *metric.Points) ([]int32, error) {
	homes, cartesian := make([]int32, queries.Len()), queries.Cartesian()
	err := parallel.For(ctx, workers, len(homes), 4096, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			homes[i] = int32(x.tree.Home(cartesian.Row(i)) / kdtree.Batch)
		}
	})
	if err != nil {
		return nil, err
	}
	next := make([]int, x.Len()/kdtree.Batch+2)
	for _, home := range homes {
		next[home+1]++
	}
	prefix.Sum(next)
	order := make([]int32, len(homes))
	for i, home := range homes {
		order[next[home]] = int32(i)
		next[home]++
	}
	return order, nil
}
