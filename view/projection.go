package view

import (
	"context"
	"image/color"
	"slices"

	"github.com/skeleton/skeleton/embed/quality"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/internal/colors"
	"github.com/skeleton/skeleton/view/internal/scene"
	"github.com/skeleton/skeleton/view/internal/voronoi"
)

const (
	// maxJudged is the most rows that a projection is judged on. The page holds a
	// byte for each pair of them.
	maxJudged = 2000
	neighbors = 12
)

// A projection says how far a view of more dimensions can be trusted, on a
// sample of the rows. All but Solid is about the flat view that the page opens with.
type projection struct {
	Name string `json:"name"`
	K    int    `json:"k"`
	Flat trust  `json:"flat"`
	// Solid is about all three axes, if there are three.
	Solid *trust `json:"solid"`

	// Judged lists the rows of the sample, as indices among those shown. Each has
	// a Voronoi cell, with the Corners from Starts[i] to Starts[i+1].
	Judged  array `json:"judged"`
	Corners array `json:"corners"`
	Starts  array `json:"starts"`
	// Each judged row's colour in each view.
	Faults      array `json:"faults"`
	Compression array `json:"compression"`
	Stretching  array `json:"stretching"`
	// Distances has the input distance of each pair i > j, at i(i-1)/2 + j, in
	// 255ths of Furthest.
	Distances array   `json:"distances"`
	Furthest  float64 `json:"furthest"`
	// The keys to the views. FaultKey is 16 by 16, with tears upwards.
	FaultKey        array `json:"faultKey"`
	CompressionRamp array `json:"compressionRamp"`
	StretchingRamp  array `json:"stretchingRamp"`
	ProximityRamp   array `json:"proximityRamp"`
}

type trust struct {
	Trustworthiness float64 `json:"trustworthiness"`
	Continuity      float64 `json:"continuity"`
	// Retained is the share of the variance that is shown, or 0 if that means nothing.
	Retained float64 `json:"retained"`
}

// projection returns nil if the page shows the data as it is, or has no distances to judge by.
func (b *builder) projection(ctx context.Context, points *metric.Points) (*projection, error) {
	p, input := &projection{}, b.distances
	if points != nil && b.graph.Params.Coordinates {
		measured, err := points.WithMetric(b.graph.Params.Metric)
		if err != nil {
			return nil, err
		}
		input = measured
	} else if points != nil && input == nil {
		input = points
	}
	switch {
	case input == nil || len(b.shown) < 4:
		return nil, nil
	case b.scene.Embedded:
		p.Name = "an embedding"
	case points == nil:
		p.Name = "a layout by landmark MDS"
	case b.scene.Projected:
		p.Name = "a projection on the principal axes"
	default:
		return nil, nil
	}
	judged := scene.Sample(len(b.shown), maxJudged)
	rows := make([]int32, len(judged))
	for i, shown := range judged {
		rows[i] = b.shown[shown]
	}
	input, p.Judged = metric.Subset(input, rows), put(&b.store, judged)
	places := b.place(rows)
	if err := b.judge(ctx, p, input, places); err != nil {
		return nil, err
	}
	if share := b.scene.Retained; b.scene.Projected && !b.scene.Embedded && points != nil {
		p.Flat.Retained, p.Solid.Retained = share[0]+share[1], share[0]+share[1]+share[2]
	}
	cells, err := voronoi.Cells(ctx, b.workers, places, voronoi.Reach(places))
	if err != nil {
		return nil, err
	}
	p.Corners, p.Starts = b.putLines(cells)
	return p, b.addDistances(ctx, p, input)
}

func (b *builder) judge(ctx context.Context, p *projection, input metric.Space, places []scene.Vec) error {
	s, n := &b.store, len(places)
	p.K = min(neighbors, (n-1)/2)
	ranks := func(dim int) (*metric.Points, *quality.RankScores, error) {
		output, err := scene.Space(places, dim)
		if err != nil {
			return nil, nil, err
		}
		scores, err := quality.Ranks(ctx, input, output, p.K, quality.WithWorkers(b.workers))
		return output, scores, err
	}
	if b.scene.Deep {
		_, solid, err := ranks(3)
		if err != nil {
			return err
		}
		p.Solid = &trust{Trustworthiness: solid.Trustworthiness, Continuity: solid.Continuity}
	}
	plane, flat, err := ranks(2)
	if err != nil {
		return err
	}
	strain, err := quality.Distortion(ctx, input, plane, p.K, quality.WithWorkers(b.workers))
	if err != nil {
		return err
	}
	p.Flat = trust{Trustworthiness: flat.Trustworthiness, Continuity: flat.Continuity}
	p.Faults = putColors(s, n, func(i int) color.RGBA {
		return colors.Faults(flat.FalseNeighbors[i]/colors.WorstFault, flat.Tears[i]/colors.WorstFault)
	})
	p.Compression = putColors(s, n, func(i int) color.RGBA { return colors.Compression(strain.Compression[i]) })
	p.Stretching = putColors(s, n, func(i int) color.RGBA { return colors.Stretching(strain.Stretching[i]) })
	p.FaultKey = putColors(s, 256, func(i int) color.RGBA { return colors.Faults(float64(i%16)/15, float64(15-i/16)/15) })
	p.CompressionRamp, p.StretchingRamp = putRamp(s, colors.Compression), putRamp(s, colors.Stretching)
	p.ProximityRamp = putRamp(s, colors.Proximity)
	return nil
}

func (b *builder) addDistances(ctx context.Context, p *projection, input metric.Space) error {
	n := input.Len()
	distances := make([]float64, n*(n-1)/2)
	err := parallel.For(ctx, b.workers, n, 16, func(_, lo, hi int) {
		for i := lo; i < hi; i++ {
			for j := range i {
				distances[i*(i-1)/2+j] = input.Distance(i, j)
			}
		}
	})
	p.Furthest = slices.Max(distances)
	p.Distances = putEach(&b.store, len(distances), func(i int) uint8 { return toByte(distances[i] / max(p.Furthest, 1e-300)) })
	return err
}
