package scene

import (
	"math"

	"github.com/skeleton/skeleton/metric"
)

// worldGap is the width in degrees of the least gap in longitude that a map is
// cut at. Data with no such gap gets the usual map of the world.
const worldGap = 30

// fitMap makes f an equirectangular map, true to shape at its middle latitude.
func (f *Frame) fitMap(points *metric.Points) {
	f.Geographic, f.Names, f.west = true, [2]string{"longitude", "latitude"}, -180
	var used [360]bool
	south, north := 90.0, -90.0
	for i := range points.Len() {
		row := points.Row(i)
		used[min(359, int(f.unwrap(row[0])+180))] = true
		south, north = min(south, row[1]), max(north, row[1])
	}
	gap, widest := 0, worldGap-1
	for degree := range 2 * len(used) {
		if !used[degree%360] {
			gap++
			continue
		}
		if gap > widest {
			widest, f.west = gap, float64(degree%360-180)-float64(gap)/2
		}
		gap = 0
	}
	if widest >= worldGap {
		f.Stretch = max(0.02, math.Cos((south+north)/2*math.Pi/180))
	}
}

// unwrap returns the same meridian between west and west + 360.
func (f *Frame) unwrap(longitude float64) float64 {
	return longitude - 360*math.Floor((longitude-f.west)/360)
}

// split cuts a line where it crosses the edge of the map.
func (f *Frame) split(line []Vec) (pieces [][]Vec) {
	var piece []Vec
	for i, b := range line {
		if a := line[max(0, i-1)]; math.Abs(b[0]-a[0]) > 180 {
			out, in := f.west, f.west+360
			if a[0] > b[0] {
				out, in = in, out
			}
			before, after := math.Abs(out-a[0]), math.Abs(b[0]-in)
			latitude := a[1] + (b[1]-a[1])*before/max(before+after, 1e-300)
			pieces = append(pieces, append(piece, Vec{out, latitude}))
			piece = []Vec{{in, latitude}}
		}
		piece = append(piece, b)
	}
	return append(pieces, piece)
}
