package main

import (
	"math"
	"math/rand/v2"
	"strconv"

	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
)

// The town has 4 by 3 blocks. Distances are in metres.
const (
	columns, rows = 4, 3
	block         = 250
	betweenFixes  = 35
	noise         = 5
)

// drive simulates trips through a town of bent streets. Each turns at random, and
// waits at some crossings.
func drive(trips int) (*format.Input, error) {
	random := rand.New(rand.NewPCG(1, 1))
	var fixes [][]float64
	var labels []string
	for trip := range trips {
		record := func(x, y float64) {
			east := block*(x+0.2*math.Sin(1.3*y)) + noise*random.NormFloat64()
			north := block*(y+0.15*math.Sin(x)) + noise*random.NormFloat64()
			const degree = metric.EarthRadius * math.Pi / 180
			fixes, labels = append(fixes, []float64{10 + east/(degree*math.Sqrt2/2), 45 + north/degree}), append(labels, strconv.Itoa(trip))
		}
		x, y, along := float64(random.IntN(columns+1)), float64(random.IntN(rows+1)), random.Float64()*betweenFixes/block
		for streets := 0; streets < 8; {
			dy, dx := math.Sincos(float64(random.IntN(4)) * math.Pi / 2)
			if dx, dy = math.Round(dx), math.Round(dy); x+dx < 0 || x+dx > columns || y+dy < 0 || y+dy > rows {
				continue
			}
			for ; along < 1; along += (0.5 + random.Float64()) * betweenFixes / block {
				record(x+along*dx, y+along*dy)
			}
			x, y, along, streets = x+dx, y+dy, along-1, streets+1
			for range max(0, random.IntN(30)-22) {
				record(x, y)
			}
		}
	}
	points, err := metric.NewPoints(fixes)
	if err == nil {
		points, err = points.WithMetric(metric.GreatCircle)
	}
	return &format.Input{Points: points, Labels: labels, Columns: []string{"lon", "lat"}}, err
}
