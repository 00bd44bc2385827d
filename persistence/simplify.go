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
	if err := g.Validate(); err != nil {
		return nil, err
	}
	// So many steps of search cost about as much as making the graph did.
	return simplify(ctx, g, threshold, 1<<20+8*len(g.Edges))
}

func simplify(ctx context.Context, g *reeb.Graph, threshold float64, steps int) (*reeb.Graph, error) {
	if !(threshold >= 0) {
		return nil, fmt.Errorf("%w: the simplification threshold is %v; it must be 0 or more", metric.ErrOption, threshold)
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
	if err := simplifyRanked(ctx, ranked, below(threshold), steps); err != nil {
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

// simplifyRanked glues all small branches and most small loops, and then the loops
// that the diagram still shows. That may make other features small, so it repeats.
//
// Those last loops are glued one by one, which disturbs their surroundings least,
// until the searches for them have taken so many steps. Then they are glued in bulk.
func simplifyRanked(ctx context.Context, g *reeb.Graph, small below, steps int) error {
	for branches := true; ; {
		if branches {
			if err := zipAll(ctx, g, small); err != nil {
				return err
			}
		}
		left, err := allFeatures(ctx, g)
		left = slices.DeleteFunc(left, func(f Feature) bool { return f.Kind == Component || !small.holds(f.Persistence()) })
		if len(left) == 0 {
			return err
		}
		count := len(left)
		loops := slices.DeleteFunc(left, func(f Feature) bool { return f.Kind != Loop })
		branches = len(loops) < count
		switch {
		case len(loops) == 0:
		case steps > 0:
			steps, err = glueEach(ctx, g, loops, small, steps)
		default:
			err = untangle(ctx, g, loops, small)
		}
		if err != nil {
			return err
		}
	}
}

// glueEach glues loops one by one, in about the given number of steps at most. It
// returns how many are left to spend, or 0 if they would be of no use.
func glueEach(ctx context.Context, g *reeb.Graph, loops []Feature, small below, steps int) (int, error) {
	j := &listed{newGluer(g), small, make([]bool, len(g.Order)), steps}
	for _, loop := range loops {
		j.saddles[loop.HighVertex] = true
	}
	if glued, err := j.gluer.sweep(ctx, j); !glued {
		return 0, err
	}
	g.Edges = j.gluer.graph().Edges
	return steps - j.gluer.steps, nil
}

// listed is the judge that looks only at some saddles, and only for so many steps.
type listed struct {
	gluer   *gluer
	small   below
	saddles []bool
	steps   int
}

func (l *listed) reach(saddle int32) float64 {
	if !l.saddles[saddle] || l.gluer.steps > l.steps {
		return -1
	}
	return float64(l.small)
}

func (l *listed) glues(f *fork) bool { return l.small.holds(f.size) }

// below is a threshold.
type below float64

func (t below) holds(size float64) bool { return size < float64(t) || size == 0 }
