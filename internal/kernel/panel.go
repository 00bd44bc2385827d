package kernel

import (
	"math"
	"math/bits"
	"slices"
	"unsafe"
)

const (
	// Width is the number of points in a [Panel].
	Width = 16
	// Step divides the number of rows in every call to a Sift method.
	Step = 4
)

// Lanes holds one value for each point of a panel.
type Lanes = [Width]float32

// A Panel is a few points that are measured against the same rows together, in
// float32. Distances and limits are squared, Manhattan ones too.
type Panel struct {
	Axes      []Lanes // Axes[a][lane] is coordinate a of a point
	Limit     Lanes   // how far each point looks
	Manhattan bool
}

// A Hit is a row that is near some points of a panel.
type Hit struct {
	Squared Lanes  // to every point
	Row     int32  // as numbered by the caller of Sift
	Near    uint32 // a bit for each point that it is near
}

// Sift appends a hit for each row within the limit of some point. There are count
// rows, of len(p.Axes) coordinates, numbered from first. A row of NaN never hits.
func (p *Panel) Sift(hits []Hit, rows []float32, count, first int) []Hit {
	dim := len(p.Axes)
	rows = rows[:count*dim]
	if !useAVX2 {
		return p.sift(hits, rows, count, first)
	}
	hits, free := reserve(hits, count)
	if p.Manhattan {
		return commit(hits, siftManhattanAVX2(&p.Axes[0], &p.Limit, dim, &rows[0], count, first, free))
	}
	return commit(hits, siftEuclideanAVX2(&p.Axes[0], &p.Limit, dim, &rows[0], count, first, free))
}

// reserve makes room for assembly to write count more hits, and says where.
func reserve(hits []Hit, count int) ([]Hit, *float32) {
	hits = slices.Grow(hits, count)
	return hits, &hits[:len(hits)+1][len(hits)].Squared[0]
}

func commit(hits []Hit, bytes int) []Hit { return hits[:len(hits)+bytes/int(unsafe.Sizeof(Hit{}))] }

func (p *Panel) sift(hits []Hit, rows []float32, count, first int) []Hit {
	dim := len(p.Axes)
	for r := range count {
		hit := Hit{Row: int32(first + r)}
		for lane := 0; lane < Width; lane += 4 {
			*(*[4]float32)(hit.Squared[lane:]) = p.measureFour(lane, rows[r*dim:][:dim])
		}
		hits = appendIfNear(hits, &hit, &p.Limit, -1)
	}
	return hits
}

func appendIfNear(hits []Hit, hit *Hit, limit *Lanes, rowLimit float32) []Hit {
	for lane, squared := range &hit.Squared {
		if squared <= limit[lane] || squared <= rowLimit {
			hit.Near |= 1 << lane
		}
	}
	if hit.Near == 0 {
		return hits
	}
	return append(hits, *hit)
}

// measureFour measures row from four points, whose sums stay in registers.
func (p *Panel) measureFour(lane int, row []float32) [4]float32 {
	var s0, s1, s2, s3 float32
	axes := p.Axes[:len(row)]
	if p.Manhattan {
		for a, x := range row {
			q := (*[4]float32)(axes[a][lane:])
			s0, s1, s2, s3 = s0+abs(q[0]-x), s1+abs(q[1]-x), s2+abs(q[2]-x), s3+abs(q[3]-x)
		}
		return [4]float32{s0 * s0, s1 * s1, s2 * s2, s3 * s3}
	}
	for a, x := range row {
		q := (*[4]float32)(axes[a][lane:])
		d0, d1, d2, d3 := q[0]-x, q[1]-x, q[2]-x, q[3]-x
		s0, s1, s2, s3 = s0+d0*d0, s1+d1*d1, s2+d2*d2, s3+d3*d3
	}
	return [4]float32{s0, s1, s2, s3}
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// FirstToReach returns the first point whose limit reaches a box, or -1. The box
// gives the low and the high end of each axis in turn.
func (p *Panel) FirstToReach(box []float32) int {
	dim := len(p.Axes)
	box = box[:2*dim]
	var reached uint32
	switch {
	case !useAVX2:
		return p.firstToReach(box)
	case p.Manhattan:
		reached = reachManhattanAVX2(&p.Axes[0], &p.Limit, dim, &box[0])
	default:
		reached = reachEuclideanAVX2(&p.Axes[0], &p.Limit, dim, &box[0])
	}
	if reached == 0 {
		return -1
	}
	return bits.TrailingZeros32(reached)
}

func (p *Panel) firstToReach(box []float32) int {
	for lane, limit := range &p.Limit {
		var sum float32
		for a := range p.Axes {
			below, above := box[2*a]-p.Axes[a][lane], p.Axes[a][lane]-box[2*a+1]
			gap := (below + abs(below) + (above + abs(above))) / 2
			if !p.Manhattan {
				gap *= gap
			}
			sum += gap
		}
		if p.Manhattan {
			sum *= sum
		}
		if sum <= limit {
			return lane
		}
	}
	return -1
}
