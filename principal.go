package skeleton

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/principal"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

// WithPrincipalArcs refits each arc between its two nodes, as the principal curve
// of the points nearest to it, by [principal.HastieStuetzle]. The input needs
// coordinates.
func WithPrincipalArcs() Option { return func(c *config) { c.principalArcs = true } }

// checkPrincipal returns an error if an option needs coordinates that space lacks.
func (c *config) checkPrincipal(space metric.Space) error {
	if _, ok := space.(*metric.Points); !ok && (c.ridge.given || c.principalArcs) {
		return fmt.Errorf("%w: ridges and principal arcs are averages of coordinates, which this input lacks; leave them out", metric.ErrOption)
	}
	return nil
}

// refit draws the arcs of g as principal curves if that was asked for. Then, or if
// they were drawn from moved points, it places the rows and measures the radii again.
func (c *config) refit(ctx context.Context, g *Graph, src *source) error {
	g.Params.Ridge, g.Params.PrincipalArcs = src.ridge, c.principalArcs
	if err := c.checkPrincipal(src.Space); err != nil || !c.principalArcs && src.unmoved == nil {
		return err
	}
	// Near a junction a level set spans several arms, so rows go by distance.
	points := cmp.Or(src.unmoved, src.points)
	projections, err := c.reproject(ctx, g, points)
	if err != nil {
		return err
	}
	if c.principalArcs {
		rows, errs := g.shapingRows(), make([]error, len(g.Arcs))
		err := parallel.For(ctx, c.workers, len(g.Arcs), 1, func(_, i, _ int) {
			errs[i] = g.Arcs[i].fitPrincipal(ctx, points.Subset(rows[i]))
		})
		if err = cmp.Or(err, cmp.Or(errs...)); err != nil {
			return err
		}
		if projections, err = c.reproject(ctx, g, points); err != nil {
			return err
		}
	}
	measures, err := g.Measure()
	if err != nil {
		return err
	}
	for i, rows := range g.shapingRows() {
		g.Arcs[i].Radius = radii(measures[i].T, rows, projections)
	}
	return nil
}

// reproject puts each row on the nearest curve of g.
func (c *config) reproject(ctx context.Context, g *Graph, points *metric.Points) ([]Projection, error) {
	projector, err := g.Projector(ctx)
	if err != nil {
		return nil, err
	}
	projections, err := projector.ProjectAll(ctx, points, c.workers)
	for row, p := range projections {
		g.Phi[row] = p.Place
	}
	return projections, err
}

// shapingRows lists the rows on each arc in order, but for outliers.
func (g *Graph) shapingRows() [][]int32 {
	rows := make([][]int32, len(g.Arcs))
	for arc, all := range g.ArcPoints() {
		for _, row := range all {
			if _, outlier := slices.BinarySearch(g.Outliers, row); !outlier {
				rows[arc] = append(rows[arc], int32(row))
			}
		}
	}
	return rows
}

// fitPrincipal replaces the path and length of a, unless it has too few points.
func (a *Arc) fitPrincipal(ctx context.Context, points *metric.Points) error {
	const leastPoints, steps = 8, 4
	if points.Len() < leastPoints {
		return nil
	}
	m := points.Metric()
	method := principal.HastieStuetzle{Settings: embed.Settings{Workers: 1}, FixedEnds: true, MaxIterations: steps}
	for _, vertex := range a.Path {
		method.Start = append(method.Start, m.AppendCartesian(nil, vertex))
	}
	curve, err := method.Fit(ctx, points)
	if err != nil {
		return err
	}
	path := [][]float64{a.Path[0]}
	for _, vertex := range curve.Path[1 : len(curve.Path)-1] {
		path = append(path, m.AppendCoordinates(nil, vertex))
	}
	a.Path, a.Radius, a.Length = append(path, a.Path[len(a.Path)-1]), nil, 0
	for i, vertex := range a.Path[1:] {
		a.Length += m.Distance(a.Path[i], vertex)
	}
	return nil
}

// radii returns the root mean square distance of the rows near each of the given
// places on an arc: those between its neighbours, and a few more on each side.
func radii(places []float64, rows []int32, projections []Projection) []float64 {
	const margin = 8
	search := func(place int) int {
		i, _ := slices.BinarySearchFunc(rows, places[min(max(place, 0), len(places)-1)], func(row int32, t float64) int { return cmp.Compare(projections[row].T, t) })
		return i
	}
	radius := make([]float64, len(places))
	for i := range radius {
		near := rows[max(0, search(i-1)-margin):min(len(rows), search(i+1)+margin)]
		for _, row := range near {
			radius[i] += projections[row].Distance * projections[row].Distance / float64(len(near))
		}
		radius[i] = math.Sqrt(radius[i])
	}
	return radius
}
