package skeleton

import (
	"context"
	"math"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

const (
	// An input without coordinates gets at most this many from landmark MDS, or
	// drawnAxes if they only illustrate it.
	fittedAxes, drawnAxes = 12, 3
	// An axis with under this share of the variance of the first is empty.
	emptyAxis = 1e-9
	// Coordinates are faithful if distances are off by under this share, and
	// under foldedShare of the points land beside one that is far from them.
	faithfulStress, foldedShare = 0.03, 0.01
)

// coordinates are where the rows of the input are drawn.
type coordinates struct {
	points *metric.Points
	// faithful says that they keep the input's distances, so that curves can be
	// fitted to them and measured in them.
	faithful bool
}

// locate fills in the coordinates of src.
func (c *config) locate(ctx context.Context, src *source) error {
	if src.points != nil {
		return nil
	}
	if points, ok := src.Space.(*metric.Points); ok {
		src.coordinates = coordinates{points, true}
		return nil
	}
	mds := embed.MDS{Settings: embed.Settings{Dim: drawnAxes, Seed: c.seed, Workers: c.workers, MemoryLimit: c.memoryLimit}, Landmarks: 24}
	if src.Space == nil {
		placed, err := mds.EmbedGraph(ctx, src.Sample.Graph)
		if err == nil {
			src.points = placed.Points
		}
		return err
	}
	mds.Dim, mds.Landmarks = fittedAxes, 128
	placed, err := mds.Embed(ctx, src.Space)
	if err != nil {
		return err
	}
	axes := len(placed.Eigenvalues)
	for axes > 2 && placed.Eigenvalues[axes-1] <= emptyAxis*placed.Eigenvalues[0] {
		axes--
	}
	if src.points, err = leadingAxes(placed.Points, axes); err != nil || placed.Cost > faithfulStress {
		return err
	}
	folded, err := c.isFolded(ctx, src)
	src.faithful = !folded
	return err
}

func leadingAxes(points *metric.Points, axes int) (*metric.Points, error) {
	flat := make([]float64, 0, points.Len()*axes)
	for i := range points.Len() {
		flat = append(flat, points.Row(i)[:axes]...)
	}
	return metric.NewFlat(flat, axes)
}

// isFolded reports whether the coordinates lay distant parts of the input on top of each other.
func (c *config) isFolded(ctx context.Context, src *source) (bool, error) {
	s := src.Sample
	lists, err := neighbors.Nearest(ctx, src.vertexPoints(), 1, neighbors.WithWorkers(c.workers))
	if err != nil {
		return false, err
	}
	return gauge.Watch(ctx, src.Space, func(_ context.Context, space metric.Space) (bool, error) {
		folded := 0
		for v, u := range lists.Index {
			if space.Distance(src.row(int32(v)), src.row(u)) > 2*max(math.Hypot(s.Spacing[v], s.Blur[v]), lists.Distance[v]) {
				folded++
			}
		}
		return float64(folded) > foldedShare*float64(lists.Len()), nil
	})
}

// vertexPoints returns the coordinates of the vertices.
func (src *source) vertexPoints() *metric.Points {
	if src.Sample.Rows == nil {
		return src.points
	}
	return src.points.Subset(src.Sample.Rows)
}
