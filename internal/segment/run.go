package segment

import (
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/kernel"
)

// runLength is the most segments in a run.
const runLength = 8

// A run is a polyline, from vertex first to last.
type run struct {
	first, last  int32
	squaredChord float64 // between its ends
	sag          float64 // the furthest that it strays from its chord
}

// A link is the segment that leaves a vertex of a run.
type link struct {
	squaredLength float64
	segment       int32
}

func (x *Index) vertex(v int32) []float64 { return x.coords[int(v)*x.dim:][:x.dim] }

func (x *Index) cutRuns(vertices []float64, segments [][2]int32) {
	leaving := slices.Repeat([]int32{-1}, len(vertices)/x.dim) // one segment from each vertex
	entered := make([]bool, len(leaving))
	for s, ends := range segments {
		leaving[ends[0]], entered[ends[1]] = int32(s), true
	}
	room := len(segments) + len(segments)/4
	x.coords, x.links = make([]float64, 0, room*x.dim), make([]link, 0, room)
	add := func(vertex, segment int32) {
		x.coords, x.links = append(x.coords, vertices[int(vertex)*x.dim:][:x.dim]...), append(x.links, link{segment: segment})
	}
	used := make([]bool, len(segments))
	follow := func(s int32) {
		for s >= 0 && !used[s] {
			first, end := int32(len(x.links)), int32(0)
			for n := 0; n < runLength && s >= 0 && !used[s]; n++ {
				add(segments[s][0], s)
				used[s], end = true, segments[s][1]
				s = leaving[end]
			}
			add(end, -1)
			x.runs = append(x.runs, x.measureRun(first, int32(len(x.links)-1)))
		}
	}
	// Starting where curves do leaves fewer short runs.
	for s, ends := range segments {
		if !entered[ends[0]] {
			follow(int32(s))
		}
	}
	for s := range segments {
		follow(int32(s))
	}
}

func (x *Index) measureRun(first, last int32) run {
	r := run{first: first, last: last, squaredChord: kernel.SquaredDistance(x.vertex(first), x.vertex(last))}
	for v := first; v < last; v++ {
		p := x.vertex(v)
		x.links[v].squaredLength = kernel.SquaredDistance(p, x.vertex(v+1))
		if x.dim <= 3 {
			continue // a flat run has no use for its sag
		}
		_, squared := x.foot(p, first, last, x.toVertex(p, first), x.toVertex(p, last), r.squaredChord)
		r.sag = max(r.sag, squared)
	}
	r.sag = math.Sqrt(r.sag)
	return r
}

// A flatRun is a run in up to three dimensions. Its last segment fills any spare lanes.
type flatRun struct {
	kernel.Segments
	numbers [runLength]int32
}

func (x *Index) flatten() {
	x.flat = make([]flatRun, len(x.runs))
	for i, r := range x.runs {
		flat := &x.flat[i]
		for lane := range int32(runLength) {
			v := min(r.first+lane, r.last-1)
			end := x.vertex(v + 1)
			for k, start := range x.vertex(v) {
				flat.Start[k][lane], flat.Step[k][lane] = start, end[k]-start
			}
			if scale := 1 / x.links[v].squaredLength; !math.IsInf(scale, 1) {
				flat.Scale[lane] = scale
			}
			flat.numbers[lane] = x.links[v].segment
		}
	}
}

func (x *Index) toVertex(q []float64, v int32) (squared float64) {
	return kernel.SquaredDistance(q, x.coords[int(v)*x.dim:])
}

// scan improves s by the segments of r, unless its chord rules them all out.
func (x *Index) scan(s *search, r *run) {
	toFirst, toLast, reach := x.toVertex(s.q, r.first), x.toVertex(s.q, r.last), s.distance+r.sag
	if _, squared := x.foot(s.q, r.first, r.last, toFirst, toLast, r.squaredChord); squared > reach*reach {
		return
	}
	x.measure(s, r, toFirst, toLast)
	for i, link := range x.links[r.first:r.last] {
		if s.feet.Squared[i] < s.squared {
			s.segment, s.t, s.squared = link.segment, s.feet.T[i], s.feet.Squared[i]
		}
	}
	s.distance = math.Sqrt(s.squared)
}

// measure sets the feet of s on r, at the cost of one distance for each vertex.
func (x *Index) measure(s *search, r *run, toFirst, toLast float64) {
	var away [runLength + 1]float64
	n := r.last - r.first
	away[0], away[n] = toFirst, toLast
	for i := int32(1); i < n; i++ {
		away[i] = x.toVertex(s.q, r.first+i)
	}
	for i := range n {
		v := r.first + i
		s.feet.T[i], s.feet.Squared[i] = x.foot(s.q, v, v+1, away[i], away[i+1], x.links[v].squaredLength)
	}
}

// foot returns the fraction of the way from vertex a to b of the point nearest
// to q, and its squared distance, given the squared sides of their triangle.
func (x *Index) foot(q []float64, a, b int32, toA, toB, length float64) (t, squared float64) {
	along := (toA - toB + length) / 2
	if along <= 0 {
		return 0, toA
	}
	if along >= length {
		return 1, toB
	}
	// The sides of a very flat or very tall triangle lose too many digits.
	const worstRatio = 1e4
	t = along / length
	if squared = toA - t*along; worstRatio*squared > length && toA < worstRatio*length {
		return t, squared
	}
	return directFoot(q, x.vertex(a), x.vertex(b), length)
}

func directFoot(q, a, b []float64, length float64) (t, squared float64) {
	for k, c := range q {
		t += (c - a[k]) * (b[k] - a[k])
	}
	t = min(max(t/length, 0), 1)
	for k, c := range q {
		gap := c - a[k] - t*(b[k]-a[k])
		squared += gap * gap
	}
	return t, squared
}
