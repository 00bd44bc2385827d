package persistence

import (
	"context"
	"fmt"

	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/reeb"
)

// Simplify glues away the branches and loops of g whose persistence is below
// threshold, or is zero. It adds no loop and keeps every component whole. The
// result shares its Height and Order with g.
func Simplify(ctx context.Context, g *reeb.Graph, threshold float64) (*reeb.Graph, error) {
	if !(threshold >= 0) {
		return nil, fmt.Errorf("%w: the simplification threshold is %v; it must be 0 or more", metric.ErrOption, threshold)
	}
	return glue(ctx, g, below(threshold))
}

// below is the judge with one threshold.
type below float64

func (t below) reach(int32) float64 { return float64(t) }
func (t below) glues(f *fork) bool  { return f.size < float64(t) || f.size == 0 }
