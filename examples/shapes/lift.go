package shapes

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Lifted bends c and its figure smoothly into dim dimensions, and adds Gaussian
// noise in all of them that moves each point by about noise. It suits figures a
// few units across: distances never shrink, and grow by a half or so.
func (c Cloud) Lifted(dim int, noise float64, seed uint64) Cloud {
	own := c.dim()
	if own == 0 {
		return c
	}
	dim = max(dim, own)
	rows := len(c.Points) + len(c.Vertices) + mostPieces*len(c.Edges) + 2*own // the last for waves and mirrors
	if err := cmp.Or(c.check(own), checkSpread("noise", noise), checkSize(float64(rows), dim)); err != nil {
		return Cloud{Err: err}
	}
	rng := newRand(seed + 1<<32) // not the stream that drew c, if the seed is the same
	waves, phases := make([][]float64, dim-own), make([]float64, dim-own)
	for k := range waves {
		waves[k], phases[k] = jitter(make([]float64, own), 2, rng), 2*math.Pi*rng.Float64()
	}
	// Reflections mix the figure's own axes with the added ones.
	mirrors := make([][]float64, own)
	for k := range mirrors {
		mirrors[k] = direction(dim, rng)
		mirrors[k][k] += math.Copysign(1, mirrors[k][k])
		normalised(mirrors[k])
	}
	lift := func(p []float64) []float64 {
		q := append(make([]float64, 0, dim), p...)
		for k, wave := range waves {
			q = append(q, 0.7*math.Sin(floats.Dot(wave, p)+phases[k])/math.Sqrt(float64(len(waves))))
		}
		for _, mirror := range mirrors {
			floats.AddScaled(q, -2*floats.Dot(q, mirror), mirror)
		}
		return q
	}
	c.Figure, c.Points = c.subdivided().mapped(lift), slices.Clone(c.Points)
	for i, p := range c.Points {
		c.Points[i] = jitter(lift(p), noise/math.Sqrt(float64(dim)), rng)
	}
	return c
}

// mostPieces bounds those of one edge.
const mostPieces = 100

// subdivided cuts the edges of f into pieces short enough to follow a bend.
func (f Figure) subdivided() Figure {
	const pieceLength = 0.03
	fine := Figure{Vertices: slices.Clone(f.Vertices)}
	for e, edge := range f.Edges {
		pieces, from := max(1, int(min(f.edgeLength(e)/pieceLength, mostPieces))), edge[0]
		for i := 1; i <= pieces; i++ {
			to := edge[1]
			if i < pieces {
				to = int32(len(fine.Vertices))
				fine.Vertices = append(fine.Vertices, f.at(e, float64(i)/float64(pieces)))
			}
			fine.Edges, fine.Thickness = append(fine.Edges, [2]int32{from, to}), append(fine.Thickness, f.thickness(e))
			from = to
		}
	}
	return fine
}
