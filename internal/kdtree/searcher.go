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

// maxPodium is the most neighbours for which a podium beats a heap.
const maxPodium = 256

// A Searcher answers batches of queries, fastest when they lie close together.
// Each goroutine needs its own.
type Searcher struct {
	tree       *Tree
	points     *metric.Points // the Cartesian queries, or nil for the tree's own rows
	queries    [Batch][]float64
	blurs      [Batch]float64
	panel      kernel.Panel
	hits       []kernel.Hit
	podium     kernel.Podium
	wanted     int       // the size of the podium
	candidates []int32   // positions
	distances  []float64 // to the candidates
	spare      heap.Best
	sifted     int // rows, since the last Probe began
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

// load fills the panel, repeating the last query in spare lanes. It reports
// whether every query fits in the sketch.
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
		s.blurs[lane] = t.blur(query)
		if math.IsInf(s.blurs[lane], 1) {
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

// Nearest writes the k nearest rows to each query q of batch, in rising order,
// to rows[q*k:] and distances[q*k:]. There must be k rows to find.
func (s *Searcher) Nearest(batch []int32, k int, rows []int32, distances []float64) {
	listed := s.shortlist(batch, k)
	for _, q := range batch { // so that the cache misses overlap
		rows[int(q)*k], distances[int(q)*k], distances[int(q)*k+k-1] = 0, 0, 0
	}
	for lane, q := range batch {
		if listed {
			s.candidates = s.podium.Rows(s.candidates, s.hits, lane, s.panel.Limit[lane])
		}
		s.choose(lane, q, listed, heap.Best{Rows: rows[int(q)*k:][:k], Distances: distances[int(q)*k:][:k]})
	}
}

// Around is Nearest for the tree's own rows, in terms of positions. It writes the
// neighbours of position p to positions[p*k:] in no fixed order, and measures
// exactly only where the sketch leaves doubt.
func (s *Searcher) Around(batch []int32, k int, positions []int32) {
	t, listed := s.tree, s.shortlist(batch, k)
	if len(s.spare.Rows) != k {
		s.spare = heap.Best{Rows: make([]int32, k), Distances: make([]float64, k)}
	}
	for lane, q := range batch {
		own := t.positions[q]
		list := positions[int(own)*k:][:k]
		if listed {
			s.candidates = s.podium.Rows(s.candidates, s.hits, lane, s.panel.Limit[lane])
			// Among many copies of a point, the query may not be a candidate.
			if self := slices.Index(s.candidates, own); self >= 0 && len(s.candidates) == k+1 {
				s.candidates[self] = s.candidates[0]
				copy(list, s.candidates[1:])
				continue
			}
		}
		s.choose(lane, q, listed, s.spare)
		for i, row := range s.spare.Rows {
			list[i] = t.positions[row]
		}
	}
}

// Probe returns the work of finding k neighbours for one query of batch, as a
// number of rows sifted, and roughly how far they lie in Cartesian space.
func (s *Searcher) Probe(batch []int32, k int) (work int, reach float64) {
	const heapPenalty = 8 // how much more a row costs without the sketch
	s.sifted = 0
	if s.shortlist(batch, min(k, maxPodium-1)) {
		reach = math.Sqrt(float64(s.panel.Limit[0])) / s.tree.sketch.scale
	}
	if k >= maxPodium {
		return heapPenalty * max(s.sifted, k), reach
	}
	return s.sifted, reach
}

// shortlist gathers hits that include the k nearest rows to each query. It gives
// up if k is large, or if float32 cannot tell too many rows apart.
func (s *Searcher) shortlist(batch []int32, k int) bool {
	if s.points == nil {
		k++ // for the query itself
	}
	if !s.load(batch) || k > maxPodium {
		return false
	}
	if s.wanted != k {
		s.wanted, s.podium = k, kernel.NewPodium(k)
	}
	// The k-th least in the sketch bounds the true k-th distance, which in turn
	// bounds how far a true neighbour can seem. So errors count twice.
	grow := s.tree.sketch.grow * s.tree.sketch.grow
	s.podium.Reset()
	s.podium.Grow, s.hits = float32(grow), s.hits[:0]
	for lane, blur := range &s.blurs {
		s.podium.Pad[lane], s.panel.Limit[lane] = float32(2*grow*blur), float32(math.Inf(1))
	}
	return s.walk(0, 0, func(leaf *node) bool {
		for lo, hi := int(leaf.lo), int(leaf.end(k)); lo < hi; lo += maxLeafSize {
			held := len(s.hits)
			if s.sift(lo, hi); len(s.hits) > s.podium.Capacity() {
				return false
			}
			if len(s.hits) > held {
				s.hits = s.podium.Keep(s.hits, held, &s.panel.Limit)
			}
		}
		return true
	})
}

// choose measures exactly, and fills best in rising order for query q, which is
// in the given lane. It chooses among the candidates if they are listed. Those
// come nearly sorted, which suits sorting by insertion.
func (s *Searcher) choose(lane int, q int32, listed bool, best heap.Best) {
	t, skip := s.tree, int32(NoRow)
	if s.points == nil {
		skip = q
	}
	if !listed {
		t.Nearest(s.queries[lane], skip, best)
		return
	}
	s.distances = t.measure(s.distances, s.queries[lane], s.candidates)
	rows, distances, held := best.Rows, best.Distances[:len(best.Rows)], 0
	for i, position := range s.candidates {
		row, d := t.rows[position], s.distances[i]
		if row == skip {
			continue
		}
		if held < len(rows) {
			held++
		} else if !heap.Before(d, row, distances[held-1], rows[held-1]) {
			continue
		}
		at := held - 1
		for ; at > 0 && heap.Before(d, row, distances[at-1], rows[at-1]); at-- {
			rows[at], distances[at] = rows[at-1], distances[at-1]
		}
		rows[at], distances[at] = row, d
	}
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
	s.walk(0, 0, func(leaf *node) bool {
		for lo := int(leaf.lo); lo < int(leaf.hi); lo += maxLeafSize {
			s.hits = s.hits[:0]
			s.sift(lo, int(leaf.hi))
			for h := range s.hits {
				row, point := t.rows[s.hits[h].Row], t.at(s.hits[h].Row)
				near := s.hits[h].Near & (1<<len(batch) - 1)
				if higher {
					near &= lanesBelow(batch, row)
				}
				for ; near != 0; near &= near - 1 {
					lane := bits.TrailingZeros32(near)
					if d := t.distance(s.queries[lane], point); d <= r {
						visit(batch[lane], row, d)
					}
				}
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
