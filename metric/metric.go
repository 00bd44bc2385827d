package metric

import (
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/kernel"
)

// A Metric is a way to measure the distance between two rows of coordinates.
type Metric uint8

const (
	// Euclidean is the length of the straight line.
	Euclidean Metric = iota
	// Manhattan is the sum of the differences along each axis.
	Manhattan
	// Angular is the angle between two vectors, in radians.
	Angular
	// GreatCircle is the distance in metres over the Earth, between rows of
	// longitude and latitude in degrees.
	GreatCircle
)

// EarthRadius is the mean radius of the Earth in metres.
const EarthRadius = 6_371_008.8

var metricNames = [...]string{"euclidean", "manhattan", "angular", "great-circle"}

// String returns the metric's name.
func (m Metric) String() string {
	if int(m) >= len(metricNames) {
		return fmt.Sprintf("Metric(%d)", uint8(m))
	}
	return metricNames[m]
}

// MarshalText returns the metric's name.
func (m Metric) MarshalText() ([]byte, error) { return []byte(m.String()), nil }

// UnmarshalText sets m from its name.
func (m *Metric) UnmarshalText(name []byte) error {
	i := slices.Index(metricNames[:], string(name))
	if i < 0 {
		return fmt.Errorf("%w: metric %q is not one of %v", ErrOption, name, metricNames)
	}
	*m = Metric(i)
	return nil
}

// Distance measures between two rows. It is NaN if their lengths differ, or if
// one has no place on the sphere that m measures along.
func (m Metric) Distance(a, b []float64) float64 {
	if len(a) != len(b) {
		return math.NaN()
	}
	if m.Spherical() {
		var bufferA, bufferB [3]float64
		a, b = m.AppendCartesian(bufferA[:0], a), m.AppendCartesian(bufferB[:0], b)
	}
	return m.cartesianDistance(a, b)
}

func (m Metric) cartesianDistance(a, b []float64) float64 {
	if m != Manhattan {
		return m.FromChord(math.Sqrt(kernel.SquaredDistance(a, b)))
	}
	sum := 0.0
	for i, x := range a {
		sum += math.Abs(x - b[i])
	}
	return sum
}

// Spherical reports whether m measures along a sphere.
func (m Metric) Spherical() bool { return m == Angular || m == GreatCircle }

func (m Metric) sphereRadius() float64 {
	if m == GreatCircle {
		return EarthRadius
	}
	return 1
}

// AppendCartesian appends to dst the place of row in the space where straight
// lines and averages make sense: on the unit sphere for Angular, on the Earth
// in 3-D for GreatCircle, and otherwise row itself. A row that has no such place
// gets NaNs.
func (m Metric) AppendCartesian(dst, row []float64) []float64 {
	switch m {
	case Angular:
		norm := math.Sqrt(kernel.Dot(row, row))
		for _, x := range row {
			dst = append(dst, x/norm)
		}
		return dst
	case GreatCircle:
		if len(row) < 2 {
			return append(dst, math.NaN(), math.NaN(), math.NaN())
		}
		sinLon, cosLon := math.Sincos(row[0] * math.Pi / 180)
		sinLat, cosLat := math.Sincos(row[1] * math.Pi / 180)
		return append(dst, EarthRadius*cosLat*cosLon, EarthRadius*cosLat*sinLon, EarthRadius*sinLat)
	}
	return append(dst, row...)
}

// AppendCoordinates undoes [Metric.AppendCartesian]. Longitudes come back
// between -180 and 180, and Angular rows with length 1.
func (m Metric) AppendCoordinates(dst, cartesian []float64) []float64 {
	if m == GreatCircle {
		if len(cartesian) < 3 {
			return append(dst, math.NaN(), math.NaN())
		}
		x, y, z := cartesian[0], cartesian[1], cartesian[2]
		return append(dst, math.Atan2(y, x)*180/math.Pi, math.Atan2(z, math.Hypot(x, y))*180/math.Pi)
	}
	return m.AppendCartesian(dst, cartesian)
}

// FromChord turns the straight distance between two Cartesian places into the
// distance along the sphere. It changes nothing unless m is spherical.
func (m Metric) FromChord(chord float64) float64 {
	if !m.Spherical() {
		return chord
	}
	diameter := 2 * m.sphereRadius()
	return diameter * math.Asin(min(1, chord/diameter))
}

// ToChord undoes [Metric.FromChord].
func (m Metric) ToChord(distance float64) float64 {
	if !m.Spherical() {
		return distance
	}
	diameter := 2 * m.sphereRadius()
	return diameter * math.Sin(min(math.Pi/2, distance/diameter))
}
