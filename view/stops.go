package view

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/persistence"
)

// maxArcs is the number of arcs past which no finer level is computed.
const maxArcs = 10_000

// A stop is a skeleton on the slider, and the rung that gives it, if one does.
type stop struct {
	graph *skeleton.Graph
	rung  *rung
}

// stops returns the skeletons that differ, from coarse to fine, and which is the one given.
func (b *builder) stops(ctx context.Context) (stops []stop, start int, err error) {
	own, coarser, finer := ladder(b.graph, b.levels-1)
	// Its own option may not give a skeleton that was edited, and none gives one that
	// was loaded. Any other rung would show the second.
	var redo []rung
	if b.graph.Params.Edited || len(coarser)+len(finer) == 0 {
		redo = []rung{own}
	}
	var mu sync.Mutex
	done := 0
	report := func() {
		mu.Lock()
		defer mu.Unlock()
		done++
		b.progress(float64(done) / float64(len(redo)+len(coarser)+len(finer)+1))
	}
	climb := func(rungs []rung, enough func(*skeleton.Graph) bool) (stops []stop, err error) {
		for g := b.graph; len(rungs) > 0 && !enough(g); rungs = rungs[1:] {
			if g, err = b.graph.Resimplify(ctx, rungs[0].option(), skeleton.WithWorkers(b.workers)); err != nil {
				return nil, err
			}
			stops = append(stops, stop{g, &rungs[0]})
			report()
		}
		return stops, nil
	}
	climbs := [...]struct {
		rungs  []rung
		enough func(*skeleton.Graph) bool
		stops  []stop
		err    error
	}{
		{rungs: redo, enough: func(*skeleton.Graph) bool { return false }},
		{rungs: coarser, enough: func(g *skeleton.Graph) bool { return keptCount(g) == 0 }},
		{rungs: finer, enough: func(g *skeleton.Graph) bool { return len(g.Arcs) > maxArcs }},
	}
	// Half of a climb runs on one core, so they overlap unless the workers are limited.
	atOnce := 1
	if b.workers == 0 {
		atOnce = len(climbs)
	}
	err = parallel.For(ctx, atOnce, len(climbs), 1, func(_, i, _ int) {
		climbs[i].stops, climbs[i].err = climb(climbs[i].rungs, climbs[i].enough)
	})
	given := stop{graph: b.graph}
	if err = cmp.Or(err, climbs[0].err, climbs[1].err, climbs[2].err); errors.Is(err, skeleton.ErrNoSource) {
		return []stop{given}, 0, nil
	} else if err != nil {
		return nil, 0, err
	}
	unedited, below, above := climbs[0].stops, climbs[1].stops, climbs[2].stops
	if len(unedited) > 0 && !alike(unedited[0].graph, b.graph) {
		above = append(unedited, above...)
		above = above[:min(len(above), b.levels-1-len(below))]
	} else if len(unedited)+len(below)+len(above) > 0 {
		given.rung = &own
	}
	distinct := func(stops []stop) []stop {
		return slices.CompactFunc(append([]stop{given}, stops...), func(a, b stop) bool { return alike(a.graph, b.graph) })
	}
	below = distinct(below)[1:]
	slices.Reverse(below)
	return append(below, distinct(above)...), len(below), nil
}

// keptCount returns the number of branches and loops that were kept.
func keptCount(g *skeleton.Graph) (count int) {
	for _, f := range g.Diagram {
		if f.Kept && f.Kind != persistence.Component {
			count++
		}
	}
	return count
}

// alike reports whether two skeletons have the same arcs.
func alike(a, b *skeleton.Graph) bool {
	return len(a.Nodes) == len(b.Nodes) && slices.EqualFunc(a.Arcs, b.Arcs, func(a, b skeleton.Arc) bool {
		return a.From == b.From && a.To == b.To && a.Length == b.Length
	})
}
