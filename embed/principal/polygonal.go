package principal

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/metric"
)

// PolygonalLine is the principal curve of Kégl, Krzyżak, Linder and Zeger (2000).
// It fits a polyline with a penalty on its angles, splits the segments that have
// the most rows, and fits again. It follows tight bends with less bias than
// [HastieStuetzle].
//
// For n rows within r of their mean and a residual e, the penalty on k segments
// is Penalty × k e r / ∛n times the mean of 1+cos γ over the angles γ. That fades
// as n grows, so it is raised where the curve would wriggle through the noise.
type PolygonalLine struct {
	embed.Settings
	// Closed fits a loop.
	Closed bool
	// Start is the first curve. The default is the first principal axis or, if
	// Closed, a square in the first two.
	Start [][]float64
	// Segments is how many to grow, up to one a row. The default is 0.3 ∛n r/e, but
	// at most 500 and one for every three rows.
	Segments int
	// Penalty is 0.13 by default.
	Penalty float64
}

// Fit returns the curve through points.
func (m PolygonalLine) Fit(ctx context.Context, points *metric.Points) (*Curve, error) {
	points, err := fit.Resolve(&m.Settings, points, limit.NotNegative("Segments", m.Segments), limit.NotNegative("Penalty", m.Penalty))
	if err != nil {
		return nil, err
	}
	m.Segments = min(m.Segments, points.Len())
	f, err := startFrame(ctx, m.Settings, points, m.Start, m.Closed, 4)
	if err != nil {
		return nil, err
	}
	radius, cubeRoot := radiusOf(points), math.Cbrt(float64(points.Len()))
	const growingRows = 16_000 // the rest join in for the last fit
	all, points := points, fit.Sample(points, max(growingRows, 32*m.Segments), m.Seed)
	for e, done := (&elastic{frame: f}), 0.0; ; {
		if err := f.project(ctx, m.Workers, points); err != nil {
			return nil, err
		}
		if f.squared > 0 && radius > 0 {
			e.stiffness = cmp.Or(m.Penalty, 0.13) * math.Sqrt(f.squared) * radius / cubeRoot
			e.tension = e.stiffness / (radius * radius)
			e.stiffness = max(e.stiffness, f.steadyStiffness(points))
			e.stiffenPath(m.Closed)
			if err := e.settle(ctx, m.Workers, points); err != nil {
				return nil, err
			}
		}
		wanted := m.Segments
		if wanted == 0 && math.Sqrt(f.squared) > 1e-9*radius {
			wanted = int(min(500, float64(points.Len()/3), math.Ceil(0.3*cubeRoot*radius/math.Sqrt(f.squared))))
		}
		if len(f.edges) >= wanted && points != all {
			points, m.Segments, f.feet = all, len(f.edges), nil
			continue
		}
		if len(f.edges) >= wanted {
			m.Progress(1)
			return f.curve(), nil
		}
		done = max(done, float64(len(f.edges))/float64(wanted))
		m.Progress(done)
		f.split(min(wanted-len(f.edges), 1+len(f.edges)/6), m.Closed)
	}
}

// steadyStiffness is enough to keep a polyline from wriggling through the noise.
// For k segments of length L in all, a small wave through noise σ lowers the
// energy if the stiffness is under k σ⁴ / 2L².
func (f *frame) steadyStiffness(points *metric.Points) float64 {
	places, length := f.along()
	if length == 0 {
		return 0
	}
	noise := f.noise(places, points)
	return 6 * float64(len(f.edges)) * math.Pow(noise*noise/length, 2)
}

// stiffenPath puts a joint between each two edges of a polyline, and a spring at each end.
func (e *elastic) stiffenPath(closed bool) {
	e.joints, e.springs = e.joints[:0], nil
	last := len(e.edges) - 1
	for i, edge := range e.edges {
		if i < last || closed {
			e.joints = append(e.joints, joint{a: edge[0], centre: edge[1], b: e.edges[(i+1)%len(e.edges)][1]})
		}
	}
	if !closed {
		e.springs = [][2]int32{e.edges[0], e.edges[last]}
	}
}

// split halves the edges of a polyline that have the most rows; of equals, the longest.
func (f *frame) split(count int, closed bool) {
	rows, order := make([]int, len(f.edges)), make([]int, len(f.edges))
	for _, at := range f.feet {
		if at.t > 0 && at.t < 1 {
			rows[at.edge]++
		}
	}
	lengths := make([]float64, len(f.edges))
	for i, e := range f.edges {
		order[i], lengths[i] = i, f.distance(e[0], e[1])
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(rows[b]-rows[a], cmp.Compare(lengths[b], lengths[a]), a-b) })
	halved := make([]bool, f.vertices.Rows)
	for _, edge := range order[:count] {
		halved[edge] = true
	}
	var vertices []float64
	for v, halve := range halved {
		vertices = append(vertices, f.vertices.Row(v)...)
		for k := 0; halve && k < f.vertices.Cols; k++ {
			vertices = append(vertices, (f.vertices.Row(v)[k]+f.vertex(f.edges[v][1])[k])/2)
		}
	}
	f.setPath(dense.View(vertices, f.vertices.Cols), closed)
}
