package skeleton_test

import (
	"fmt"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

// BenchmarkExtract times each way in, on small and large clouds around one graph.
func BenchmarkExtract(b *testing.B) {
	type job func() (*skeleton.Graph, error)
	for _, n := range []int{100, 3000, 30_000, 300_000} {
		rows := shapes.Random(3, 12, 3, 1).Noisy(n, 0.01, 1).Points
		points := sure(metric.NewPoints(rows))
		with := func(opts ...skeleton.Option) func() job {
			return func() job { return func() (*skeleton.Graph, error) { return skeleton.Extract(rows, opts...) } }
		}
		of := func(space metric.Space, opts ...skeleton.Option) job {
			return func() (*skeleton.Graph, error) { return skeleton.ExtractSpace(b.Context(), space, opts...) }
		}
		for _, entry := range []struct {
			name    string
			most    int
			prepare func() job
		}{
			{"float64", n, with()},
			{"float32", n, func() job {
				narrow := make([][]float32, n)
				for i, p := range rows {
					narrow[i] = []float32{float32(p[0]), float32(p[1]), float32(p[2])}
				}
				return func() (*skeleton.Graph, error) { return skeleton.Extract(narrow) }
			}},
			{"gonum", n, func() job {
				dense := mat.NewDense(n, 3, points.Flat())
				return func() (*skeleton.Graph, error) { return skeleton.Extract(dense) }
			}},
			{"manhattan", n, func() job { return of(sure(points.WithMetric(metric.Manhattan))) }},
			{"angular", n, func() job { return of(sure(points.WithMetric(metric.Angular))) }},
			{"function", n, func() job { return of(sure(metric.NewFunc(n, points.Distance))) }},
			{"matrix", 3000, func() job {
				var upper []float64
				for i := range n {
					for j := i + 1; j < n; j++ {
						upper = append(upper, points.Distance(i, j))
					}
				}
				return of(sure(metric.NewCondensed(upper)))
			}},
			{"graph", n, func() job {
				graph := sure(neighbors.KNN(b.Context(), points, 12))
				return func() (*skeleton.Graph, error) { return skeleton.ExtractGraph(b.Context(), graph) }
			}},
			{"radius", n, func() job {
				return of(points, skeleton.WithRadius(1.3*sure(skeleton.Extract(points, skeleton.WithPlain())).Params.Radius))
			}},
			{"all rows", n, with(skeleton.WithSubset(n))},
			{"repair", n, with(skeleton.WithRepair(0.1))},
			{"tree", n, with(skeleton.WithTree())},
			{"plain", n, with(skeleton.WithPlain(), skeleton.WithSimplify(0.1))},
			{"plain repair", n, with(skeleton.WithPlain(), skeleton.WithSimplify(0.1), skeleton.WithRepair(0.1))},
			{"plain raw", n, with(skeleton.WithPlain())},
		} {
			if n > entry.most {
				continue
			}
			b.Run(fmt.Sprintf("%s/%d", entry.name, n), func(b *testing.B) {
				run := entry.prepare()
				for b.Loop() {
					sure(run())
				}
			})
		}
	}
}
