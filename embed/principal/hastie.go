package principal

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/metric"
)

// HastieStuetzle is the principal curve of Hastie and Stuetzle (1989). It
// projects the rows on the curve, smooths each coordinate against the distance
// along it by local linear regression, and repeats. A step is linear in the rows.
type HastieStuetzle struct {
	embed.Settings
	// Closed fits a loop.
	Closed bool
	// Start is the first curve. The default is the first principal axis or, if
	// Closed, an ellipse in the first two.
	Start [][]float64
	// FixedEnds keeps the two ends of Start where they are.
	FixedEnds bool
	// Bandwidth is the standard deviation of the smoother along the curve, in the
	// units of the points. By default it is twice the noise across the curve,
	// as a curve smoothed much less than that starts to wriggle through it.
	Bandwidth float64
	// MaxIterations is 50 by default.
	MaxIterations int
}

// Fit returns the curve through points.
func (m HastieStuetzle) Fit(ctx context.Context, points *metric.Points) (*Curve, error) {
	points, err := fit.Resolve(&m.Settings, points, limit.NotNegative("Bandwidth", m.Bandwidth), limit.NotNegative("MaxIterations", m.MaxIterations))
	if err != nil {
		return nil, err
	}
	if m.FixedEnds && (m.Closed || m.Start == nil) {
		return nil, fmt.Errorf("%w: FixedEnds needs a Start, and a curve that is not Closed", metric.ErrOption)
	}
	f, err := startFrame(ctx, m.Settings, points, m.Start, m.Closed, 32)
	if err != nil {
		return nil, err
	}
	steps := cmp.Or(m.MaxIterations, 50)
	for step, before := 0, math.Inf(1); ; step++ {
		if err := f.project(ctx, m.Workers, points); err != nil {
			return nil, err
		}
		if step == steps || math.Abs(before-f.squared) <= 1e-3*f.squared {
			m.Progress(1)
			return f.curve(), nil
		}
		before = f.squared
		if err := m.smooth(ctx, f, points); err != nil {
			return nil, err
		}
		m.Progress(float64(step) / float64(steps))
	}
}

// smooth replaces the curve, unless it has no length to smooth along.
func (m HastieStuetzle) smooth(ctx context.Context, f *frame, points *metric.Points) error {
	const perBandwidth, leastRows, mostVertices = 2, 3, 2000
	places, length := f.along()
	low, high := 0.0, length
	if !m.Closed && !m.FixedEnds {
		f.extend(places, points)
		low, high = floats.Min(places), floats.Max(places)
	}
	if !(high > low) {
		return nil
	}
	bandwidth := cmp.Or(m.Bandwidth, max(2*f.noise(places, points), (high-low)*min(0.1, leastRows/float64(len(places)))))
	bandwidth = min(bandwidth, 1000*(high-low)) // any more gives the same straight line
	if m.Closed {
		bandwidth = min(bandwidth, length/12) // or the loop shrinks to a point
	}
	edges := int(min(mostVertices, max(8, math.Ceil(perBandwidth*(high-low)/bandwidth))))
	if err := limit.Table(float64(edges+1), float64(3*points.Dim()), m.MemoryLimit, "make Bandwidth larger"); err != nil {
		return err
	}
	step := (high - low) / float64(edges)
	s := newSmoother(edges, m.Closed, max(1, bandwidth/step), points.Dim())
	for row, place := range places {
		s.add((place-low)/step, points.Row(row))
	}
	if !m.Closed && !m.FixedEnds {
		s.margin = min(edges/4, int(2*s.width))
	}
	vertices, err := s.fit(ctx)
	if err != nil {
		return err
	}
	if m.FixedEnds {
		pin(vertices, m.Start[0], m.Start[len(m.Start)-1], s.width)
	}
	f.setPath(vertices, m.Closed)
	return nil
}

// extend gives the rows beyond the ends of a polyline their places on the
// continuation of its end segments.
func (f *frame) extend(places []float64, points *metric.Points) {
	for row, at := range f.feet {
		if at.edge == 0 && at.t == 0 || at.edge == len(f.edges)-1 && at.t == 1 {
			e, x := f.edges[at.edge], points.Row(row)
			if length := f.distance(e[0], e[1]); length > 0 {
				along := (kernel.SquaredDistance(x, f.vertex(e[0]))-kernel.SquaredDistance(x, f.vertex(e[1])))/(2*length) + length/2
				places[row] += along - at.t*length
			}
		}
	}
}

// pin bends a polyline, over about width vertices, so that it ends at first and last.
func pin(vertices dense.Matrix, first, last []float64, width float64) {
	n := vertices.Rows - 1
	for end, target := range [][]float64{first, last} {
		shift := slices.Clone(target)
		floats.Sub(shift, vertices.Row(end*n))
		for i := range n {
			fade := math.Exp(-float64(i)/width) * (1 - float64(i)/float64(n))
			kernel.AddScaled(vertices.Row(i+end*(n-2*i)), fade, shift)
		}
		copy(vertices.Row(end*n), target)
	}
}
