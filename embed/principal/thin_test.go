package principal

import (
	"slices"
	"testing"

	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/metric"
)

func TestThinningEqualsPeelingEveryPixel(t *testing.T) {
	for seed := range uint64(20) {
		points, _ := metric.NewPoints(shapes.Blob(1500, 2, seed).Points)
		got, _ := newRaster(points, 0.1+0.01*float64(seed))
		want, _ := newRaster(points, got.cell)
		if err := got.thin(t.Context()); err != nil {
			t.Fatal(err)
		}
		for _, side := range slices.Repeat([]int{0, 4, 2, 6}, 40) {
			next := slices.Clone(want.set)
			for pixel, ring := range want.ring {
				next[pixel] = want.set[pixel] && (want.set[ring[side]] || !want.spare(int32(pixel)))
			}
			want.set = next
		}
		if !slices.Equal(got.set, want.set) {
			t.Errorf("seed %d: the images differ", seed)
		}
	}
}
