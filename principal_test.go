package skeleton_test

import (
	"errors"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
)

func TestCombinationsDescribeThePointsAsGiven(t *testing.T) {
	const noise = 0.04
	cloud := shapes.Theta().Noisy(2000, noise, 1)
	for name, opts := range map[string][]skeleton.Option{
		"ridge": {skeleton.WithRidge(0)},
		"arcs":  {skeleton.WithPrincipalArcs()},
	} {
		g, err := skeleton.Extract(cloud.Points, opts...)
		if err != nil {
			t.Fatal(err)
		}
		again, err := g.Resimplify(t.Context(), skeleton.WithSimplify(0.5))
		if err != nil {
			t.Fatal(err)
		}
		for _, g := range []*skeleton.Graph{g, again} {
			var offsets, radii []float64
			for _, arc := range g.Arcs {
				offsets, radii = append(offsets, cloud.Distances(arc.Path)...), append(radii, arc.Radius...)
			}
			offset, radius := stat.Mean(offsets, nil), stat.Mean(radii, nil)
			if components, loops := g.Betti(); g.Validate() != nil || components != 1 || loops != 2 || offset > noise/3 || math.Abs(radius/noise-1) > 0.2 {
				t.Errorf("%s: %d components and %d loops, off by %v, radius %v: %v", name, components, loops, offset, radius, g.Validate())
			}
			if (g.Params.Ridge > 0) != (name == "ridge") || g.Params.PrincipalArcs == (name == "ridge") {
				t.Errorf("%s: %+v", name, g.Params)
			}
		}
	}
}

func TestCombinationsCentreThePlainSkeleton(t *testing.T) {
	cloud := shapes.Y().Noisy(2000, 0.04, 1)
	offset := func(opt skeleton.Option) float64 {
		g, err := skeleton.Extract(cloud.Points, skeleton.WithPlain(), skeleton.WithRadius(0.12), skeleton.WithSimplify(0.4), opt)
		if err != nil {
			t.Fatal(err)
		}
		if radius := stat.Mean(g.Arcs[g.Phi[0].Arc].Radius, nil); radius < 0.025 {
			t.Errorf("a radius of %v is not that of the points", radius)
		}
		sum, length := 0.0, 0.0
		for _, arc := range g.Arcs {
			sum, length = sum+arc.Length*stat.Mean(cloud.Distances(arc.Path), nil), length+arc.Length
		}
		return sum / length
	}
	if plain, ridge, arcs := offset(nil), offset(skeleton.WithRidge(0)), offset(skeleton.WithPrincipalArcs()); ridge >= plain || arcs >= plain {
		t.Errorf("off by %v, by %v on ridges and by %v with principal arcs", plain, ridge, arcs)
	}
}

func TestCombinationsOnOtherInput(t *testing.T) {
	rows := shapes.Ring().Noisy(600, 0.03, 1).Points
	for _, row := range rows {
		row[0] = math.Remainder(row[0]+180, 360) // across the date line
	}
	flat, _ := metric.NewPoints(rows)
	sphere, _ := flat.WithMetric(metric.GreatCircle)
	distances, _ := metric.NewFunc(sphere.Len(), sphere.Distance)
	for _, opt := range []skeleton.Option{skeleton.WithRidge(8000), skeleton.WithPrincipalArcs()} {
		g, err := skeleton.ExtractSpace(t.Context(), sphere, opt)
		if err != nil || g.Validate() != nil || len(g.Arcs) != 1 || math.Abs(g.Arcs[0].Length/698e3-1) > 0.03 {
			t.Errorf("a ring on the Earth gave %v: %v", g.Params, err)
		}
		if _, err := skeleton.ExtractSpace(t.Context(), distances, opt); !errors.Is(err, metric.ErrOption) {
			t.Errorf("distances gave %v", err)
		}
		if g, err := skeleton.Extract([][]float64{{1, 1}, {1, 1}}, opt); err != nil || g.Validate() != nil {
			t.Errorf("one place gave %v", err)
		}
	}
}
