package scene

import (
	"fmt"
	"math"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/metric"
)

// uprightShare is the least share of the area of the widest view that a view
// with z upwards, or from straight above, must show.
const uprightShare = 0.6

// fitUpright looks at 3-D data from the side or from above, unless both hide too much.
func (f *Frame) fitUpright(pca *embed.Projection) bool {
	covariance := func(a, b []float64) (sum float64) {
		for i, axis := range pca.Axes {
			sum += pca.Variances[i] / pca.TotalVariance * kernel.Dot(axis, a) * kernel.Dot(axis, b)
		}
		return sum
	}
	area := func(a, b []float64) float64 {
		return math.Sqrt(max(0, covariance(a, a)*covariance(b, b)-covariance(a, b)*covariance(a, b)))
	}
	x, y, z := []float64{1, 0, 0}, []float64{0, 1, 0}, []float64{0, 0, 1}
	enough := uprightShare * area(pca.Axes[0], pca.Axes[1])
	sin, cos := math.Sincos(math.Atan2(2*covariance(x, y), covariance(x, x)-covariance(y, y)) / 2)
	across := []float64{cos, sin, 0}
	switch {
	case pca.TotalVariance == 0 || area(across, z) > enough:
		f.look(0, 0)
		if pca.TotalVariance > 0 && area(x, z) < 0.9*area(across, z) {
			f.look(math.Atan2(sin, cos)*180/math.Pi, 0)
		}
	case area(x, y) > enough:
		f.look(0, 90)
	default:
		return false
	}
	return true
}

// A Viewpoint is a direction to look from, in degrees. From 0, 0, x is
// rightwards and z upwards.
type Viewpoint struct{ Azimuth, Elevation float64 }

// Look turns a frame for three columns to a viewpoint, if there is one. Other
// frames stay as they are.
func (f *Frame) Look(from *Viewpoint) error {
	switch {
	case from == nil:
	case !(math.Abs(from.Azimuth) <= 360 && math.Abs(from.Elevation) <= 360):
		return fmt.Errorf("%w: the view is from %v, %v; give angles of -360 to 360 degrees", metric.ErrOption, from.Azimuth, from.Elevation)
	case f.dim == 3:
		f.look(from.Azimuth, from.Elevation)
	}
	return nil
}

func (f *Frame) look(azimuth, elevation float64) {
	sinA, cosA := math.Sincos(azimuth * math.Pi / 180)
	sinE, cosE := math.Sincos(elevation * math.Pi / 180)
	right, up := []float64{cosA, sinA, 0}, []float64{-sinA * sinE, cosA * sinE, cosE}
	f.axes, f.offset = [3][]float64{right, up, cross(right, up)}, Vec{}
	f.Names = [2]string{axisName(right), axisName(up)}
}

// axisName writes a direction in terms of x, y and z.
func axisName(axis []float64) (name string) {
	for i, weight := range axis {
		switch letter := "xyz"[i : i+1]; {
		case weight > 0.9999:
			return letter
		case math.Abs(weight) < 0.005:
		case name == "":
			name = fmt.Sprintf("%.2f %s", weight, letter)
		case weight < 0:
			name += fmt.Sprintf(" - %.2f %s", -weight, letter)
		default:
			name += fmt.Sprintf(" + %.2f %s", weight, letter)
		}
	}
	return name
}

func cross(a, b []float64) []float64 {
	return []float64{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}
