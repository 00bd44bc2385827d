package principal

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/metric"
)

// KeglGraph is the principal graph of Kégl and Krzyżak (2002), for 2-D points
// such as the ink of a character. It thins their image, fits the result to the
// points, restructures it and fits it again. The penalty at a vertex depends on
// its type: lines and crossings want to be straight, corners square, and so on.
//
// The thickness of the strokes is taken to be four times the mean distance of the
// rows from the graph. Branches under 1.2 thicknesses and loops under 3 are
// removed, and junctions less than 1 apart are merged.
type KeglGraph struct {
	embed.Settings
	// Cell is the side of a pixel of the image. The default is the spacing of
	// points on a lattice. For others it is the median distance to the 24th
	// neighbour, or 1.5 times the default bandwidth of [Ridge] if that is more.
	Cell float64
	// Thickness overrides that of the strokes.
	Thickness float64
	// Penalty weighs the mean penalty of a vertex, times the squared thickness,
	// against the mean squared distance; 0 means 1.
	Penalty float64
}

// A Graph is drawn with straight edges. A dot is a vertex with no edge.
type Graph struct {
	Vertices [][]float64
	Edges    [][2]int32
	// Residual is the root mean square distance of the rows from the graph.
	Residual float64
}

// Fit returns the graph through points.
func (m KeglGraph) Fit(ctx context.Context, points *metric.Points) (*Graph, error) {
	points, err := fit.Resolve(&m.Settings, points, limit.NotNegative("Cell", m.Cell), limit.NotNegative("Thickness", m.Thickness), limit.NotNegative("Penalty", m.Penalty))
	if err != nil {
		return nil, err
	}
	if points.Dim() != 2 {
		return nil, fmt.Errorf("%w: a principal graph starts from an image, and the points have %d coordinates; embed them in 2", metric.ErrShape, points.Dim())
	}
	if m.Cell == 0 {
		if m.Cell, err = m.defaultCell(ctx, points); err != nil {
			return nil, err
		}
		m.Cell = max(m.Cell, 4*radiusOf(points)/side)
	}
	image, err := newRaster(points, m.Cell)
	if err != nil {
		return nil, err
	}
	if err := image.thin(ctx); err != nil {
		return nil, err
	}
	f := image.frame()
	if err := f.project(ctx, m.Workers, points); err != nil {
		return nil, err
	}
	m.Thickness = cmp.Or(m.Thickness, max(m.Cell, 4*f.meanDistance()))
	if err := m.refit(ctx, f, points, m.Thickness/2); err != nil {
		return nil, err
	}
	m.Progress(0.5)
	for changed := true; changed; {
		if changed, err = f.restructure(ctx, m.Thickness); err != nil {
			return nil, err
		}
	}
	if err := m.refit(ctx, f, points, 0.75*m.Thickness); err != nil {
		return nil, err
	}
	g := &Graph{Edges: slices.DeleteFunc(f.edges, func(e [2]int32) bool { return e[0] == e[1] }), Residual: math.Sqrt(f.squared)}
	g.Vertices = slices.Collect(slices.Chunk(f.vertices.Data, 2))
	m.Progress(1)
	return g, nil
}

func (m KeglGraph) defaultCell(ctx context.Context, points *metric.Points) (float64, error) {
	const k = 24
	places, err := distinct(ctx, m.Settings, points)
	if err != nil || places.Len() == 1 {
		return 1, err
	}
	lists, err := fit.Nearest(ctx, m.Settings, places, fit.Sample(places, probes, m.Seed), k+1)
	if err != nil {
		return 0, err
	}
	var first, last []float64
	for row := range lists.Len() {
		_, distances := lists.Row(row)
		first, last = append(first, distances[1]), append(last, distances[lists.K-1])
	}
	if spacing := quantile.Median(first); spacing-slices.Min(first) < 1e-6*spacing {
		return spacing, nil
	}
	// However dense the noise, finer pixels would leave holes in its fringe.
	at, err := chooseScale(ctx, m.Settings, places, 0)
	return max(quantile.Median(last), 1.5*at.bandwidth), err
}

// refit spaces out the vertices of f, gives each the penalty of its type, and
// settles them among the points.
func (m KeglGraph) refit(ctx context.Context, f *frame, points *metric.Points, spacing float64) error {
	chains, _, err := f.chains(ctx)
	if err != nil {
		return err
	}
	f.rebuild(chains, spacing)
	e := &elastic{frame: f, stiffness: cmp.Or(m.Penalty, 1) * m.Thickness * m.Thickness / float64(f.vertices.Rows)}
	e.tension = 0.05 * e.stiffness / (m.Thickness * m.Thickness) // light, or the tips draw back
	for v, edges := range f.incident() {
		if err := ctx.Err(); err != nil {
			return err
		}
		var around []int32
		for _, edge := range edges {
			around = append(around, f.across(edge, int32(v)))
		}
		e.stiffen(int32(v), around)
	}
	if err := f.project(ctx, m.Workers, points); err != nil {
		return err
	}
	return e.settle(ctx, m.Workers, points)
}

// stiffen adds the penalties of vertex v, which has the given neighbours.
func (e *elastic) stiffen(v int32, around []int32) {
	const square = 0.26 // the cosine of an angle within 15° of a right one
	var joints []joint
	for i := 0; i < len(around) && len(around) <= 4; i++ {
		for _, b := range around[:i] {
			joints = append(joints, joint{a: around[i], centre: v, b: b})
		}
	}
	cos := func(j joint) float64 { return e.cosine(j.a, v, j.b) }
	slices.SortStableFunc(joints, func(a, b joint) int { return cmp.Compare(cos(a), cos(b)) }) // widest first
	switch {
	case len(around) == 2: // a line or a corner
		joints[0].square = cos(joints[0]) > -square
	case len(around) == 3 && cos(joints[1]) > -square && cos(joints[2]) < square: // T
		joints[1].square, joints[2].square = true, true
	case len(around) == 3 && cos(joints[2]) >= square: // Y: both arms continue the stem
		joints = joints[:2]
	case len(around) == 4: // X
		rest := slices.DeleteFunc(slices.Clone(around), func(u int32) bool { return u == joints[0].a || u == joints[0].b })
		if joints = joints[:1]; len(rest) == 2 {
			joints = append(joints, joint{a: rest[0], centre: v, b: rest[1]})
		}
	default: // an end or a star
		joints = nil
		for _, u := range around {
			e.springs = append(e.springs, [2]int32{v, u})
		}
	}
	e.joints = append(e.joints, joints...)
}
