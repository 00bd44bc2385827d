package skeleton

import (
	"context"
	"errors"
	"slices"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/heap"
	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	// A close look takes in this many rows.
	probeRows = 2000
	// A skeleton under this many of its radii long is that of a shapeless mass.
	massRadii = 16
	// That of a patch is over this many if it shows more than the texture of a scan.
	fineRadii = 64
	// A feature has at least faintRows, which lie over faintRadii of its own
	// radii from the skeleton. Heavy tails of noise stay closer than that.
	faintRows, faintRadii = 40, 8
)

// hidesFineShapes reports whether one of the thickest bodies of d is made of finer
// shapes, such as the streets of a town. It looks at a small patch of each in full.
func (c *config) hidesFineShapes(ctx context.Context, d *sketch) (bool, error) {
	const mostBodies = 4
	g, thickest := d.curves(), heap.NewBest(min(mostBodies, len(d.Arcs)))
	for i := range g.Arcs {
		thickest.Offer(int32(i), -g.ruler(i).meanRadius())
	}
	for i, arc := range thickest.Rows {
		centre, around := d.middleRow(&g.Arcs[arc], -thickest.Distances[i])
		// A patch wider than the body would only show the curve that is known.
		if around < probeRows && g.lengthInRadii() >= massRadii {
			continue
		}
		fine, err := c.probe(ctx, d.Space, func(space metric.Space) []int32 { return d.patch(space, int(arc), centre) })
		if err != nil {
			return false, err
		}
		if components, _ := fine.Betti(); fine.Params.Vertices >= probeRows/10 && (components > 2 || fine.lengthInRadii() >= fineRadii) {
			return true, nil
		}
	}
	return false, nil
}

// middleRow returns the vertex's row nearest to the middle of arc, and about how
// many of all the rows lie within radius of that middle.
func (d *sketch) middleRow(arc *Arc, radius float64) (row, around int) {
	middle, nearest := arc.Path[len(arc.Path)/2], heap.NewBest(1)
	for v := range int32(d.Sample.Graph.Len()) {
		away := d.points.Metric().Distance(middle, d.points.Row(d.row(v)))
		if nearest.Offer(v, away); away < radius {
			around++
		}
	}
	return d.row(nearest.Rows[0]), around * d.rows() / d.Sample.Drawn
}

// patch returns up to probeRows distinct rows of an arc that are nearest to centre. Copies,
// which would fill it, are known by their distances from centre and from one other row.
func (d *sketch) patch(space metric.Space, arc, centre int) []int32 {
	nearest, held := heap.NewBest(probeRows), map[[2]float64]bool{}
	place := func(row int32, away float64) [2]float64 { return [2]float64{away, space.Distance(d.row(0), int(row))} }
	for row := range int32(space.Len()) {
		if d.projections != nil && d.projections[row].Arc != arc {
			continue
		}
		if away := space.Distance(centre, int(row)); nearest.Admits(row, away) && !held[place(row, away)] {
			if furthest := nearest.Rows[0]; int(furthest) < space.Len() {
				delete(held, place(furthest, nearest.Distances[0]))
			}
			held[place(row, away)] = true
			nearest.Offer(row, away)
		}
	}
	return slices.DeleteFunc(nearest.Rows, func(row int32) bool { return int(row) >= space.Len() })
}

// hidesFaintShapes reports whether the rows that lie far from d have a shape of
// their own, such as a road seldom driven.
func (c *config) hidesFaintShapes(ctx context.Context, d *sketch) (bool, error) {
	if d.projections == nil { // the coordinates do not say what is far
		return false, nil
	}
	far, err := c.withoutScattered(ctx, d, d.strays(2))
	if len(far) < faintRows {
		return false, err
	}
	faint, err := c.probe(ctx, d.Space, func(metric.Space) []int32 { return far })
	if err != nil {
		return false, err
	}
	rulers, aloof := faint.rulers(), make([]int, len(faint.Arcs))
	for i, place := range faint.Phi {
		_, outlier := slices.BinarySearch(faint.Outliers, i)
		if place.Arc >= 0 && !outlier && d.projections[far[i]].Distance > faintRadii*rulers[place.Arc].radius(place.T) {
			aloof[place.Arc]++
		}
	}
	return slices.ContainsFunc(aloof, func(rows int) bool { return rows >= faintRows }), nil
}

// withoutScattered keeps the rows of far that lie much closer together than its
// loosest do, if there are enough. Scattered rows that are too few to show as
// background would otherwise draw them into one shapeless body.
func (c *config) withoutScattered(ctx context.Context, d *sketch, far []int32) ([]int32, error) {
	const k, closer, mostRows = 12, 3, 8 * probeRows
	if len(far) < faintRows || len(far) > mostRows {
		return far, nil
	}
	lists, err := neighbors.Nearest(ctx, d.points.Subset(far), k, neighbors.WithWorkers(c.workers))
	if err != nil {
		return nil, err
	}
	var (
		distinct, gathered []int32
		reach              []float64
	)
	for i, row := range far {
		if r := lists.Distance[(i+1)*k-1]; r > 0 { // copies of a placeholder have no shape
			distinct, reach = append(distinct, row), append(reach, r)
		}
	}
	sorted := quantile.Sorted(reach)
	for i, row := range distinct {
		if closer*reach[i] < sorted[len(sorted)*9/10] {
			gathered = append(gathered, row)
		}
	}
	if len(gathered) < faintRows {
		return distinct, nil
	}
	return gathered, nil
}

// probe returns a quick skeleton of the rows of space that choose picks. It is empty
// if they are too few to have a shape, or lie too close together to be measured.
func (c *config) probe(ctx context.Context, space metric.Space, choose func(metric.Space) []int32) (*Graph, error) {
	quick := &config{subset: given(probeRows), seed: c.seed, workers: c.workers, memoryLimit: c.memoryLimit}
	return gauge.Watch(ctx, space, func(ctx context.Context, space metric.Space) (g *Graph, err error) {
		rows := choose(space)
		if len(rows) < faintRows {
			return &Graph{}, nil
		}
		sketch, err := quick.sketchSubsets(ctx, metric.Subset(space, rows))
		if err == nil {
			g, err = quick.finish(ctx, sketch)
		}
		if errors.Is(err, metric.ErrRange) {
			return &Graph{}, nil
		}
		return g, err
	})
}

func (g *Graph) lengthInRadii() (radii float64) {
	for i, arc := range g.Arcs {
		if arc.Length > 0 {
			radii += arc.Length / g.ruler(i).meanRadius()
		}
	}
	return radii
}
