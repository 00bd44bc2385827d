package skeleton

import (
	"context"
	"errors"
	"fmt"
	"math"
	"sync"

	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/segment"
	"github.com/skeleton/skeleton/metric"
)

// ErrNoCoordinates is returned when points are to be placed on a skeleton that
// was extracted from distances or a graph.
var ErrNoCoordinates = errors.New("the skeleton's input had no coordinates")

// A Projection is the place on a skeleton that is nearest to a point.
type Projection struct {
	// Place has arc -1 if the nearest place is a component of a single node.
	Place
	// Distance is from the point to the place, under the skeleton's metric.
	Distance float64
}

// A Projector places new points on a skeleton, exactly, through an index. It is
// safe for concurrent use.
type Projector struct {
	metric   metric.Metric
	columns  int // of a point
	dim      int // of vertices, which are Cartesian
	vertices []float64
	t        []float64 // of each vertex along its arc
	segments [][2]int32
	arcs     []int // of each segment
	bulge    float64
	index    *segment.Index
	scratch  sync.Pool
}

// Projector indexes g, so that points can be placed on it without extracting
// again. It fails with [ErrNoCoordinates] if the input had none.
func (g *Graph) Projector(ctx context.Context) (*Projector, error) {
	if err := g.Validate(); err != nil {
		return nil, err
	}
	if !g.Params.Coordinates {
		return nil, fmt.Errorf("%w, so a new point has no position; extract again with the new rows included", ErrNoCoordinates)
	}
	m := g.Params.Metric
	p := &Projector{metric: m, columns: len(g.Nodes[0].Position)}
	add := func(arc int, path [][]float64, t []float64) {
		for i, vertex := range path {
			if n := int32(len(p.t)); i > 0 {
				p.segments, p.arcs = append(p.segments, [2]int32{n - 1, n}), append(p.arcs, arc)
			}
			p.vertices, p.t = m.AppendCartesian(p.vertices, vertex), append(p.t, t[i])
		}
	}
	for arc := range g.Arcs {
		add(arc, g.Arcs[arc].Path, g.ruler(arc).t)
	}
	for node, degree := range g.Degrees() {
		if at := g.Nodes[node].Position; degree == 0 {
			add(-1, [][]float64{at, at}, []float64{0, 0})
		}
	}
	p.dim = len(p.vertices) / len(p.t)
	var err error
	if p.index, err = segment.Build(ctx, p.dim, p.vertices, p.segments); err != nil {
		return nil, err
	}
	if m.Spherical() {
		for s := range p.segments {
			p.bulge = max(p.bulge, sagitta(p.ends(s)))
		}
	}
	return p, nil
}

// Project places one point, given in the coordinates of the skeleton's input.
func (p *Projector) Project(point []float64) (Projection, error) {
	if err := p.check(point); err != nil {
		return Projection{Place: nowhere}, err
	}
	return p.project(point), nil
}

// ProjectAll places every row of points, on as many goroutines as workers, or
// on all cores if that is 0. It measures with the skeleton's metric, whatever
// that of points.
func (p *Projector) ProjectAll(ctx context.Context, points *metric.Points, workers int) ([]Projection, error) {
	if err := metric.Check(points); err != nil {
		return nil, err
	}
	if err := p.check(points.Row(0)); err != nil {
		return nil, fmt.Errorf("row 0: %w", err)
	}
	if p.metric != points.Metric() { // Its rows have not been checked against this one.
		if _, err := points.WithMetric(p.metric); err != nil {
			return nil, err
		}
	}
	projections := make([]Projection, points.Len())
	err := parallel.For(ctx, workers, len(projections), 256, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			projections[i] = p.project(points.Row(i))
		}
	})
	if err != nil {
		return nil, err
	}
	return projections, nil
}

func (p *Projector) check(point []float64) error {
	if p == nil || p.index == nil {
		return fmt.Errorf("%w: get a Projector from Graph.Projector", ErrInvalid)
	}
	if len(point) != p.columns {
		return fmt.Errorf("%w: the point has %d coordinates and the skeleton %d; give the columns that it was extracted from", metric.ErrShape, len(point), p.columns)
	}
	for column, x := range point {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("%w: column %d is %v; fill the value in", metric.ErrNotFinite, column, x)
		}
	}
	if err := checkCoordinates(point, p.columns, p.metric); err != nil {
		return fmt.Errorf("%w: the point %w", metric.ErrRange, err)
	}
	return nil
}

func (p *Projector) project(point []float64) Projection {
	if p.metric == metric.Euclidean {
		s, u, squared := p.index.Nearest(point)
		return p.projection(s, u, math.Sqrt(squared))
	}
	f, _ := p.scratch.Get().(*footFinder)
	if f == nil {
		f = &footFinder{metric: p.metric}
	}
	defer p.scratch.Put(f)

	// The nearest straight segment bounds how far the true nearest can be: a
	// Manhattan distance is never below the straight one, and a great circle
	// strays from its chord by no more than bulge.
	f.q = f.metric.AppendCartesian(f.q[:0], point)
	first, _, _ := p.index.Nearest(f.q)
	a, b := p.ends(first)
	best := first
	u, least := f.foot(a, b, math.Inf(1))
	f.candidates = p.index.AppendWithin(f.candidates[:0], f.q, (least+p.bulge)*(least+p.bulge))
	for _, s := range f.candidates {
		if int(s) == first {
			continue
		}
		a, b := p.ends(int(s))
		if at, distance := f.foot(a, b, least); distance < least {
			best, u, least = int(s), at, distance
		}
	}
	return p.projection(best, u, f.metric.FromChord(least))
}

func (p *Projector) projection(s int, u, distance float64) Projection {
	lo, hi := p.t[p.segments[s][0]], p.t[p.segments[s][1]]
	return Projection{Place{p.arcs[s], min(lo+u*(hi-lo), hi)}, distance}
}

func (p *Projector) ends(s int) (a, b []float64) {
	both := p.vertices[int(p.segments[s][0])*p.dim:]
	return both[:p.dim], both[p.dim : 2*p.dim]
}
