package embed

import (
	"cmp"
	"context"

	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// MDS is classical multidimensional scaling (Torgerson 1952) and its landmark
// form (de Silva and Tenenbaum 2004). Each landmark is weighted by the number of
// rows nearest to it, so that the two forms nearly agree.
//
// Its cost is the stress, √(Σ(d-D)² / ΣD²), of output distances d against input
// distances D, over the pairs of a landmark and a row. It is 0 if every distance
// is kept, and 0.1 if they are off by about a tenth.
type MDS struct {
	Settings
	// Landmarks is how many rows the others are placed from. The method is
	// classical if that is all of them. The default is all up to 2,000 rows, and
	// beyond that 256, falling to 32 for half a million, but at least 3 × Dim.
	Landmarks int
	// Geodesic, if set, measures distances along that graph, as [Isomap] does.
	Geodesic *Neighborhood
}

// Embed implements [Method].
func (m MDS) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	s, err := m.Resolve(space)
	if err = cmp.Or(err, limit.NotNegative("Landmarks", m.Landmarks)); err != nil {
		return nil, err
	}
	if m.Geodesic == nil {
		return s.finish(m.fit(ctx, s, wholeSpace(space)))
	}
	return s.finish(m.Geodesic.embed(ctx, s, space, m.fit))
}

func (m MDS) fit(ctx context.Context, s Settings, p part) (layout, error) {
	l, err := chooseLandmarks(ctx, s.during(0, 0.8), p, cmp.Or(m.Landmarks, defaultLandmarks(p.whole, s.Dim)))
	if err != nil {
		return layout{}, err
	}
	flat, err := l.scale(ctx, s, eigenTolerance)
	if err == nil {
		flat.Cost, err = l.stress(ctx, s.Workers, flat.y)
	}
	return flat, err
}

// EmbedGraph places the rows of g by the lengths of the shortest paths between
// them, and does not use Geodesic. Components are treated as in a [Neighborhood].
func (m MDS) EmbedGraph(ctx context.Context, g *neighbors.Graph) (*Result, error) {
	if g.Len() == 0 {
		return nil, metric.Check(nil)
	}
	s, err := m.resolve(g.Len())
	if err = cmp.Or(err, limit.NotNegative("Landmarks", m.Landmarks), checkLengths(g)); err != nil {
		return nil, err
	}
	return s.finish(byComponent(ctx, s, g, prefix.Rows(g.Len()), m.fit))
}

// Isomap is [MDS] on the lengths of the shortest paths through a neighbour graph
// (Tenenbaum, de Silva and Langford 2000). It unrolls a sheet that is bent but
// not stretched. Its cost and its landmarks are those of MDS.
type Isomap struct {
	Settings
	Neighborhood
	Landmarks int
}

// Embed implements [Method].
func (m Isomap) Embed(ctx context.Context, space metric.Space) (*Result, error) {
	return MDS{m.Settings, m.Landmarks, &m.Neighborhood}.Embed(ctx, space)
}

func defaultLandmarks(n, dim int) int {
	if n <= 2000 {
		return n
	}
	return max(min(256, 16e6/n), 32, 3*dim)
}
