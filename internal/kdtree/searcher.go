package kdtree

import (
	"math"
	"math/bits"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/metric"
)

// Batch is the most queries that a [Searcher] takes at once.
const Batch = kernel.Width

// A Searcher answers batches of queries, fastest when they lie close together.
// Each goroutine needs its own.
type Searcher struct {
	tree    *Tree
	points  *metric.Points // the Cartesian queries, or nil for the tree's own rows
	queries [Batch][]float64
	blurs   [Batch]float64
	panel   kernel.Panel
	hits    []kernel.Hit
	sifted  int // rows, since the last Probe began

	podium     kernel.Podium
	wanted     int              // the size of the podium
	candidates []int32          // positions
	distances  []float64        // to the candidates
	lists      [Batch]heap.Best // where each query's result goes
	spare      heap.Best        // storage for lists

	copied []float64 // the query that filled a whole batch most recently
	shared heap.Best // its result, with no row skipped
}

// NewSearcher returns a searcher whose queries are rows of queries, which has
// the metric and the dimension of the tree's points. If queries is nil they are
// the tree's own rows, and none is its own nearest neighbour.
func (t *Tree) NewSearcher(queries *metric.Points) *Searcher {
	s := &Searcher{tree: t, panel: kernel.Panel{Axes: make([]kernel.Lanes, t.dim), Manhattan: t.metric == metric.Manhattan}}
	if queries != nil {
		s.points = queries.Cartesian()
	}
	return s
}

// load takes in a batch, repeating the last query in spare lanes. It reports
// whether the sketch can place every query, and fills the panel if so.
func (s *Searcher) load(batch []int32) bool {
	t, sketch, axes := s.tree, &s.tree.sketch, s.panel.Axes
	for lane := range Batch {
		if q := batch[min(lane, len(batch)-1)]; s.points == nil {
			s.queries[lane] = t.at(t.positions[q])
		} else {
			s.queries[lane] = s.points.Row(int(q))
		}
	}
	for lane, query := range &s.queries {
		if s.blurs[lane] = t.blur(query); math.IsInf(s.blurs[lane], 1) {
			return false
		}
		for a, x := range query {
			axes[a][lane] = sketch.place(x, a)
		}
	}
	return true
}

// walk visits the leaves under a node that some query reaches, until a visit
// returns false. The query in the given lane decides which come first.
func (s *Searcher) walk(id, lane int, visit func(leaf *node) bool) bool {
	t := s.tree
	if s.panel.Limit[lane] <= math.MaxFloat32 {
		if lane = s.panel.FirstToReach(t.sketch.boxes[2*t.dim*id:]); lane < 0 {
			return true
		}
	}
	n := &t.nodes[id]
	if n.isLeaf() {
		return visit(n)
	}
	near, far := n.children(id, s.queries[lane])
	return s.walk(near, lane, visit) && s.walk(far, lane, visit)
}

// sift adds the hits among the positions from lo to hi, or a few more. It takes
// no more than maxLeafSize of them.
func (s *Searcher) sift(lo, hi int) {
	count := min(maxLeafSize, wholeSteps(hi-lo))
	s.hits = s.panel.Sift(s.hits, s.tree.sketch.rows[lo*s.tree.dim:], count, lo)
	s.sifted += count
}

// eachHit sifts the leaves that the queries reach, as far as a search for k rows
// needs, and visits the hits until a visit returns false.
func (s *Searcher) eachHit(k int, visit func(hit *kernel.Hit) bool) bool {
	return s.walk(0, 0, func(leaf *node) bool {
		for lo, hi := int(leaf.lo), int(leaf.end(k)); lo < hi; lo += maxLeafSize {
			s.hits = s.hits[:0]
			s.sift(lo, hi)
			for h := range s.hits {
				if !visit(&s.hits[h]) {
					return false
				}
			}
		}
		return true
	})
}

// Within visits each pair of a query of batch and a row at most r from it. With
// higher set, it skips rows that are not numbered higher than the query.
func (s *Searcher) Within(batch []int32, r float64, higher bool, visit func(query, row int32, distance float64)) {
	t := s.tree
	usable := s.load(batch)
	for lane, blur := range &s.blurs {
		s.panel.Limit[lane] = t.limit(r, blur)
	}
	// Where rounding swamps r, the sketch may pass any number of rows in vain.
	if blur := slices.Max(s.blurs[:]); !usable || blur > t.chord(r)*t.sketch.scale {
		for lane, q := range batch {
			t.Within(s.queries[lane], r, func(row int32, distance float64) {
				if !higher || row > q {
					visit(q, row, distance)
				}
			})
		}
		return
	}
	s.eachHit(len(t.rows), func(hit *kernel.Hit) bool {
		row, point, near := t.rows[hit.Row], t.at(hit.Row), hit.Near&(1<<len(batch)-1)
		if higher {
			near &= lanesBelow(batch, row)
		}
		for ; near != 0; near &= near - 1 {
			lane := bits.TrailingZeros32(near)
			if d := t.distance(s.queries[lane], point); d <= r {
				visit(batch[lane], row, d)
			}
		}
		return true
	})
}

// lanesBelow returns a bit for each query that is numbered lower than row.
func lanesBelow(batch []int32, row int32) (lanes uint32) {
	for lane, query := range batch {
		lanes |= uint32(query-row) >> 31 << (lane % Batch)
	}
	return lanes
}
