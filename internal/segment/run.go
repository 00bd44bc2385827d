package segment

import (
	"math"
	"math/bits"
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
		_, squared := x.foot(p, first, last, kernel.SquaredDistance(p, x.vertex(first)), kernel.SquaredDistance(p, x.vertex(last)), r.squaredChord)
		r.sag = max(r.sag, squared)
	}
	r.sag = math.Sqrt(r.sag)
	return r
}

// scan improves best by the segments of r.
func (x *Index) scan(q []float64, r *run, best *hit) {
	var buffer [runLength + 1]float64
	links := x.links[r.first:r.last]
	away := buffer[:len(links)+1] // squared, from q to each vertex
	coords := x.coords[int(r.first)*x.dim:]
	switch len(q) {
	case 2:
		for i := range away {
			v := coords[2*i : 2*i+2]
			dx, dy := q[0]-v[0], q[1]-v[1]
			away[i] = dx*dx + dy*dy
		}
	case 3:
		for i := range away {
			v := coords[3*i : 3*i+3]
			dx, dy, dz := q[0]-v[0], q[1]-v[1], q[2]-v[2]
			away[i] = dx*dx + dy*dy + dz*dz
		}
	default:
		// Distances are dear here, so the two ends get a chance to rule out the rest.
		toFirst, toLast := kernel.SquaredDistance(q, coords), kernel.SquaredDistance(q, x.vertex(r.last))
		if _, squared := x.foot(q, r.first, r.last, toFirst, toLast, r.squaredChord); squared > (best.distance+r.sag)*(best.distance+r.sag) {
			return
		}
		away[0], away[len(links)] = toFirst, toLast
		for i := 1; i < len(links); i++ {
			away[i] = kernel.SquaredDistance(q, coords[i*len(q):])
		}
	}

	// The nearest place is the nearest vertex, or inside a segment that q is abreast of.
	nearest, least, abreast := 0, math.Float64bits(away[0]), uint(0)
	for i := range links {
		if order := math.Float64bits(away[i+1]); order < least {
			nearest, least = i+1, order
		}
		abreast |= uint(math.Float64bits(math.Abs(away[i]-away[i+1])-links[i].squaredLength)>>63) << (i & 63)
	}
	if away[nearest] < best.squared {
		i := min(nearest, len(links)-1)
		best.segment, best.t, best.squared = links[i].segment, float64(nearest-i), away[nearest]
	}
	for ; abreast != 0; abreast &= abreast - 1 {
		i := bits.TrailingZeros(abreast)
		v := r.first + int32(i)
		if t, squared := x.foot(q, v, v+1, away[i], away[i+1], links[i].squaredLength); squared <= best.squared {
			best.segment, best.t, best.squared = links[i].segment, t, squared
		}
	}
	best.distance = math.Sqrt(best.squared)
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
