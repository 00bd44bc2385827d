package principal

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/metric"
)

// HastieStuetzle is the principal curve of Hastie and Stuetzle (1989). It
// projects the rows on the curve, smooths each coordinate against the distance
// along it by local linear regression, and repeats. A step is linear in the rows.
type HastieStuetzle struct {
	Settings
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
	points, err := m.resolve(points, limit.NotNegative("Bandwidth", m.Bandwidth), limit.NotNegative("MaxIterations", m.MaxIterations))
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
		if step == steps || math.Abs(before-f.squared) <= 1e-3*f.squared || !m.smooth(f, points) {
			m.Progress(1)
			return f.curve(), nil
		}
		before = f.squared
		m.Progress(float64(step) / float64(steps))
	}
}

// smooth replaces the curve, unless it has no length to smooth along.
func (m HastieStuetzle) smooth(f *frame, points *metric.Points) bool {
	const perBandwidth, leastRows, mostVertices = 2, 3, 2000
	places, length := f.along()
	low, high := 0.0, length
	if !m.Closed && !m.FixedEnds {
		f.extend(places, points)
		low, high = floats.Min(places), floats.Max(places)
	}
	if !(high > low) {
		return false
	}
	bandwidth := cmp.Or(m.Bandwidth, max(2*f.noise(places, points), (high-low)*min(0.1, leastRows/float64(len(places)))))
	if m.Closed {
		bandwidth = min(bandwidth, length/12) // or the loop shrinks to a point
	}
	edges := int(min(mostVertices, max(8, math.Ceil(perBandwidth*(high-low)/bandwidth))))
	step := (high - low) / float64(edges)
	s := newSmoother(edges, m.Closed, max(1, bandwidth/step), points.Dim())
	for row, place := range places {
		s.add((place-low)/step, points.Row(row))
	}
	if !m.Closed && !m.FixedEnds {
		s.margin = min(edges/4, int(2*s.width))
	}
	vertices := s.fit()
	if m.FixedEnds {
		pin(vertices, m.Start[0], m.Start[len(m.Start)-1], s.width)
	}
	f.setPath(vertices, m.Closed)
	return true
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

// A smoother regresses rows on their places, gathered in a bin at each vertex.
// Places and widths are in steps between vertices.
type smoother struct {
	closed bool
	width  float64
	// margin is how many vertices at each end go straight on. The rows thin out
	// there, and a free end would curl round to follow the last few.
	margin int
	bins   []bin
	sums   dense.Matrix // of the rows in each bin
}

type bin struct{ count, offsets float64 }

func newSmoother(edges int, closed bool, width float64, dim int) *smoother {
	if !closed {
		edges++
	}
	return &smoother{closed, width, 0, make([]bin, edges), dense.New(edges, dim)}
}

func (s *smoother) add(place float64, row []float64) {
	nearest := math.Round(place)
	i := int(nearest) % len(s.bins)
	s.bins[i].count++
	s.bins[i].offsets += place - nearest
	kernel.AddScaled(s.sums.Row(i), 1, row)
}

// fit returns the regression at each vertex. Across a gap in the rows, the
// window widens until it holds enough to fix a line.
func (s *smoother) fit() dense.Matrix {
	vertices := dense.New(len(s.bins), s.sums.Cols)
	for v := range s.bins {
		for width := s.width; !s.regress(vertices.Row(v), v, width); {
			width *= 1.5
		}
	}
	return vertices
}

// regress sets dst to the line fitted around vertex v, if the window allows it.
func (s *smoother) regress(dst []float64, v int, width float64) bool {
	n := len(s.bins)
	centre := min(max(v, s.margin), n-1-s.margin)
	window := func(visit func(i int, offset, weight float64)) {
		reach := int(min(4*width, float64(n)))
		lo, hi := max(-reach, -centre), min(reach, n-1-centre)
		if s.closed {
			lo, hi = -min(reach, (n-1)/2), min(reach, n/2)
		}
		for d := lo; d <= hi; d++ {
			if i := (centre + d + n) % n; s.bins[i].count > 0 {
				offset := float64(d) + s.bins[i].offsets/s.bins[i].count
				visit(i, offset, math.Exp(-offset*offset/(2*width*width)))
			}
		}
	}
	var total, mean, variance float64
	window(func(i int, offset, weight float64) {
		weight *= s.bins[i].count
		total, mean, variance = total+weight, mean+weight*offset, variance+weight*offset*offset
	})
	mean /= total
	variance = variance/total - mean*mean
	fixed := total >= 1 && 4*variance > mean*mean && variance > 0
	if !fixed && width < float64(4*n) {
		return false
	}
	window(func(i int, offset, weight float64) {
		if fixed {
			weight *= 1 + (float64(v-centre)-mean)*(offset-mean)/variance
		}
		kernel.AddScaled(dst, weight/total, s.sums.Row(i))
	})
	return true
}
