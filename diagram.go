package skeleton

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/persistence"
)

// diagram returns the features of the Reeb graph, marked with which were kept.
func (d *sketch) diagram(ctx context.Context) ([]Feature, error) {
	before, err := persistence.Diagram(ctx, d.Reeb)
	if err != nil {
		return nil, err
	}
	after, err := persistence.Diagram(ctx, d.simplified)
	if err != nil {
		return nil, err
	}
	isNode := make(map[int32]bool, len(d.Nodes))
	for _, n := range d.Nodes {
		isNode[n.Vertex] = true
	}
	features := make([]Feature, len(before))
	var loops []*Feature
	for i, f := range before {
		features[i].Feature = f
		switch f.Kind {
		case persistence.Component:
			features[i].Kept = true
		case persistence.UpBranch:
			features[i].Kept = isNode[f.HighVertex]
		case persistence.DownBranch:
			features[i].Kept = isNode[f.LowVertex]
		case persistence.Loop:
			loops = append(loops, &features[i])
		}
	}
	survivors := slices.DeleteFunc(after, func(f persistence.Feature) bool { return f.Kind != persistence.Loop })
	markKeptLoops(loops, d.withoutOpened(survivors))
	for i := range features {
		f := &features[i]
		f.LowVertex, f.HighVertex = int32(d.row(f.LowVertex)), int32(d.row(f.HighVertex))
	}
	return features, nil
}

// withoutOpened removes, for each place where a loop was opened, the loop whose
// saddles are nearest to it.
func (d *sketch) withoutOpened(loops []persistence.Feature) []persistence.Feature {
	for _, v := range d.Opened {
		nearest, least := -1, math.Inf(1)
		for i, f := range loops {
			if away := d.points.Distance(d.row(v), d.row(f.LowVertex)) + d.points.Distance(d.row(v), d.row(f.HighVertex)); away < least {
				nearest, least = i, away
			}
		}
		if nearest >= 0 {
			loops = slices.Delete(loops, nearest, nearest+1)
		}
	}
	return loops
}

// markKeptLoops marks one of loops for each survivor. Gluing a neighbour can move
// a loop's saddles, so a survivor takes the closest in height if none has both.
func markKeptLoops(loops []*Feature, survivors []persistence.Feature) {
	bySaddles := make(map[[2]int32]int, len(survivors))
	for _, s := range survivors {
		bySaddles[[2]int32{s.LowVertex, s.HighVertex}]++
	}
	var rest []*Feature
	for _, f := range loops {
		if saddles := [2]int32{f.LowVertex, f.HighVertex}; bySaddles[saddles] > 0 {
			bySaddles[saddles]--
			f.Kept = true
		} else {
			rest = append(rest, f)
		}
	}
	slices.SortStableFunc(rest, func(a, b *Feature) int { return cmp.Compare(a.High, b.High) })
	for _, s := range survivors {
		saddles := [2]int32{s.LowVertex, s.HighVertex}
		if bySaddles[saddles] == 0 {
			continue
		}
		bySaddles[saddles]--
		var closest *Feature
		least := math.Inf(1)
		start, _ := slices.BinarySearchFunc(rest, s.High, func(f *Feature, high float64) int { return cmp.Compare(f.High, high) })
		for _, step := range [2]int{1, -1} {
			for i := start + min(step, 0); 0 <= i && i < len(rest) && math.Abs(rest[i].High-s.High) < least; i += step {
				if shift := math.Abs(rest[i].High-s.High) + math.Abs(rest[i].Low-s.Low); !rest[i].Kept && shift < least {
					closest, least = rest[i], shift
				}
			}
		}
		if closest != nil {
			closest.Kept = true
		}
	}
}
