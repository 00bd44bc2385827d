package neighbors

import (
	"testing"

	"github.com/skeleton/skeleton/metric"
)

func BenchmarkKNN(b *testing.B) {
	for _, c := range []struct {
		name   string
		shape  shape
		n, dim int
	}{
		{"glyph", curve, 100, 2},
		{"curve3", curve, 100_000, 3},
		{"curve64", curve, 20_000, 64},
		{"gaussian128", gaussian, 20_000, 128},
		{"masses", shapes["masses"], 100_000, 3},
	} {
		b.Run(c.name, func(b *testing.B) {
			p := draw(c.shape, 1, c.n, c.dim)
			for b.Loop() {
				must(KNN(b.Context(), p, 12))
			}
		})
	}
}

func BenchmarkFunc(b *testing.B) {
	space := asFunc(draw(curve, 1, 5000, 3))
	for name, opt := range map[string]Option{"scan": nil, "descent": WithApproximation(), "vantage": WithTriangleInequality()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				must(Nearest(b.Context(), space, 12, opt))
			}
		})
	}
}

func BenchmarkStages(b *testing.B) {
	ctx, shuffled := b.Context(), draw(curve, 1, 100_000, 3)
	p := shuffled.Subset(must(SpatialOrder(ctx, shuffled)))
	lists := must(Nearest(ctx, p, 12))
	g, index := must(lists.Graph(ctx)), must(NewIndex(ctx, must(metric.NewFlat(shuffled.Flat()[:3*2000], 3))))
	for name, stage := range map[string]func(){
		"SpatialOrder": func() { must(SpatialOrder(ctx, shuffled)) },
		"Nearest":      func() { must(Nearest(ctx, p, 12)) },
		"ListsGraph":   func() { must(lists.Graph(ctx)) },
		"Radius":       func() { must(Radius(ctx, p, 0.01)) },
		"Components":   func() { g.Components() },
		"Geodesic":     func() { must(Geodesic(ctx, g, 0)) },
		"NearestAll":   func() { must(index.NearestAll(ctx, shuffled, 1)) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				stage()
			}
		})
	}
}
