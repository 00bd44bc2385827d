package persistence

import (
	"context"
	"fmt"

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
	small := below(threshold)
	g, err := zipAll(ctx, g, func(_ int32, depth float64) bool { return small.holds(depth) })
	// The diagram tells where the rest are. Gluing them may shrink others.
	for rivals, previous := fewRivals, 0; err == nil; {
		var features []Feature
		if features, err = allFeatures(ctx, g); err != nil {
			break
		}
		left := leftovers{small, map[int32]bool{}}
		for _, f := range features {
			if f.Kind != Component && small.holds(f.Persistence()) {
				left.saddles[f.saddle()] = true
			}
		}
		if len(left.saddles) == 0 {
			return g, nil
		}
		if len(features) != previous {
			g, err = glue(ctx, g, left)
		} else { // they are at hubs
			rivals *= 4
			g, err = glueAmong(ctx, g, left, rivals)
		}
		previous = len(features)
	}
	return nil, err
}

// below is a threshold.
type below float64

func (t below) holds(size float64) bool { return size < float64(t) || size == 0 }

// leftovers is the judge with one threshold, which looks only at some saddles.
type leftovers struct {
	threshold below
	saddles   map[int32]bool
}

func (l leftovers) reach(saddle int32) float64 {
	if !l.saddles[saddle] {
		return -1
	}
	return float64(l.threshold)
}

func (l leftovers) glues(f *fork) bool { return l.threshold.holds(f.size) }
