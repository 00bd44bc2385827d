package persistence

import (
	"context"
	"fmt"
	"slices"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/reeb"
)

// Simplify glues away the branches and loops of g whose persistence is below
// threshold, or is zero. It adds no branch or loop and keeps every component
// whole. A saddle that a small loop runs through may move by about the threshold.
// The result shares its Height and Order with g.
func Simplify(ctx context.Context, g *reeb.Graph, threshold float64) (*reeb.Graph, error) {
	if !(threshold >= 0) {
		return nil, fmt.Errorf("%w: the simplification threshold is %v; it must be 0 or more", metric.ErrOption, threshold)
	}
	if err := g.Validate(); err != nil {
		return nil, err
	}
	// Numbered by rank, the graph is read from memory almost in sequence.
	n := len(g.Order)
	ranked := &reeb.Graph{Height: make([]float64, n), Order: make([]int32, n), Edges: slices.Clone(g.Edges)}
	for rank, v := range g.Order {
		ranked.Height[rank], ranked.Order[v] = g.Height[v], int32(rank)
	}
	renumber(ranked.Edges, ranked.Order)
	for rank := range ranked.Order {
		ranked.Order[rank] = int32(rank)
	}
	ranked, err := simplifyRanked(ctx, ranked, below(threshold))
	if err != nil {
		return nil, err
	}
	renumber(ranked.Edges, g.Order)
	return &reeb.Graph{Height: g.Height, Order: g.Order, Edges: ranked.Edges}, nil
}

func renumber(edges []reeb.Edge, number []int32) {
	for i, e := range edges {
		edges[i] = reeb.Edge{Low: number[e.Low], High: number[e.High]}
	}
}

// manyLeft is the number of small features above which gluing in bulk pays.
const manyLeft = 64

// simplifyRanked glues most small forks in bulk, and then one by one those that
// the diagram still shows. That may make others small, so it repeats.
func simplifyRanked(ctx context.Context, g *reeb.Graph, small below) (*reeb.Graph, error) {
	inBulk, rivals, previous := true, fewRivals, 0
	for {
		if inBulk {
			if err := zipAll(ctx, g, small); err != nil {
				return nil, err
			}
		}
		features, err := allFeatures(ctx, g)
		if err != nil {
			return nil, err
		}
		left, count := leftovers{small, make([]bool, len(g.Order))}, 0
		for _, f := range features {
			if f.Kind != Component && small.holds(f.Persistence()) {
				left.saddles[f.saddle()] = true
				count++
			}
		}
		switch {
		case count == 0:
			return g, nil
		case len(features) == previous: // they are at hubs
			rivals *= 4
			g, err = glueAmong(ctx, g, left, rivals)
		default:
			g, err = glue(ctx, g, left)
		}
		if err != nil {
			return nil, err
		}
		inBulk, previous = count > manyLeft, len(features)
	}
}

// below is a threshold.
type below float64

func (t below) holds(size float64) bool { return size < float64(t) || size == 0 }

// leftovers is the judge with one threshold, which looks only at some saddles.
type leftovers struct {
	threshold below
	saddles   []bool
}

func (l leftovers) reach(saddle int32) float64 {
	if !l.saddles[saddle] {
		return -1
	}
	return float64(l.threshold)
}

func (l leftovers) glues(f *fork) bool { return l.threshold.holds(f.size) }
