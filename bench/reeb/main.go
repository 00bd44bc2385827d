// Reeb times the Reeb graph of a triangle mesh, and prints one line of JSON.
//
// Usage:
//
//	reeb MESH.npz
//
// The archive holds "points" (float64) and "triangles" (int32). As for the peers,
// the clock runs from triangles and heights in memory to a graph of nodes and arcs.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"log"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"codeberg.org/sbinet/npyio/npz"

	"github.com/skeleton/skeleton/complex"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/reeb"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: reeb MESH.npz")
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, path string) error {
	points, triangles, err := readMesh(path)
	if err != nil {
		return err
	}
	mesh, err := complex.FromTriangles(points, triangles)
	if err != nil {
		return err
	}
	height, _, err := reeb.Heights(ctx, mesh.Graph())
	if err != nil {
		return err
	}
	debug.FreeOSMemory() // so that the timed run reuses none of it

	start := time.Now()
	if mesh, err = complex.FromTriangles(points, triangles); err != nil {
		return err
	}
	g, err := reeb.New(ctx, mesh, height)
	if err != nil {
		return err
	}
	chains, err := g.Chains()
	if err != nil {
		return err
	}
	seconds := time.Since(start).Seconds()

	components, loops := g.Betti()
	return json.NewEncoder(os.Stdout).Encode(map[string]any{
		"seconds": seconds, "triangles": len(triangles),
		"nodes": len(chains.Nodes), "arcs": len(chains.Arcs), "components": components, "loops": loops,
	})
}

func readMesh(path string) (*metric.Points, [][3]int32, error) {
	archive, err := npz.Open(path)
	if err != nil {
		return nil, nil, err
	}
	defer archive.Close()
	var (
		coordinates []float64
		corners     []int32
		triangles   [][3]int32
	)
	if err := errors.Join(archive.Read("points.npy", &coordinates), archive.Read("triangles.npy", &corners)); err != nil {
		return nil, nil, err
	}
	for t := range slices.Chunk(corners[:len(corners)/3*3], 3) {
		triangles = append(triangles, [3]int32(t))
	}
	points, err := metric.NewFlat(coordinates, 3)
	return points, triangles, err
}
