package kernel

import "math"

// An Octet holds one value for each of eight shapes in three dimensions.
type Octet = [8]float64

// Boxes are eight boxes, by their ends along each axis.
type Boxes struct{ Low, High [3]Octet }

// Segments are eight line segments.
type Segments struct {
	Start, Step [3]Octet
	Scale       Octet // one over the squared length, or 0 for a point
}

// A Key is a squared distance with a lane in its lowest bits. Keys order as the
// distances do, but for those bits.
type Key uint64

const laneBits = 7

func newKey(squared float64, lane int) Key {
	return Key(math.Float64bits(squared)&^laneBits | uint64(lane))
}

// Lane returns which of the eight the key is for.
func (k Key) Lane() int { return int(k & laneBits) }

// Squared returns the squared distance, rounded down.
func (k Key) Squared() float64 { return math.Float64frombits(uint64(k &^ laneBits)) }

// Least returns the least of keys. Inlined where its result is an index, it would
// be compiled to branches, which are mispredicted.
//
//go:noinline
func Least(keys *[8]Key) Key {
	return min(min(min(keys[0], keys[1]), min(keys[2], keys[3])), min(min(keys[4], keys[5]), min(keys[6], keys[7])))
}

// Measure sets keys to how far each box is from p.
func (b *Boxes) Measure(keys *[8]Key, p *[3]float64) {
	if useAVX2 {
		boxesAVX2((*uint64)(&keys[0]), &b.Low[0][0], p)
	} else {
		b.measure(keys, p)
	}
}

func (b *Boxes) measure(keys *[8]Key, p *[3]float64) {
	for lane := range keys {
		x := max(b.Low[0][lane]-p[0], p[0]-b.High[0][lane], 0)
		y := max(b.Low[1][lane]-p[1], p[1]-b.High[1][lane], 0)
		z := max(b.Low[2][lane]-p[2], p[2]-b.High[2][lane], 0)
		keys[lane] = newKey(x*x+y*y+z*z, lane)
	}
}

// Feet are the points of eight segments that are nearest to another point.
type Feet struct {
	Keys       [8]Key
	T, Squared Octet // the fraction along each segment, and the squared distance
}

// Measure sets feet to the points nearest to p.
func (s *Segments) Measure(feet *Feet, p *[3]float64) {
	if useAVX2 {
		segmentsAVX2((*uint64)(&feet.Keys[0]), &s.Start[0][0], p)
	} else {
		s.measure(feet, p)
	}
}

func (s *Segments) measure(feet *Feet, p *[3]float64) {
	for lane := range feet.Keys {
		x, y, z := p[0]-s.Start[0][lane], p[1]-s.Start[1][lane], p[2]-s.Start[2][lane]
		dx, dy, dz := s.Step[0][lane], s.Step[1][lane], s.Step[2][lane]
		t := min(max((x*dx+y*dy+z*dz)*s.Scale[lane], 0), 1)
		x, y, z = x-t*dx, y-t*dy, z-t*dz
		squared := x*x + y*y + z*z
		feet.Keys[lane], feet.T[lane], feet.Squared[lane] = newKey(squared, lane), t, squared
	}
}
