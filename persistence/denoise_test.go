package persistence_test

import (
	"testing"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/internal/oracle"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors/sample"
	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/reeb"
)

// No one threshold serves here: the small ring is smaller than the noise of the large.
func TestDenoiseJudgesEachLoopByItsOwnSampling(t *testing.T) {
	rows := shapes.Ring().Noisy(4000, 0.12, 1).Points
	for _, p := range shapes.Ring().Noisy(4000, 0.12, 2).Points {
		rows = append(rows, []float64{3 + p[0]/200, p[1] / 200})
	}
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	points, err := metric.NewPoints(rows)
	check(err)
	s, err := sample.New(t.Context(), points)
	check(err)
	height, _, err := reeb.Heights(t.Context(), s.Graph)
	check(err)
	raw, err := reeb.New(t.Context(), complex.Flag(s.Graph), height)
	check(err)
	clean, err := persistence.Denoise(t.Context(), raw, s, points, 1)
	check(err)
	check(clean.Validate())
	_, before := raw.Betti()
	if components, loops := clean.Betti(); before < 20 || components != 2 || loops != 2 {
		t.Errorf("%d loops became %d, in %d components", before, loops, components)
	}
}

func TestDenoiseFallsBackOnAThresholdWhenItsEffortIsSpent(t *testing.T) {
	ctx := t.Context()
	points := oracle.Must(metric.NewPoints(shapes.Theta().Noisy(3000, 0.05, 1).Points))
	s := oracle.Must(sample.New(ctx, points))
	height, _, err := reeb.Heights(ctx, s.Graph)
	if err != nil {
		t.Fatal(err)
	}
	raw := oracle.Must(reeb.New(ctx, complex.Flag(s.Graph), height))
	clean := oracle.Must(persistence.DenoiseWithEffort(ctx, raw, s, points, 1, 0))
	_, before := raw.Betti()
	if components, loops := clean.Betti(); before < 10 || components != 1 || loops != 2 || clean.Validate() != nil {
		t.Errorf("%d loops became %d, in %d components", before, loops, components)
	}
}
