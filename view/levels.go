package view

import (
	"context"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/view/internal/colors"
)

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
	stops, start, err := b.stops(ctx)
	if err != nil {
		return nil, 0, err
	}
	for _, s := range stops {
		l, err := b.level(s.graph, features)
		if err != nil {
			return nil, 0, err
		}
		if s.rung != nil {
			l.Flag, l.Code = s.rung.spelling()
			l.Threshold = s.rung.threshold
		}
		levels = append(levels, l)
	}
	return levels, start, nil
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
