package view

import (
	"context"
	"errors"
	"slices"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/view/internal/colors"
)

// maxArcs is the number of arcs past which no finer level is computed.
const maxArcs = 10_000

// A level is the skeleton at one setting of the slider.
type level struct {
	// Flag and Code give the level. They are empty if no option is known to.
	Flag string `json:"flag"`
	Code string `json:"code"`
	// Threshold is the persistence that features need, if it is the same everywhere.
	Threshold  float64 `json:"threshold"`
	Components int     `json:"components"`
	Loops      int     `json:"loops"`

	Nodes array `json:"nodes"`
	// Arc i has the Vertices from Starts[i] to Starts[i+1], each at some T.
	Vertices array `json:"vertices"`
	Starts   array `json:"starts"`
	T        array `json:"t"`
	// These have an entry for each arc.
	From         array     `json:"from"`
	To           array     `json:"to"`
	Color        array     `json:"color"`
	Repaired     array     `json:"repaired"`
	Count        array     `json:"count"`
	Length       []float64 `json:"length"`
	EndToEnd     []float64 `json:"endToEnd"`
	Radius       []float64 `json:"radius"`
	Significance []float64 `json:"significance"`
	// These have an entry for each shown row. T is in 255ths.
	PointArc array `json:"pointArc"`
	PointT   array `json:"pointT"`
	// Kept has an entry for each shown feature.
	Kept array `json:"kept"`
}

// allLevels returns the levels from coarse to fine, and which is the skeleton as given.
func (b *builder) allLevels(ctx context.Context, features []int) (levels []*level, start int, err error) {
	own, coarser, finer := ladder(b.graph, b.levels-1)
	given, err := b.level(b.graph, features)
	if err != nil {
		return nil, 0, err
	}
	done := 0
	resimplify := func(r rung) (*skeleton.Graph, error) {
		done++
		b.progress(float64(done) / float64(len(coarser)+len(finer)+2))
		return b.graph.Resimplify(ctx, r.option(), skeleton.WithWorkers(b.workers))
	}
	// climb returns the levels of rungs, but for those that look like the one before.
	climb := func(previous *skeleton.Graph, rungs []rung, enough func(*skeleton.Graph) bool) (levels []*level, err error) {
		for _, r := range rungs {
			if enough(previous) {
				break
			}
			g, err := resimplify(r)
			if err != nil {
				return nil, err
			}
			if !alike(g, previous) {
				l, err := b.level(g, features)
				if err != nil {
					return nil, err
				}
				levels, previous = append(levels, l.at(r)), g
			}
		}
		return levels, nil
	}

	// The skeleton may have been edited since, and then its own option no longer gives it.
	unedited, err := resimplify(own)
	switch {
	case errors.Is(err, skeleton.ErrNoSource):
		return []*level{given}, 0, nil
	case err != nil:
		return nil, 0, err
	case alike(unedited, b.graph):
		given.at(own)
	case b.levels > 1:
		finer = append([]rung{own}, finer[:max(0, len(finer)-1)]...)
	}
	below, err := climb(b.graph, coarser, func(g *skeleton.Graph) bool { return keptCount(g) == 0 })
	if err != nil {
		return nil, 0, err
	}
	above, err := climb(b.graph, finer, func(g *skeleton.Graph) bool { return len(g.Arcs) > maxArcs })
	slices.Reverse(below)
	return slices.Concat(below, []*level{given}, above), len(below), err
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

func (l *level) at(r rung) *level {
	l.Flag, l.Code = r.spelling()
	l.Threshold = r.threshold
	return l
}

func (b *builder) level(g *skeleton.Graph, features []int) (*level, error) {
	measures, err := g.Measure()
	if err != nil {
		return nil, err
	}
	drawing, err := b.scene.Draw(g)
	if err != nil {
		return nil, err
	}
	s, arcs := &b.store, len(g.Arcs)
	l := &level{
		Nodes:    b.putPlaces(drawing.Nodes),
		From:     putEach(s, arcs, func(i int) int32 { return int32(g.Arcs[i].From) }),
		To:       putEach(s, arcs, func(i int) int32 { return int32(g.Arcs[i].To) }),
		Color:    put(s, colors.OfArcs(g)),
		Repaired: putEach(s, arcs, func(i int) uint8 { return bit(g.Arcs[i].Repaired) }),
		Count:    putEach(s, arcs, func(i int) int32 { return int32(measures[i].Points) }),
		PointArc: putEach(s, len(b.shown), func(i int) int32 { return int32(g.Phi[b.shown[i]].Arc) }),
		PointT:   putEach(s, len(b.shown), func(i int) uint8 { return toByte(g.Phi[b.shown[i]].T) }),
		Kept: putEach(s, len(features), func(i int) uint8 {
			return bit(features[i] < len(g.Diagram) && g.Diagram[features[i]].Kept)
		}),
	}
	l.Components, l.Loops = g.Betti()
	l.Vertices, l.Starts = b.putLines(drawing.Arcs)
	var t []float32
	for i, m := range measures {
		for _, along := range m.T {
			t = append(t, float32(along))
		}
		l.Length, l.EndToEnd = append(l.Length, rounded(m.Length, 7)), append(l.EndToEnd, rounded(m.EndToEnd, 5))
		l.Radius, l.Significance = append(l.Radius, rounded(m.MeanRadius, 5)), append(l.Significance, rounded(g.Arcs[i].Significance, 5))
	}
	l.T = put(s, t)
	return l, nil
}

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}
