package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

var errPieces = errors.New("the graph is not connected")

// vertexRows returns a space to pass along with a graph. It is asked only for
// its number of rows.
func vertexRows(graph *neighbors.Graph) (metric.Space, error) {
	return metric.NewFunc(graph.Len(), func(int, int) float64 { return 0 })
}

// shortestPaths returns the distances between all vertices of a graph, or errPieces.
func shortestPaths(ctx context.Context, graph *neighbors.Graph, settings embed.Settings) (metric.Space, error) {
	if _, pieces := graph.Components(); pieces > 1 {
		return nil, fmt.Errorf("%w: it has %d components", errPieces, pieces)
	}
	rows, err := vertexRows(graph)
	if err != nil {
		return nil, err
	}
	paths, err := embed.Neighborhood{Graph: graph}.Distances(ctx, rows, settings)
	if errors.Is(err, metric.ErrTooLarge) {
		return nil, fmt.Errorf("%w: the distances between all %d nodes do not fit in %d bytes; use a part of the graph, or raise --memory-limit", metric.ErrTooLarge, graph.Len(), settings.MemoryLimit)
	}
	return paths, err
}
