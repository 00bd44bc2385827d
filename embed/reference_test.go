package embed

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/skeleton/skeleton/embed/quality"
	"github.com/skeleton/skeleton/metric"
)

// sameAxes checks that got is want, up to the sign of each axis.
func sameAxes(t *testing.T, what string, got *metric.Points, want [][]float64, tolerance float64) {
	t.Helper()
	a, b := coordinates(got).Transpose(), coordinates(must(metric.NewPoints(want))).Transpose()
	for axis := range b.Rows {
		floats.Scale(math.Copysign(1, floats.Dot(a.Row(axis), b.Row(axis))), a.Row(axis))
	}
	near(t, what+": largest difference", floats.Distance(a.Data, b.Data, math.Inf(1)), 0, tolerance)
}

// The reference values come from scikit-learn, R's MASS and cvxpy, by testdata/reference.py.
func TestAgainstOtherLibraries(t *testing.T) {
	var want struct {
		K                                                          int
		Input, PCA, ManhattanMDS, Isomap, RadiusIsomap, Eigenmaps  [][]float64
		Variances                                                  []float64
		Retained, Trustworthiness, Continuity, SMACOF, Sammon, MVU float64
	}
	if err := json.Unmarshal(must(os.ReadFile("testdata/reference.json")), &want); err != nil {
		t.Fatal(err)
	}
	x, graph := must(metric.NewPoints(want.Input)), Neighborhood{K: want.K}

	pca := run(t, PCA{}, x)
	sameAxes(t, "PCA", pca.Points, want.PCA, 1e-8)
	near(t, "error of the variances", floats.Distance(pca.Eigenvalues, want.Variances, 1), 0, 1e-8)
	near(t, "PCA's cost", pca.Cost, 1-want.Retained, 1e-8)
	sameAxes(t, "MDS", run(t, MDS{}, x).Points, want.PCA, 1e-7)
	sameAxes(t, "Manhattan MDS", run(t, MDS{}, must(x.WithMetric(metric.Manhattan))).Points, want.ManhattanMDS, 1e-7)
	sameAxes(t, "Isomap", run(t, Isomap{Neighborhood: graph}, x).Points, want.Isomap, 1e-7)
	sameAxes(t, "Isomap by radius", run(t, Isomap{Neighborhood: Neighborhood{Radius: 1.5}}, x).Points, want.RadiusIsomap, 1e-7)
	sameAxes(t, "MDS on path lengths", run(t, MDS{}, must(graph.Distances(t.Context(), x, Settings{}))).Points, want.Isomap, 1e-7)
	sameAxes(t, "Eigenmaps", run(t, Eigenmaps{Neighborhood: graph}, x).Points, want.Eigenmaps, 1e-6)

	scores := must(quality.Summarize(t.Context(), x, pca.Points, want.K))
	near(t, "trustworthiness", scores.Trustworthiness, want.Trustworthiness, 1e-9)
	near(t, "continuity", scores.Continuity, want.Continuity, 1e-9)
	near(t, "retained variance", scores.RetainedVariance, want.Retained, 1e-8)

	smacof, sammon := run(t, SMACOF{}, x), run(t, Sammon{}, x)
	near(t, "SMACOF's cost", smacof.Cost, math.Pow(must(quality.Stress(t.Context(), x, smacof.Points)).Stress, 2), 1e-12)
	var misfit, total float64
	for _, p := range must(quality.Shepard(t.Context(), x, sammon.Points, math.MaxInt)) {
		misfit, total = misfit+math.Pow(p.Output-p.Input, 2)/p.Input, total+p.Input
	}
	near(t, "Sammon's cost", sammon.Cost, misfit/total, 1e-12)
	const rounding = 1e-10 // of the reference values
	if smacof.Cost > want.SMACOF+rounding || sammon.Cost > want.Sammon+rounding {
		t.Errorf("SMACOF and Sammon reach %v and %v, want at most %v and %v", smacof.Cost, sammon.Cost, want.SMACOF, want.Sammon)
	}
	near(t, "MVU's variance, as a share of the optimum", -run(t, MVU{Neighborhood: graph}, x).Cost/want.MVU, 1, 0.002)
}
