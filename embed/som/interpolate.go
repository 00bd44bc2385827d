package som

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/internal/fit"
	"github.com/skeleton/skeleton/internal/dense"
	"github.com/skeleton/skeleton/internal/kernel"
	"github.com/skeleton/skeleton/internal/landmark"
	"github.com/skeleton/skeleton/internal/parallel"
	"github.com/skeleton/skeleton/metric"
)

// interpolate puts each row at a mean of the images of its nearest landmarks.
// Landmarks whose images are far from the nearest one's count for little, so
// that no row lands in the middle of a tear.
func interpolate(ctx context.Context, s embed.Settings, space metric.Space, landmarks []int32, images dense.Matrix) (*metric.Points, error) {
	const k = 6
	lists, err := landmark.Nearest(ctx, space, landmarks, k, s.Workers, s.MemoryLimit)
	if err != nil {
		return nil, err
	}
	cell := math.Pow(float64(len(landmarks)), -2/float64(s.Dim)) // squared
	places := dense.New(space.Len(), s.Dim)
	err = parallel.For(ctx, s.Workers, places.Rows, parallel.Grain(k*s.Dim), func(_, lo, hi int) {
		for row := lo; row < hi; row++ {
			near, distances := lists.Row(row)
			first, total := images.Row(int(near[0])), 0.0
			copy(places.Row(row), first)
			for i := 0; i < len(near) && distances[0] > 0; i++ {
				image := images.Row(int(near[i]))
				nearness := (1 - distances[i]/distances[len(near)-1] + 1e-3) * (distances[0] / distances[i])
				weight := nearness * math.Exp(-kernel.SquaredDistance(image, first)/(16*cell))
				total += weight
				pull(places.Row(row), image, weight/total)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return fit.Points(places)
}
