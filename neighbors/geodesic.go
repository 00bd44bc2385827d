package neighbors

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/metric"
)

// Geodesic returns the length of the shortest path from each row of g to the
// nearest of the sources, or +Inf where there is no path.
func Geodesic(ctx context.Context, g *Graph, sources ...int32) ([]float64, error) {
	if err := checkRows(g.Len()); err != nil {
		return nil, err
	}
	f := &front{graph: g, distances: make([]float64, g.Len()), width: bucketWidth(g)}
	for i := range f.distances {
		f.distances[i] = math.Inf(1)
	}
	for _, source := range sources {
		if source < 0 || int(source) >= g.Len() {
			return nil, fmt.Errorf("%w: source %d is not a row from 0 to %d", metric.ErrRange, source, g.Len()-1)
		}
		if f.distances[source] != 0 {
			f.distances[source] = 0
			f.strays.Push(0, source)
		}
	}
	for f.waiting+f.strays.Len() > 0 && ctx.Err() == nil {
		f.advance(ctx)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return f.distances, nil
}

// ringSize is how many buckets a front looks ahead.
const ringSize = 64

// A front is Dijkstra's algorithm with most of its heap replaced by a ring of
// buckets, each for a narrow range of distances. A bucket is scanned in any
// order. A row that this brings into the same bucket, or beyond the ring, goes
// to a heap instead. So no row is scanned more than twice, whatever the lengths.
type front struct {
	graph     *Graph
	distances []float64

	ring    [ringSize][]arrival
	current int     // the bucket being scanned
	start   float64 // where its range begins
	width   float64
	waiting int // arrivals in the ring
	strays  heap.Min

	improved []arrival
	fetched  int32 // keeps loads that only warm the cache from being optimised away
}

type arrival struct {
	distance float64
	row      int32
}

// bucketWidth returns a fraction of the typical length, so that few edges are shorter.
func bucketWidth(g *Graph) float64 {
	const samples, fraction = 15, 0.25
	lengths := make([]float64, 0, samples)
	for i := 0; i < samples && len(g.lengths) > 0; i++ {
		if length := g.lengths[i*len(g.lengths)/samples]; length > 1e-300 {
			lengths = append(lengths, length)
		}
	}
	if len(lengths) == 0 {
		return 1
	}
	slices.Sort(lengths)
	return fraction * lengths[len(lengths)/2]
}

// advance settles every row in the range of the current bucket.
func (f *front) advance(ctx context.Context) {
	const burst = 32 // rows whose cache misses overlap
	if f.waiting == 0 {
		f.start, _ = f.strays.Peek()
	}
	bucket := f.ring[f.current]
	for lo := 0; lo < len(bucket) && ctx.Err() == nil; lo += burst {
		f.scan(bucket[lo:min(len(bucket), lo+burst)])
	}
	f.ring[f.current], f.waiting = bucket[:0], f.waiting-len(bucket)
	end := f.start + f.width
	for f.strays.Len() > 0 && ctx.Err() == nil {
		if distance, _ := f.strays.Peek(); distance > end {
			break
		}
		distance, row := f.strays.Pop()
		f.scan([]arrival{{distance, row}})
	}
	f.current, f.start = (f.current+1)%ringSize, end
}

// scan extends the paths of those arrivals that no other has beaten.
func (f *front) scan(arrivals []arrival) {
	g, distances, live := f.graph, f.distances, 0
	for _, a := range arrivals {
		arrivals[live] = a
		live += oneIf(a.distance == distances[a.row])
	}
	edges := 0
	for _, a := range arrivals[:live] {
		if lo, hi := g.offsets[a.row], g.offsets[a.row+1]; lo < hi {
			f.fetched += g.index[lo] + g.index[hi-1] + int32(g.lengths[lo]+g.lengths[(lo+hi)/2]+g.lengths[hi-1])
			edges += hi - lo
		}
	}
	f.improved = slices.Grow(f.improved[:0], edges)
	improved, found := f.improved[:edges], 0
	for _, a := range arrivals[:live] {
		rows := g.Neighbors(int(a.row))
		lengths := g.Lengths(int(a.row))[:len(rows)]
		for e, j := range rows {
			// No branch, since whether a path improves is hard to predict. The
			// bits of distances that are not negative are in the same order.
			through := a.distance + lengths[e]
			offered, held := math.Float64bits(through), math.Float64bits(distances[j])
			improved[found] = arrival{through, j}
			found += oneIf(offered < held)
			distances[j] = math.Float64frombits(min(offered, held))
		}
	}
	scale := 1 / f.width
	for _, a := range improved[:found] {
		if ahead := (a.distance - f.start) * scale; ahead >= 1 && ahead < ringSize {
			bucket := &f.ring[uint(f.current+int(ahead))%ringSize]
			*bucket = append(*bucket, a)
			f.waiting++
		} else {
			f.strays.Push(a.distance, a.row)
		}
	}
}
