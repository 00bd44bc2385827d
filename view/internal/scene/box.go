package scene

import "github.com/skeleton/skeleton/metric"

// A Box bounds places. The zero Box is empty.
type Box struct {
	Min, Max Vec
	filled   bool
}

// Add grows b to hold places.
func (b *Box) Add(places ...Vec) {
	for _, v := range places {
		if !b.filled {
			*b = Box{v, v, true}
		}
		for i, x := range v {
			if x < b.Min[i] {
				b.Min[i] = x
			} else if x > b.Max[i] {
				b.Max[i] = x
			}
		}
	}
}

// Centre returns the middle of b.
func (b Box) Centre() Vec { return Between(b.Min, b.Max, 0.5) }

// Size returns the extent of b along each axis.
func (b Box) Size() Vec { return Vec{b.Max[0] - b.Min[0], b.Max[1] - b.Min[1], b.Max[2] - b.Min[2]} }

// Between returns the place a fraction t of the way from a to b.
func Between(a, b Vec, t float64) Vec {
	return Vec{a[0] + t*(b[0]-a[0]), a[1] + t*(b[1]-a[1]), a[2] + t*(b[2]-a[2])}
}

// Space returns the first dim coordinates of places as points.
func Space(places []Vec, dim int) (*metric.Points, error) {
	flat := make([]float64, 0, dim*len(places))
	for _, v := range places {
		flat = append(flat, v[:dim]...)
	}
	return metric.NewFlat(flat, dim)
}
