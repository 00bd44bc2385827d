package sample

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/internal/unionfind"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// Two components are one if the gap between them is at most this many times the
// reach of the points behind it.
const smallGap = 4.0

// bridge joins the components of s across small gaps, by one edge each.
func (c *cloud) bridge(ctx context.Context, s *Sample, reach []float64) error {
	labels, count := s.Graph.Components()
	if count == 1 {
		return nil
	}
	gaps, err := c.findGaps(ctx, s.Graph, labels, count)
	if err != nil {
		return err
	}
	// The last points before a gap are sparse, so look two steps behind them.
	behind := func(v int) float64 {
		least := reach[v]
		for _, u := range s.Graph.Neighbors(v) {
			for _, w := range s.Graph.Neighbors(int(u)) {
				least = min(least, reach[w])
			}
		}
		return least
	}
	var bridges []neighbors.Edge
	joined := unionfind.New(count)
	for _, gap := range gaps {
		if gap.Length <= smallGap*math.Sqrt(behind(gap.From)*behind(gap.To)) && joined.Union(labels[gap.From], labels[gap.To]) {
			bridges = append(bridges, gap)
		}
	}
	if c.lists = nil; len(bridges) > 0 {
		s.Graph, err = s.Graph.WithEdges(ctx, bridges)
	}
	return err
}

// findGaps returns the closest points of nearby components, nearest first.
// Neighbours in ever thinner subsets reach ever further, and each such pair is
// then walked to where the two components are closest.
func (c *cloud) findGaps(ctx context.Context, g *neighbors.Graph, labels []int32, count int) ([]neighbors.Edge, error) {
	const levels, k = 4, 12
	closest := map[[2]int32]neighbors.Edge{}
	members, lists := where(len(labels), func(int32) bool { return true }), c.lists
	for level := 1; ; level++ {
		for i, v := range members {
			near, distances := lists.Row(i)
			for e, j := range near {
				u := members[j]
				if labels[u] == labels[v] {
					continue
				}
				pair := [2]int32{min(labels[u], labels[v]), max(labels[u], labels[v])}
				if known, ok := closest[pair]; !ok || distances[e] < known.Length {
					closest[pair] = neighbors.Edge{From: int(v), To: int(u), Length: distances[e]}
				}
			}
		}
		if level == levels {
			break
		}
		chosen, present := c.choose(len(members), len(members)/thinning), make([]bool, count)
		members = pick(members, where(len(members), func(i int32) bool {
			first := !present[labels[members[i]]]
			present[labels[members[i]]] = true
			return first || chosen[i]
		}))
		var err error
		if lists, err = c.nearest(ctx, metric.Subset(c.space, members), k); err != nil {
			return nil, err
		}
	}
	var gaps []neighbors.Edge
	for _, gap := range closest {
		gaps = append(gaps, narrow(c.space, g, gap))
	}
	slices.SortFunc(gaps, func(a, b neighbors.Edge) int {
		return cmp.Or(cmp.Compare(a.Length, b.Length), a.From-b.From, a.To-b.To)
	})
	return gaps, nil
}

// narrow moves each end of gap along g while that shortens it.
func narrow(space metric.Space, g *neighbors.Graph, gap neighbors.Edge) neighbors.Edge {
	for idle := 0; idle < 2; idle++ {
		for _, u := range g.Neighbors(gap.From) {
			if d := space.Distance(int(u), gap.To); d < gap.Length {
				gap.From, gap.Length, idle = int(u), d, -1
			}
		}
		gap.From, gap.To = gap.To, gap.From
	}
	return gap
}
