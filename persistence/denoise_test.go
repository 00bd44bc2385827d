package persistence_test

import (
	"testing"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/examples/shapes"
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
