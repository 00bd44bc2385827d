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
	points     *metric.Points // the Cartesian queries
	queries    [Batch][]float64
	blurs      [Batch]float64
	panel      kernel.Panel
	noLimits   [maxLeafSize]float32
	hits       []kernel.Hit
	podium     kernel.Podium
	wanted     int // the size of the podium
	candidates []int32
	sifted     int // rows, since the last Probe began
}

// NewSearcher returns a searcher whose queries are rows of queries, which has
// the metric and the dimension of the tree's points.
func (t *Tree) NewSearcher(queries *metric.Points) *Searcher {
	return &Searcher{tree: t, points: queries.Cartesian(), panel: t.newPanel()}
}

func (t *Tree) newPanel() kernel.Panel {
	return kernel.Panel{Axes: make([]kernel.Lanes, t.dim), Manhattan: t.metric == metric.Manhattan}
}

// load fills the panel, repeating the last query in spare lanes. It reports
// whether every query fits in the sketch.
func (s *Searcher) load(batch []int32) bool {
	sketch, axes := &s.tree.sketch, s.panel.Axes
	for lane := range Batch {
		query := s.points.Row(int(batch[min(lane, len(batch)-1)]))
		s.queries[lane], s.blurs[lane] = query, s.tree.blur(query)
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
	s.hits = s.panel.Sift(s.hits, s.tree.sketch.rows[lo*s.tree.dim:], s.noLimits[:count], lo)
	s.sifted += count
}

// Nearest writes the k nearest rows to each query q of batch, in rising order,
// to rows[q*k:] and distances[q*k:]. With others set, the queries are the tree's
// own points, and none finds itself. There must be k rows to find.
func (s *Searcher) Nearest(batch []int32, k int, others bool, rows []int32, distances []float64) {
	listed := s.shortlist(batch, k, others)
	for lane, q := range batch {
		lo, hi, skip := int(q)*k, (int(q)+1)*k, int32(NoRow)
		if others {
			skip = q
		}
		if best := (heap.Best{Rows: rows[lo:hi], Distances: distances[lo:hi]}); listed {
			s.choose(lane, skip, best.Rows, best.Distances)
		} else {
			s.tree.Nearest(s.points.Row(int(q)), skip, best)
		}
	}
}

// Probe returns the work of finding k neighbours for one query of batch, as a
// number of rows sifted.
func (s *Searcher) Probe(batch []int32, k int) int {
	const heapPenalty = 8 // how much more a row costs without the sketch
	s.sifted = 0
	if !s.shortlist(batch, min(k, maxPodium), false) || k >= maxPodium {
		return heapPenalty * max(s.sifted, k)
	}
	return s.sifted
}

// shortlist gathers hits that include the k nearest rows to each query. It gives
// up if k is large, or if float32 cannot tell too many rows apart.
func (s *Searcher) shortlist(batch []int32, k int, others bool) bool {
	if others {
		k++
	}
	if k > maxPodium || !s.load(batch) {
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
		for lo, hi := int(leaf.lo), leaf.end(k); lo < hi; lo += maxLeafSize {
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

// choose measures one query's shortlist exactly and keeps the nearest. They come
// nearly sorted, which suits sorting by insertion.
func (s *Searcher) choose(lane int, skip int32, rows []int32, distances []float64) {
	s.candidates = s.podium.AppendRows(s.candidates[:0], s.hits, lane, s.panel.Limit[lane])
	t, query, held := s.tree, s.queries[lane], 0
	distances = distances[:len(rows)]
	for _, position := range s.candidates {
		row := t.rows[position]
		if row == skip {
			continue
		}
		d := t.distance(query, row)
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
		for _, q := range batch {
			t.Within(s.points.Row(int(q)), r, func(row int32, distance float64) {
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
				row := t.rows[s.hits[h].Row]
				near := s.hits[h].Near & (1<<len(batch) - 1)
				if higher {
					near &= lanesBelow(batch, row)
				}
				for ; near != 0; near &= near - 1 {
					lane := bits.TrailingZeros32(near)
					if d := t.distance(s.queries[lane], row); d <= r {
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
