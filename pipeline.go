package skeleton

import (
	"context"
	"math"
	"slices"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/internal/gauge"
	"github.com/skeleton/skeleton/internal/quantile"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
	"github.com/skeleton/skeleton/neighbors/sample"
	"github.com/skeleton/skeleton/persistence"
	"github.com/skeleton/skeleton/reeb"
)

// plainK is the plain algorithm's number of neighbours.
const plainK = 12

func (c *config) sketchSpace(ctx context.Context, space metric.Space) (*sketch, error) {
	if !c.plain {
		return c.sketchSubsets(ctx, space)
	}
	s, err := c.plainSample(ctx, space)
	if err != nil {
		return nil, err
	}
	return c.sketchSample(ctx, &source{Stages: Stages{Space: space, Sample: s}})
}

// plainSample joins every row to its neighbours. Points are put in spatial
// order first, which keeps every later stage in cache.
func (c *config) plainSample(ctx context.Context, space metric.Space) (*sample.Sample, error) {
	report := c.begin(StageNeighbors)
	opts := []neighbors.Option{neighbors.WithWorkers(c.workers), neighbors.WithMemoryLimit(c.memoryLimit)}
	var (
		rows  []int32
		graph *neighbors.Graph
		err   error
	)
	if points, ok := space.(*metric.Points); ok {
		if rows, err = neighbors.SpatialOrder(ctx, points, opts...); err != nil {
			return nil, err
		}
		space = points.Subset(rows)
	}
	k := 0
	if opts = append(opts, neighbors.WithProgress(report)); c.radius.given {
		graph, err = neighbors.Radius(ctx, space, c.radius.value, opts...)
	} else {
		k = min(c.k.or(plainK), space.Len()-1)
		graph, err = neighbors.KNN(ctx, space, c.k.or(plainK), opts...)
	}
	if err != nil {
		return nil, err
	}
	s := sample.FromGraph(graph)
	s.Rows, s.K, s.Radius = rows, k, c.radius.value
	if k > 0 {
		var reach []float64
		for v := 0; v < graph.Len(); v += 1 + graph.Len()/1024 {
			lengths := quantile.Sorted(graph.Lengths(v))
			reach = append(reach, lengths[min(k, len(lengths))-1])
		}
		s.Radius = quantile.Median(reach)
	}
	return s, nil
}

// sketchSample runs the stages that follow neighbour search.
func (c *config) sketchSample(ctx context.Context, src *source) (*sketch, error) {
	src, err := c.offRidges(ctx, src)
	if err != nil {
		return nil, err
	}
	if err := c.sweep(ctx, src); err != nil {
		return nil, err
	}
	return c.sketchReeb(ctx, src)
}

// sketchReeb runs the stages that follow the Reeb sweep.
func (c *config) sketchReeb(ctx context.Context, src *source) (*sketch, error) {
	simplified, err := c.simplified(ctx, src)
	if err != nil {
		return nil, err
	}
	return c.draw(ctx, src, simplified)
}

// sweep fills in the Reeb graph of src's sample, repaired if asked.
func (c *config) sweep(ctx context.Context, src *source) (err error) {
	report := c.begin(StageReeb)
	s := src.Sample
	opts := []reeb.Option{reeb.WithWorkers(c.workers)}
	var height []float64
	if c.function.given {
		height = make([]float64, s.Graph.Len())
		for v := range height {
			height[v] = c.function.value[src.row(int32(v))]
		}
		opts = append(opts, reeb.WithFixedHeights())
	} else {
		bases, err := gauge.Watch(ctx, src.Space, func(_ context.Context, space metric.Space) ([]int32, error) {
			return nearestVertices(space, s.Rows, c.bases), nil
		})
		if err != nil {
			return err
		}
		// The published search for a base starts at the first row. Otherwise it starts
		// at the first vertex in spatial order, so that row order changes nothing.
		if opts = append(opts, reeb.WithBase(bases...)); c.plain {
			opts = append(opts, reeb.WithRows(s.Rows))
		}
		if height, src.Bases, err = reeb.Heights(ctx, s.Graph, opts...); err != nil {
			return err
		}
	}
	flag := complex.Flag(s.Graph)
	if src.Reeb, err = reeb.New(ctx, flag, height, append(opts, reeb.WithProgress(report))...); err != nil || c.repair == 0 {
		return err
	}
	// Watched from here, a bad distance is named by its rows and not its vertices.
	repaired, err := gauge.Watch(ctx, src.Space, func(ctx context.Context, space metric.Space) (*reeb.Repaired, error) {
		if s.Rows != nil {
			space = metric.Subset(space, s.Rows)
		}
		return reeb.Repair(ctx, space, flag, src.Reeb, c.repair, opts...)
	})
	if err != nil {
		return err
	}
	src.Reeb, src.Links = repaired.Graph, repaired.Links
	if repaired.Bases != nil {
		src.Bases = repaired.Bases
	}
	return nil
}

// nearestVertices returns the vertex that stands for each of the given rows: its
// own, or else the nearest. vertexRows is as [sample.Sample.Rows].
func nearestVertices(space metric.Space, vertexRows []int32, rows []int) []int32 {
	if len(rows) == 0 {
		return nil
	}
	own := slices.Repeat([]int32{-1}, slices.Max(rows)+1)
	for v, row := range vertexRows {
		if int(row) < len(own) {
			own[row] = int32(v)
		}
	}
	vertices := make([]int32, len(rows))
	for i, row := range rows {
		if vertices[i] = own[row]; own[row] >= 0 {
			continue
		}
		vertices[i] = int32(row)
		least := math.Inf(1)
		for v, other := range vertexRows {
			if d := space.Distance(row, int(other)); d < least {
				vertices[i], least = int32(v), d
			}
		}
	}
	return vertices
}

func (c *config) simplified(ctx context.Context, src *source) (*reeb.Graph, error) {
	c.begin(StagePersistence)
	if c.automatic() {
		return persistence.Denoise(ctx, src.Reeb, src.Sample, src.Space, c.detail.or(1))
	}
	return persistence.Simplify(ctx, src.Reeb, c.simplify.value)
}

// automatic reports whether features are judged by the noise around them.
func (c *config) automatic() bool { return !c.plain && !c.simplify.given }
