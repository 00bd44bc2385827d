package reeb

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// Repaired is the result of [Repair]. If there are no links, Graph and Neighbors
// are those that were passed in.
type Repaired struct {
	// Graph is the Reeb graph of the complex with the links as bare edges. Its
	// last edges are the links, in the same order.
	Graph *Graph
	// Neighbors is the graph of the complex with the links added.
	Neighbors *neighbors.Graph
	// Links lists the edges added, shortest first.
	Links []neighbors.Edge
	// Bases is as from [Heights] if heights were measured again, and otherwise nil.
	Bases []int32
}

// Repair closes gaps of at most the given distance in space between tips of g,
// the Reeb graph of c, within a component or between two.
//
// A tip is a highest or lowest place where the data ends, with the whole of its
// blunt end: a bump on the side of a tube is none, nor is the top of a loop. Each
// is tried with its 16 nearest others, shortest gap first, and a gap is left if
// its sides are already joined by a path not much longer than twice the gap. So
// a cut through a thick tube is closed once.
//
// Heights are then measured again across the links, by [Heights] with the same
// options, unless [WithFixedHeights] is given.
func Repair(ctx context.Context, space metric.Space, c *complex.Complex, g *Graph, distance float64, opts ...Option) (*Repaired, error) {
	config := newConfig(opts)
	if err := cmp.Or(metric.Check(space), g.Validate(), config.checkVertices(c.Graph().Len())); err != nil {
		return nil, err
	}
	if n := len(g.Height); space.Len() != n || c.Graph().Len() != n {
		return nil, fmt.Errorf("%w: the space has %d rows, the complex %d and the Reeb graph %d; make all three from the same rows",
			metric.ErrShape, space.Len(), c.Graph().Len(), n)
	}
	if !(distance >= 0) {
		return nil, fmt.Errorf("%w: the repair distance is %v; give 0 or more", metric.ErrOption, distance)
	}
	gaps, err := gauge.Watch(ctx, space, func(ctx context.Context, space metric.Space) ([]gap, error) {
		tips, err := findTips(ctx, space, c.Graph(), g.Order)
		if err != nil {
			return nil, err
		}
		return findGaps(ctx, space, tips, distance, config.workers)
	})
	if err != nil {
		return nil, err
	}
	r := &Repaired{Graph: g, Neighbors: c.Graph()}
	if r.Links, err = chooseLinks(ctx, c.Graph(), gaps); err != nil {
		return nil, err
	}
	config.report(0.25)
	if len(r.Links) > 0 {
		if err := r.addLinks(ctx, c, config); err != nil {
			return nil, err
		}
	}
	config.report(1)
	return r, nil
}

func (r *Repaired) addLinks(ctx context.Context, c *complex.Complex, config config) (err error) {
	if r.Neighbors, err = r.Neighbors.WithEdges(ctx, r.Links); err != nil {
		return err
	}
	if config.fixedHeights {
		r.Graph = &Graph{slices.Clone(r.Graph.Height), slices.Clone(r.Graph.Order), slices.Clone(r.Graph.Edges)}
	} else {
		var height []float64
		if height, r.Bases, err = Heights(ctx, r.Neighbors, WithBase(config.bases...), WithRows(config.rows), WithWorkers(config.workers)); err != nil {
			return err
		}
		if r.Graph, err = New(ctx, c, height, WithWorkers(config.workers)); err != nil {
			return err
		}
	}
	for _, link := range r.Links {
		e := Edge{int32(link.From), int32(link.To)}
		if r.Graph.below(e.High, e.Low) {
			e = Edge{e.High, e.Low}
		}
		r.Graph.Edges = append(r.Graph.Edges, e)
	}
	return nil
}
