package embed

import (
	"errors"
	"fmt"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/skeleton/skeleton/metric"
)

func TestPCAMatchesSVDFarFromTheOrigin(t *testing.T) {
	for _, size := range [][2]int{{500, 13}, {30, 200}, {200, 70}} {
		x := gaussian(size[0], size[1], 1)
		var svd stat.PC
		if !svd.PrincipalComponents(mat.NewDense(x.Rows, x.Cols, x.Data), nil) {
			t.Fatal("no SVD")
		}
		want := svd.VarsTo(nil)
		floats.AddConst(1e7, x.Data)
		p := must(PCA{Settings: Settings{Dim: 5}}.Fit(t.Context(), asPoints(x)))
		near(t, "error of the variances", floats.Distance(p.Variances, want[:5], 1), 0, 1e-6)
		near(t, "total variance", p.TotalVariance, floats.Sum(want), 1e-6)
		axes := coordinates(must(p.Project(t.Context(), asPoints(x)))).Transpose()
		for axis := range axes.Rows {
			mean, variance := stat.MeanVariance(axes.Row(axis), nil)
			near(t, "projected mean", mean, 0, 1e-6)
			near(t, "projected variance", variance, want[axis], 1e-6)
		}
		if _, err := p.Project(t.Context(), flat(3, 2, 2)); !errors.Is(err, metric.ErrShape) {
			t.Errorf("other columns give %v", err)
		}
	}
}

func BenchmarkPCA(b *testing.B) {
	for _, c := range []struct{ rows, cols, dim, steps int }{{250_000, 64, 2, 0}, {3000, 1024, 32, 2}} {
		b.Run(fmt.Sprint(c), func(b *testing.B) {
			x := flat(c.rows, 20, c.cols)
			for b.Loop() {
				run(b, PCA{Settings{Dim: c.dim}, c.steps}, x)
			}
		})
	}
}
