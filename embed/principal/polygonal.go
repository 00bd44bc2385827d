package principal

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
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
	Settings
	// Closed fits a loop.
	Closed bool
	// Start is the first curve. The default is the first principal axis or, if
	// Closed, a square in the first two.
	Start [][]float64
	// Segments is how many to grow. The default is 0.3 ∛n r/e, but at most 500
	// and one for every three rows.
	Segments int
	// Penalty is 0.13 by default.
	Penalty float64
}

// Fit returns the curve through points.
func (m PolygonalLine) Fit(ctx context.Context, points *metric.Points) (*Curve, error) {
	points, err := m.resolve(points, limit.NotNegative("Segments", m.Segments), limit.NotNegative("Penalty", m.Penalty))
	if err != nil {
		return nil, err
	}
	if err := limit.Table(float64(m.Segments), float64(4*points.Dim()), m.MemoryLimit, "lower Segments"); err != nil {
		return nil, err
	}
	f, err := startFrame(ctx, m.Settings, points, m.Start, m.Closed, 4)
	if err != nil {
		return nil, err
	}
	radius, cubeRoot := radiusOf(points), math.Cbrt(float64(points.Len()))
	const growingRows = 16_000 // the rest join in for the last fit
	all, points := points, scatter(points, max(growingRows, 32*m.Segments))
	for e, done := (&elastic{frame: f}), 0.0; ; {
		if err := f.project(ctx, m.Workers, points); err != nil {
			return nil, err
		}
		if f.squared > 0 && radius > 0 {
			e.stiffness = cmp.Or(m.Penalty, 0.13) * math.Sqrt(f.squared) * radius / cubeRoot
			e.tension = e.stiffness / (radius * radius)
			e.stiffness = max(e.stiffness, f.steadyStiffness(points))
			e.stiffenPath(m.Closed)
			if err := e.settle(ctx, m.Workers, points, 0.003); err != nil {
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

// radiusOf returns the greatest distance of a row from the mean.
func radiusOf(points *metric.Points) float64 {
	mean, squared := make([]float64, points.Dim()), 0.0
	for row := range points.Len() {
		kernel.AddScaled(mean, 1/float64(points.Len()), points.Row(row))
	}
	for row := range points.Len() {
		squared = max(squared, kernel.SquaredDistance(mean, points.Row(row)))
	}
	return math.Sqrt(squared)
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

// split halves the edges of a polyline that have the most rows, the longest first.
func (f *frame) split(count int, closed bool) {
	rows, order := make([]int, len(f.edges)), make([]int, len(f.edges))
	for _, at := range f.feet {
		if at.t > 0 && at.t < 1 {
			rows[at.edge]++
		}
	}
	for i := range order {
		order[i] = i
	}
	length := func(i int) float64 { return f.distance(f.edges[i][0], f.edges[i][1]) }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Or(rows[b]-rows[a], cmp.Compare(length(b), length(a))) })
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
