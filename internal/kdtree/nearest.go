package kdtree

import (
	"math"
	"math/bits"
	"slices"

	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/kernel"
)

// maxPodium is the most neighbours for which a podium beats heaps.
const maxPodium = 256

// Nearest writes the k nearest rows to each query q of batch, in rising order,
// to rows[q*k:] and distances[q*k:]. There must be k rows to find.
func (s *Searcher) Nearest(batch []int32, k int, rows []int32, distances []float64) {
	for lane, q := range batch {
		list := heap.Best{Rows: rows[int(q)*k:][:k], Distances: distances[int(q)*k:][:k]}
		list.Rows[0], list.Distances[0], list.Distances[k-1] = 0, 0, 0 // so that the cache misses overlap
		s.lists[lane] = list
	}
	if s.search(batch, k) {
		for lane, q := range batch {
			s.candidates = s.podium.Rows(s.candidates, s.hits, lane, s.panel.Limit[lane])
			s.choose(lane, q)
		}
	}
}

// Around is Nearest for the tree's own rows, in terms of positions. It writes the
// neighbours of position p to positions[p*k:] in no fixed order, and measures
// exactly only where the sketch leaves doubt.
func (s *Searcher) Around(batch []int32, k int, positions []int32) {
	s.useSpareLists(k)
	t, shortlisted := s.tree, s.search(batch, k)
	for lane, q := range batch {
		own := t.positions[q]
		list := positions[int(own)*k:][:k]
		if shortlisted {
			s.candidates = s.podium.Rows(s.candidates, s.hits, lane, s.panel.Limit[lane])
			// Among many copies of a point, the query may not be a candidate.
			if self := slices.Index(s.candidates, own); self >= 0 && len(s.candidates) == k+1 {
				s.candidates[self] = s.candidates[0]
				copy(list, s.candidates[1:])
				continue
			}
			s.choose(lane, q)
		}
		for i, row := range s.lists[lane].Rows {
			list[i] = t.positions[row]
		}
	}
}

// Probe returns the work of finding k neighbours for each query of batch, as a
// number of rows sifted, and the distance to the first query's k-th neighbour.
func (s *Searcher) Probe(batch []int32, k int) (work int, reach float64) {
	s.useSpareLists(k)
	if s.sifted = 0; s.search(batch, k) {
		s.candidates = s.podium.Rows(s.candidates, s.hits, 0, s.panel.Limit[0])
		s.choose(0, batch[0])
	}
	return s.sifted, s.lists[0].Distances[k-1]
}

// exactWork is how many rows a whole batch sifts while one query measures one exactly.
const exactWork = 2

func (s *Searcher) useSpareLists(k int) {
	if len(s.spare.Rows) != Batch*k {
		s.spare = heap.Best{Rows: make([]int32, Batch*k), Distances: make([]float64, Batch*k)}
	}
	for lane := range s.lists {
		s.lists[lane] = heap.Best{Rows: s.spare.Rows[lane*k:][:k], Distances: s.spare.Distances[lane*k:][:k]}
	}
}

// skipped returns the row that query q must not find.
func (s *Searcher) skipped(q int32) int32 {
	if s.points == nil {
		return q
	}
	return NoRow
}

// search either leaves shortlists on the podium and returns true, which is the
// quickest way, or else fills the lists.
func (s *Searcher) search(batch []int32, k int) (shortlisted bool) {
	t, sharp := s.tree, s.load(batch)
	if s.points == nil {
		k++ // for the query itself
	}
	first := s.queries[0]
	if len(batch) > 1 && !slices.ContainsFunc(s.queries[1:], func(q []float64) bool { return !slices.Equal(q, first) }) {
		s.searchCopies(batch, k)
		return false
	}
	if spread := t.chord(t.distance(first, s.queries[Batch-1])) * t.sketch.scale; spread > 0 && spread < s.blurs[0] {
		sharp = false // a tight cluster, far from the centre
	}
	if sharp && k <= maxPodium && s.shortlist(k) {
		return true
	}
	if !sharp || !s.searchHeaps(batch, k) {
		for lane, q := range batch {
			s.sifted += exactWork * t.Nearest(s.queries[lane], s.skipped(q), s.lists[lane])
		}
	}
	return false
}

// searchCopies searches once for a batch, or a run of batches, of equal queries.
func (s *Searcher) searchCopies(batch []int32, k int) {
	if len(s.shared.Rows) != k || !slices.Equal(s.copied, s.queries[0]) {
		s.copied, s.shared = s.queries[0], heap.Best{Rows: make([]int32, k), Distances: make([]float64, k)}
		s.tree.Nearest(s.copied, NoRow, s.shared)
	}
	for lane, q := range batch {
		list, gap := s.lists[lane], slices.Index(s.shared.Rows, s.skipped(q))
		copy(list.Rows, s.shared.Rows)
		copy(list.Distances, s.shared.Distances)
		if gap >= 0 {
			copy(list.Rows[gap:], s.shared.Rows[gap+1:])
			copy(list.Distances[gap:], s.shared.Distances[gap+1:])
		}
	}
}

// shortlist gathers hits that include the k nearest rows to each query. It gives
// up if too many rows seem equally near.
func (s *Searcher) shortlist(k int) bool {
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

// choose measures the candidates exactly, and fills the list of query q, which is
// in the given lane. They come nearly sorted, which suits sorting by insertion.
func (s *Searcher) choose(lane int, q int32) {
	t, skip, rows := s.tree, s.skipped(q), s.lists[lane].Rows
	s.distances = t.measure(s.distances, s.queries[lane], s.candidates)
	distances, held := s.lists[lane].Distances[:len(rows)], 0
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

// searchHeaps fills the lists by measuring every hit exactly, which suits a large
// k and many ties. It gives up if the sketch is too blurred to rule rows out.
func (s *Searcher) searchHeaps(batch []int32, k int) bool {
	t, lists, patience := s.tree, s.lists[:len(batch)], Batch*maxLeafSize*(k+16)
	for lane := range s.panel.Limit {
		s.panel.Limit[lane] = -1
	}
	for lane, list := range lists {
		list.Reset()
		s.panel.Limit[lane] = math.MaxFloat32
	}
	finished := s.eachHit(k, func(hit *kernel.Hit) bool {
		row, point := t.rows[hit.Row], t.at(hit.Row)
		for near := hit.Near; near != 0; near &= near - 1 {
			lane := bits.TrailingZeros32(near)
			list, d := lists[lane], t.distance(s.queries[lane], point)
			s.sifted += exactWork
			if d > list.Distances[0]*t.sketch.grow {
				patience--
			} else if list.Admits(row, d) && row != s.skipped(batch[lane]) {
				list.Offer(row, d)
				s.panel.Limit[lane] = t.limit(list.Distances[0], s.blurs[lane])
			}
		}
		return patience > 0
	})
	for _, list := range lists {
		list.Sort()
	}
	return finished
}
