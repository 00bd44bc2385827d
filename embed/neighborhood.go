package embed

import (
	"cmp"
	"context"
	"fmt"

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
	n := space.Len()
	if err := s.reserve(n, n, "use a subset, or a method's Geodesic field"); err != nil {
		return nil, err
	}
	rows, original := firstRows(n), firstRows(n)
	if nb.Graph == nil {
		if rows, original, err = distinct(ctx, s.Workers, space); err != nil {
			return nil, err
		}
	}
	g, err := nb.build(ctx, s.during(0, 0.1), metric.Subset(space, rows))
	if err != nil {
		return nil, err
	}
	if _, count := g.Components(); count > 1 {
		return nil, fmt.Errorf("%w: the neighbour graph has %d components, with no path between them; raise K or Radius", metric.ErrOption, count)
	}
	l, err := chooseLandmarks(ctx, s.during(0.1, 1), pathSpace{g}, n)
	if err != nil {
		return nil, err
	}
	if n == 1 {
		return metric.NewMatrix([][]float64{{0}})
	}
	upper := make([]float64, n*(n-1)/2)
	for i, at := 0, 0; i < n; i, at = i+1, at+n-1-i {
		gather(upper[at:], l.distance.Row(int(original[i])), original[i+1:])
	}
	return metric.NewCondensed(upper)
}

func (nb Neighborhood) check(space metric.Space) error {
	if err := cmp.Or(metric.Check(space), notNegative(field{"K", float64(nb.K)}, field{"Radius", nb.Radius})); err != nil {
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
		return nb.Graph, nil
	case nb.Radius > 0:
		return neighbors.Radius(ctx, space, nb.Radius, s.search()...)
	}
	return neighbors.KNN(ctx, space, cmp.Or(nb.K, defaultK), s.search()...)
}

// search returns s as options for a search for neighbours.
func (s Settings) search() []neighbors.Option {
	return []neighbors.Option{
		neighbors.WithWorkers(s.Workers), neighbors.WithSeed(s.Seed),
		neighbors.WithProgress(s.Progress), neighbors.WithMemoryLimit(s.MemoryLimit),
	}
}

// embed builds the graph of space, and runs method on each component.
func (nb Neighborhood) embed(ctx context.Context, s Settings, space metric.Space, method graphMethod) (*Result, error) {
	if err := nb.check(space); err != nil {
		return nil, err
	}
	if nb.Graph != nil {
		return byComponent(ctx, s, nb.Graph, firstRows(space.Len()), method)
	}
	return withoutCopies(ctx, s, space, func(space metric.Space, names []int32) (*Result, error) {
		g, err := nb.build(ctx, s.during(0, 0.2), space)
		if err != nil {
			return nil, err
		}
		return byComponent(ctx, s.during(0.2, 1), g, names, method)
	})
}

// A spaceMethod embeds a space whose row i is row names[i] of the input.
type spaceMethod func(s Settings, space metric.Space, names []int32) (*Result, error)

// alongPaths runs method on space or, if nb is set, on its geodesic distances.
func alongPaths(ctx context.Context, s Settings, space metric.Space, nb *Neighborhood, method spaceMethod) (*Result, error) {
	if nb == nil {
		return method(s, space, firstRows(space.Len()))
	}
	return nb.embed(ctx, s, space, func(s Settings, c component) (*Result, error) {
		return method(s, pathSpace{c.graph}, c.names)
	})
}

// alongDistinctPaths is like alongPaths, and merges copies with or without a graph.
func alongDistinctPaths(ctx context.Context, s Settings, space metric.Space, nb *Neighborhood, method spaceMethod) (*Result, error) {
	if nb != nil {
		return alongPaths(ctx, s, space, nb, method)
	}
	return withoutCopies(ctx, s, space, func(space metric.Space, names []int32) (*Result, error) { return method(s, space, names) })
}
