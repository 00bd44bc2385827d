package main

import (
	"math"
	"math/rand/v2"

	"github.com/skeleton/skeleton/examples/shapes"
)

const (
	runs, channels = 20, 5
	dimensions     = 48
	inBasin        = 0.4
)

// simulate returns n states of runs that start far apart, fall in fours into
// channels, and end in one oval basin at the origin.
func simulate(n int) shapes.Cloud {
	const steps = 12 // in each half of a run
	funnel := shapes.Figure{Vertices: [][]float64{{0, 0, 0}}}
	extend := func(from int32, to []float64) int32 {
		start := funnel.Vertices[from]
		for step := range steps {
			t := float64(step+1) / steps
			vertex := make([]float64, 3)
			for k := range vertex {
				vertex[k] = start[k] + t*(to[k]-start[k]) + 0.06*math.Sin(math.Pi*t)*math.Sin(5*to[(k+1)%3]+4*t)
			}
			funnel.Vertices, funnel.Edges = append(funnel.Vertices, vertex), append(funnel.Edges, [2]int32{from, int32(len(funnel.Vertices))})
			from = int32(len(funnel.Vertices) - 1)
		}
		return from
	}
	for channel := range channels {
		sin, cos := math.Sincos(2 * math.Pi * float64(channel) / channels)
		head := extend(0, []float64{-1, 1.1 * cos, 1.1 * sin})
		for run := range runs / channels {
			dz, dy := math.Sincos(2*math.Pi*float64(run*channels)/runs + float64(channel))
			extend(head, []float64{-2.1, 1.6*cos + 0.55*dy, 1.6*sin + 0.55*dz})
		}
	}
	cloud := funnel.Noisy(n-int(inBasin*float64(n)), 0.015, 1)
	random := rand.New(rand.NewPCG(1, 1))
	for len(cloud.Points) < n && cloud.Err == nil {
		cloud.Points = append(cloud.Points, []float64{0.15 + 0.12*random.NormFloat64(), 0.05 * random.NormFloat64(), 0.05 * random.NormFloat64()})
	}
	return cloud.Lifted(dimensions, 0.03, 1)
}
