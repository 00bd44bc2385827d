package embed

import (
	"cmp"
	"context"
	"fmt"

	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/limit"
	"github.com/skeleton/skeleton/internal/pairwise"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/internal/prefix"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

const defaultK = 12

// A Neighborhood says which rows are joined in a method's graph. Set at most one
// field; the default is K = 12.
//
// Copies of a row are merged before the graph is built. If it is disconnected,
// each component is embedded alone, and all are laid side by side along the first
// two axes, without overlap. [Result.Components] then says how many there are, and
// the cost and eigenvalues are means over them, weighted by their pairs of rows.
type Neighborhood struct {
	// K joins two rows if either is among the K nearest to the other.
	K int
	// Radius joins two rows if they are at most this far apart.
	Radius float64
	// Graph is a graph on the rows of the space, used as it is.
	Graph *neighbors.Graph
}

// Distances returns the lengths of the shortest paths between all rows, for
// methods and measures with no Geodesic field. The graph must be connected. Of
// the settings, Dim and Seed are not used.
func (nb Neighborhood) Distances(ctx context.Context, space metric.Space, s Settings) (*metric.Matrix, error) {
	s, err := s.Resolve(space)
	if err = cmp.Or(err, nb.check(space)); err != nil {
		return nil, err
	}
	if err := s.reserve(space.Len(), space.Len(), "use a subset, or a method's Geodesic field"); err != nil {
		return nil, err
	}
	return gauge.Watch(ctx, space, func(ctx context.Context, space metric.Space) (*metric.Matrix, error) {
		p, original, err := wholeSpace(space), prefix.Rows(space.Len()), error(nil)
		if nb.Graph == nil {
			if p, original, err = distinct(ctx, s, space); err != nil {
				return nil, err
			}
		}
		g, err := nb.build(ctx, s.during(0, 0.1), p.space)
		if err != nil {
			return nil, err
		}
		return pathLengths(ctx, s.during(0.1, 1), g, original)
	})
}

// pathLengths returns the distances along g between the given rows.
func pathLengths(ctx context.Context, s Settings, g *neighbors.Graph, rows []int32) (*metric.Matrix, error) {
	if _, count := g.Components(); count > 1 {
		return nil, fmt.Errorf("%w: the neighbour graph has %d components, with no path between them; raise K or Radius", metric.ErrOption, count)
	}
	n := len(rows)
	upper := make([]float64, n*(n-1)/2)
	err := parallel.Try(ctx, s.Workers, n, 1, func(worker, i, _ int) error {
		lengths, err := neighbors.Geodesic(ctx, g, rows[i])
		if err != nil {
			return err
		}
		gather(upper[i*(2*n-i-1)/2:], lengths, rows[i+1:])
		if worker == 0 {
			s.Progress(float64(i) / float64(n))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	defer s.Progress(1)
	if n == 1 {
		return metric.NewMatrix([][]float64{{0}})
	}
	return metric.NewCondensed(upper)
}

func (nb Neighborhood) check(space metric.Space) error {
	if err := cmp.Or(metric.Check(space), limit.NotNegative("K", nb.K), limit.NotNegative("Radius", nb.Radius)); err != nil {
		return err
	}
	if nb.K > 0 && nb.Radius > 0 || nb.Graph != nil && (nb.K > 0 || nb.Radius > 0) {
		return fmt.Errorf("%w: K, Radius and Graph each choose the neighbours; set only one", metric.ErrOption)
	}
	if nb.Graph != nil && nb.Graph.Len() != space.Len() {
		return fmt.Errorf("%w: the graph has %d rows and the space %d; give the same rows", metric.ErrShape, nb.Graph.Len(), space.Len())
	}
	return nil
}

func (nb Neighborhood) build(ctx context.Context, s Settings, space metric.Space) (*neighbors.Graph, error) {
	switch {
	case nb.Graph != nil:
		return nb.Graph, checkLengths(nb.Graph)
	case nb.Radius > 0:
		return neighbors.Radius(ctx, space, nb.Radius, s.search()...)
	}
	return neighbors.KNN(ctx, space, cmp.Or(nb.K, defaultK), s.search()...)
}

// checkLengths refuses a graph whose edges are all too short to be squared.
func checkLengths(g *neighbors.Graph) error {
	longest := 0.0
	for e := range g.Edges() {
		if longest = max(longest, e.Length); longest >= metric.MinMagnitude {
			break
		}
	}
	return pairwise.CheckExtent(longest)
}

// embed builds the graph of space, and runs method on each component. If nb is
// nil there is no graph, and method gets the distinct rows.
func (nb *Neighborhood) embed(ctx context.Context, s Settings, space metric.Space, method partMethod) (layout, error) {
	if nb == nil {
		return withoutCopies(ctx, s, space, method)
	}
	if err := nb.check(space); err != nil {
		return layout{}, err
	}
	onGraph := func(ctx context.Context, s Settings, p part) (layout, error) {
		g, err := nb.build(ctx, s.during(0, 0.2), p.space)
		if err != nil {
			return layout{}, err
		}
		return byComponent(ctx, s.during(0.2, 1), g, p.names, method)
	}
	if nb.Graph != nil {
		return onGraph(ctx, s, wholeSpace(space))
	}
	return withoutCopies(ctx, s, space, onGraph)
}
