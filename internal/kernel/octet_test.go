package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestOctetsMatchPortableCode(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		var (
			boxes     Boxes
			segments  Segments
			keys      [2][8]Key
			got, want Feet
		)
		p := [3]float64{rng.Float64(), rng.Float64(), rng.Float64()}
		for lane := range 8 {
			for k := range 3 {
				start, step := rng.NormFloat64(), rng.Float64()
				boxes.Low[k][lane], boxes.High[k][lane], segments.Start[k][lane], segments.Step[k][lane] = start, start+step, start, step
			}
			segments.Scale[lane] = rng.Float64()
		}
		boxes.Measure(&keys[0], &p)
		boxes.measure(&keys[1], &p)
		segments.Measure(&got, &p)
		segments.measure(&want, &p)
		for lane := range 8 {
			off := math.Abs(keys[0][lane].Squared()-keys[1][lane].Squared()) + math.Abs(got.Keys[lane].Squared()-want.Squared[lane]) +
				math.Abs(got.T[lane]-want.T[lane]) + math.Abs(got.Squared[lane]-want.Squared[lane])
			if !(off < 1e-12) || keys[0][lane].Lane() != lane || got.Keys[lane].Lane() != lane {
				t.Fatalf("lane %d: boxes give %v; segments give %v, want %v", lane, keys, got, want)
			}
		}
	}
}
