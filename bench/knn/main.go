// Knn times the k-nearest-neighbour graph of a file of points, and prints one
// line of JSON.
//
// Usage:
//
//	knn [-k 12] [-approximate] [-workers N] POINTS.npy
//
// The clock runs from points in memory to the undirected graph. Recall is measured
// as for the peers: on 200 random rows, the share of the k neighbours found that
// are no further than the true k-th.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"time"

	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/neighbors"
)

func main() {
	log.SetFlags(0)
	k := flag.Int("k", 12, "neighbours, not counting the point")
	approximate := flag.Bool("approximate", false, "allow an approximate search")
	workers := flag.Int("workers", 0, "goroutines; 0 means one for each core")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: knn [-k 12] [-approximate] [-workers N] POINTS.npy")
	}
	opts := []neighbors.Option{neighbors.WithWorkers(*workers)}
	if *approximate {
		opts = append(opts, neighbors.WithApproximation())
	}
	if err := run(context.Background(), flag.Arg(0), *k, opts); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, path string, k int, opts []neighbors.Option) error {
	in, err := format.Open(ctx, path, format.Options{})
	if err != nil {
		return err
	}
	space := in.Space()
	debug.FreeOSMemory() // so that the timed run reuses none of it

	start := time.Now()
	g, err := neighbors.KNN(ctx, space, k, opts...)
	if err != nil {
		return err
	}
	seconds := time.Since(start).Seconds()

	// The graph adds the neighbours that a row did not find itself, which would
	// flatter the recall. The lists behind it are the same on every run.
	lists, err := neighbors.Nearest(ctx, space, k, opts...)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(map[string]any{
		"input": filepath.Base(path), "seconds": seconds, "edges": g.NumEdges(), "recall": recall(space, lists),
	})
}

func recall(space metric.Space, lists *neighbors.Lists) float64 {
	n := space.Len()
	sample := rand.New(rand.NewPCG(0, 0)).Perm(n)[:min(n, 200)]
	missed := 0
	for _, i := range sample {
		// The least distances from row i, with its own 0 among them.
		least := slices.Repeat([]float64{math.Inf(1)}, lists.K+1)
		for j := range n {
			if d := space.Distance(i, j); d < least[lists.K] {
				least[lists.K] = d
				slices.Sort(least)
			}
		}
		rows, _ := lists.Row(i)
		for _, j := range rows {
			if space.Distance(i, int(j)) > least[lists.K] {
				missed++
			}
		}
	}
	return 1 - float64(missed)/float64(max(1, len(sample)*lists.K))
}
