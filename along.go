package skeleton

import (
	"slices"
	"sort"

	"github.com/skeleton/skeleton/metric"
)

// pathMetric returns the metric of the coordinates that g is drawn in.
func (g *Graph) pathMetric() metric.Metric {
	if !g.Params.Coordinates {
		return metric.Euclidean
	}
	return g.Params.Metric
}

func pathLength(m metric.Metric, path [][]float64) (length float64) {
	for i := 1; i < len(path); i++ {
		length += m.Distance(path[i-1], path[i])
	}
	return length
}

// A ruler finds positions along one arc by their T.
type ruler struct {
	*Arc
	metric metric.Metric
	t      []float64 // at each vertex of Path
}

func (g *Graph) ruler(arc int) ruler {
	r := ruler{Arc: &g.Arcs[arc], metric: g.pathMetric()}
	r.t = make([]float64, len(r.Path))
	last := len(r.t) - 1
	for i := range last {
		r.t[i+1] = r.t[i] + r.metric.Distance(r.Path[i], r.Path[i+1])
	}
	for i, along := range r.t {
		if r.t[last] > 0 {
			r.t[i] = along / r.t[last]
		} else {
			r.t[i] = float64(i) / float64(last)
		}
	}
	return r
}

// locate returns the segment of Path that holds t, and the fraction along it.
func (r ruler) locate(t float64) (segment int, u float64) {
	if t >= 1 {
		return len(r.t) - 2, 1
	}
	if t <= 0 {
		return 0, 0
	}
	segment = sort.SearchFloat64s(r.t, t) - 1
	return segment, (t - r.t[segment]) / (r.t[segment+1] - r.t[segment])
}

func (r ruler) position(t float64) []float64 {
	i, u := r.locate(t)
	return between(r.metric, r.Path[i], r.Path[i+1], u)
}

func (r ruler) embedded(t float64) []float64 {
	if len(r.Embedded) == 0 {
		return nil
	}
	i, u := r.locate(t)
	return between(metric.Euclidean, r.Embedded[i], r.Embedded[i+1], u)
}

// radius is 0 if the arc has none.
func (r ruler) radius(t float64) float64 {
	if len(r.Radius) == 0 {
		return 0
	}
	i, u := r.locate(t)
	return (1-u)*r.Radius[i] + u*r.Radius[i+1]
}

// meanRadius averages the radius over the arc's length.
func (r ruler) meanRadius() (mean float64) {
	for i := 1; i < len(r.Radius); i++ {
		mean += (r.t[i] - r.t[i-1]) * (r.Radius[i-1] + r.Radius[i]) / 2
	}
	return mean
}

// stretch returns a copy of the arc from T = lo up to hi. Its From and To are
// those of the whole.
func (r ruler) stretch(lo, hi float64) Arc {
	first, _ := r.locate(lo)
	last, _ := r.locate(hi)
	if first < last && r.t[first+1] == lo {
		first++
	}
	part := *r.Arc
	part.Path, part.Embedded, part.Radius = r.Path[first:last+2], nil, nil
	if len(r.Embedded) > 0 {
		part.Embedded = r.Embedded[first : last+2]
	}
	if len(r.Radius) > 0 {
		part.Radius = r.Radius[first : last+2]
	}
	part = part.clone()
	part.Length *= hi - lo
	setEnds(part.Path, r.position(lo), r.position(hi))
	setEnds(part.Embedded, r.embedded(lo), r.embedded(hi))
	setEnds(part.Radius, r.radius(lo), r.radius(hi))
	return part
}

func setEnds[E any](s []E, first, last E) {
	if len(s) > 0 {
		s[0], s[len(s)-1] = first, last
	}
}

// between returns a new position, a fraction u of the way from a to b.
func between(m metric.Metric, a, b []float64, u float64) []float64 {
	switch {
	case u == 0:
		return slices.Clone(a)
	case u == 1:
		return slices.Clone(b)
	case m.Spherical():
		return m.AppendCoordinates(nil, appendSlerp(nil, m.AppendCartesian(nil, a), m.AppendCartesian(nil, b), u))
	}
	p := make([]float64, len(a))
	for k := range p {
		p[k] = a[k] + u*(b[k]-a[k])
	}
	return p
}

func (g *Graph) rulers() []ruler {
	rulers := make([]ruler, len(g.Arcs))
	for arc := range rulers {
		rulers[arc] = g.ruler(arc)
	}
	return rulers
}
