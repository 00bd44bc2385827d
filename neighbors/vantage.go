package neighbors

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/kdtree"
	"github.com/skeleton/skeleton/internal/prefix"
)

// triangleSlack is by what share of its sides a triangle may fail to close. It
// admits distances computed in float32.
const triangleSlack = 1e-6

// A vantageTree indexes a space that keeps the triangle inequality (Yianilos
// 1993). A subtree is a run of positions: its vantage row, then the nearer half
// of the rest, then the further half.
type vantageTree struct {
	gauge *gauge.Gauge
	rows  []int32
	// shells gives, at the first position of each subtree, the range of its
	// distances from its parent's vantage row.
	shells []shell
}

type shell struct{ inner, outer float64 }

func newVantageTree(ctx context.Context, g *gauge.Gauge) (*vantageTree, error) {
	t := &vantageTree{g, prefix.Rows(g.Len()), make([]shell, g.Len())}
	t.build(ctx, 0, g.Len(), make([]float64, g.Len()), rand.New(rand.NewPCG(0, 0)))
	return t, ctx.Err()
}

// middle returns where the further half of a subtree starts.
func middle(lo, hi int) int { return (lo + 1 + hi) / 2 }

func (t *vantageTree) build(ctx context.Context, lo, hi int, distances []float64, random *rand.Rand) {
	if hi-lo < 2 {
		return
	}
	chosen := lo + random.IntN(hi-lo)
	t.rows[lo], t.rows[chosen] = t.rows[chosen], t.rows[lo]
	for at := lo + 1; at < hi; at++ {
		if ctx.Err() != nil {
			return
		}
		distances[at] = t.gauge.Distance(t.rows[lo], t.rows[at])
	}
	mid := middle(lo, hi)
	kdtree.Partition(t.rows[lo+1:hi], distances[lo+1:hi], mid-lo-1)
	for _, half := range [2][2]int{{lo + 1, mid}, {mid, hi}} {
		if own := distances[half[0]:half[1]]; len(own) > 0 {
			t.shells[half[0]] = shell{slices.Min(own), slices.Max(own)}
			t.build(ctx, half[0], half[1], distances, random)
		}
	}
}

// walk visits every other row of a subtree that is within *r of query, and more.
// A visit may lower *r.
func (t *vantageTree) walk(ctx context.Context, lo, hi int, query int32, r *float64, visit func(row int32, distance float64)) {
	if ctx.Err() != nil {
		return
	}
	d := 0.0
	if row := t.rows[lo]; row != query {
		d = t.gauge.Distance(query, row)
		visit(row, d)
	}
	mid := middle(lo, hi)
	halves := [2][2]int{{lo + 1, mid}, {mid, hi}}
	if mid < hi && d >= t.shells[mid].inner {
		halves[0], halves[1] = halves[1], halves[0]
	}
	for _, half := range halves {
		if half[0] == half[1] {
			continue
		}
		if s := t.shells[half[0]]; max(s.inner-d, d-s.outer) <= *r+triangleSlack*(d+*r) {
			t.walk(ctx, half[0], half[1], query, r, visit)
		}
	}
}

func (c *config) searchVantage(ctx context.Context, g *gauge.Gauge, lists *Lists) error {
	t, err := newVantageTree(ctx, g)
	if err != nil {
		return err
	}
	return c.forChunks(ctx, t.rows, 4, 1, func() func([]int32) {
		return func(rows []int32) {
			for _, row := range rows {
				best := lists.best(row)
				best.Reset()
				t.walk(ctx, 0, len(t.rows), row, &best.Distances[0], best.Offer)
				best.Sort()
			}
		}
	})
}
