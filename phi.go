package skeleton

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// A row that took no part is an outlier if it is further from the skeleton than
// this many radii plus one spacing. Gaussian noise gets there about once in a thousand.
const outlierRadii = 2.5

// placeByDistance puts each row on the nearest curve.
func (c *config) placeByDistance(ctx context.Context, g *Graph, d *sketch) error {
	if err := c.project(ctx, d); err != nil {
		return err
	}
	g.Phi = make([]Place, len(d.projections))
	for row, p := range d.projections {
		g.Phi[row] = p.Place
	}
	for _, row := range d.strays(1) {
		g.Outliers = append(g.Outliers, int(row))
	}
	return nil
}

// project fills in the projections of d, if its curves are fitted to the points.
func (c *config) project(ctx context.Context, d *sketch) error {
	if d.projections != nil || d.Places != nil {
		return nil
	}
	projector, err := d.curves().Projector(ctx)
	if err != nil {
		return err
	}
	d.projections, err = projector.ProjectAll(ctx, d.points, c.workers)
	return err
}

// strays returns the rows that took no part, and whose projections are so many
// times as far away as makes an outlier.
func (d *sketch) strays(times float64) (rows []int32) {
	isVertex, rulers, spacing := d.vertexRows(), d.curves().rulers(), quantile.Median(d.Sample.Spacing)
	// Most rows are within the narrowest radius of their arc, which is quick to tell.
	near := make([]float64, 1+len(rulers))
	for arc, r := range rulers {
		near[1+arc] = outlierRadii * slices.Min(r.Radius)
	}
	for row, p := range d.projections {
		if p.Distance /= times; p.Distance > near[1+p.Arc]+spacing && !isVertex[row] && outside(rulers, p) > spacing {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// outside returns how far p lies beyond the tube that holds its arc's points.
func outside(rulers []ruler, p Projection) float64 {
	if p.Arc < 0 {
		return p.Distance
	}
	return p.Distance - outlierRadii*rulers[p.Arc].radius(p.T)
}

// placeByLevel puts each vertex where its level set is, and each other row with
// its nearest vertex.
func (c *config) placeByLevel(ctx context.Context, g *Graph, d *sketch) error {
	g.Phi = make([]Place, d.rows())
	for v, p := range d.Places {
		g.Phi[d.row(int32(v))] = Place(p)
	}
	if len(d.Places) == len(g.Phi) {
		return nil
	}
	var others []int32
	for row, isVertex := range d.vertexRows() {
		if !isVertex {
			others = append(others, int32(row))
		}
	}
	// The coordinates shortlist a few vertices, and true distances decide.
	const shortlist = 16
	index, err := neighbors.NewIndex(ctx, d.vertexPoints(), neighbors.WithWorkers(c.workers), neighbors.WithMemoryLimit(c.memoryLimit))
	if err != nil {
		return err
	}
	lists, err := index.NearestAll(ctx, d.points.Subset(others), shortlist)
	if err != nil {
		return err
	}
	g.Outliers, err = gauge.Watch(ctx, d.Space, func(ctx context.Context, space metric.Space) (outliers []int, _ error) {
		for i, row := range others {
			if i%1024 == 0 && ctx.Err() != nil {
				return nil, ctx.Err()
			}
			shortlisted, _ := lists.Row(i)
			nearest, least := shortlisted[0], math.Inf(1)
			for _, v := range shortlisted {
				if distance := space.Distance(int(row), d.row(v)); distance < least {
					nearest, least = v, distance
				}
			}
			g.Phi[row] = Place(d.Places[nearest])
			if least > math.Hypot(d.Sample.Spacing[nearest], d.Sample.Blur[nearest]) {
				outliers = append(outliers, int(row))
			}
		}
		return outliers, nil
	})
	return err
}

// vertexRows marks the rows that are vertices.
func (s *Stages) vertexRows() []bool {
	isVertex := make([]bool, s.rows())
	for v := range s.Sample.Graph.Len() {
		isVertex[s.row(int32(v))] = true
	}
	return isVertex
}
