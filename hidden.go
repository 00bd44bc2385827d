package skeleton

import (
	"context"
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

// hidesDetail reports whether all the rows would show something that d lacks.
// Subsets that are all too thin to show it agree with one another.
func (c *config) hidesDetail(ctx context.Context, d *sketch) (bool, error) {
	if hidden, err := c.hidesFineShapes(ctx, d); hidden || err != nil {
		return hidden, err
	}
	return c.hidesFaintShapes(ctx, d)
}

// hidesFineShapes reports whether the thickest body of d is made of finer shapes,
// such as the streets of a town. It looks at a small patch in full.
func (c *config) hidesFineShapes(ctx context.Context, d *sketch) (bool, error) {
	g := d.curves()
	if len(g.Arcs) == 0 {
		return false, nil
	}
	thickest, radius := g.thickestArc()
	middle, centre, around := thickest.Path[len(thickest.Path)/2], heap.NewBest(1), 0
	for v := range int32(d.Sample.Graph.Len()) {
		away := g.Params.Metric.Distance(middle, d.points.Row(d.row(v)))
		if centre.Offer(int32(d.row(v)), away); away < radius {
			around++
		}
	}
	// A patch wider than the body would only show the curve that is known.
	if around*d.rows() < probeRows*d.Sample.Drawn && g.lengthInRadii() >= massRadii {
		return false, nil
	}
	return gauge.Watch(ctx, d.Space, func(ctx context.Context, space metric.Space) (bool, error) {
		patch := heap.NewBest(probeRows)
		for row := range space.Len() {
			patch.Offer(int32(row), space.Distance(int(centre.Rows[0]), row))
		}
		fine, err := c.probe(ctx, space, patch.Rows)
		if err != nil {
			return false, err
		}
		components, _ := fine.Betti()
		mostlyCopies := fine.Params.Vertices < probeRows/10
		return !mostlyCopies && (components > 2 || fine.lengthInRadii() >= fineRadii), nil
	})
}

// hidesFaintShapes reports whether the rows that lie far from d have a shape of
// their own, such as a road seldom driven.
func (c *config) hidesFaintShapes(ctx context.Context, d *sketch) (bool, error) {
	if d.Places != nil { // the coordinates do not say what is far
		return false, nil
	}
	if err := c.project(ctx, d); err != nil {
		return false, err
	}
	far, err := c.withoutScattered(ctx, d, d.strays(2))
	if len(far) < faintRows {
		return false, err
	}
	faint, err := gauge.Watch(ctx, d.Space, func(ctx context.Context, space metric.Space) (*Graph, error) {
		return c.probe(ctx, space, far)
	})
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
	reach := make([]float64, len(far))
	for i := range reach {
		reach[i] = lists.Distance[(i+1)*k-1]
	}
	sorted := quantile.Sorted(reach)
	loose := sorted[len(sorted)*9/10]
	var gathered []int32
	for i, row := range far {
		if closer*reach[i] < loose {
			gathered = append(gathered, row)
		}
	}
	if len(gathered) < faintRows {
		return far, nil
	}
	return gathered, nil
}

// probe returns a quick skeleton of some rows of space.
func (c *config) probe(ctx context.Context, space metric.Space, rows []int32) (*Graph, error) {
	quick := &config{subset: given(probeRows), seed: c.seed, workers: c.workers, memoryLimit: c.memoryLimit}
	sketch, err := quick.sketchSubsets(ctx, metric.Subset(space, rows))
	if err != nil {
		return nil, err
	}
	return quick.finish(ctx, sketch)
}

func (g *Graph) lengthInRadii() (radii float64) {
	for i, arc := range g.Arcs {
		if arc.Length > 0 {
			radii += arc.Length / g.ruler(i).meanRadius()
		}
	}
	return radii
}

func (g *Graph) thickestArc() (thickest *Arc, radius float64) {
	for i := range g.Arcs {
		if r := g.ruler(i).meanRadius(); i == 0 || r > radius {
			thickest, radius = &g.Arcs[i], r
		}
	}
	return thickest, radius
}
