// Embed times a reduction to two dimensions, and prints one line of JSON.
//
// Usage:
//
//	embed [-k 12] METHOD POINTS.npy
//
// METHOD is pca, mds, smacof, sammon, cca, cda, local-mds, isomap, eigenmaps, mvu,
// sne, nerv or tsne; or trustworthiness, which times that measure on the result of
// PCA; or the name of a file with another program's embedding, which is only judged.
//
// "seconds" covers the computation alone. The quality figures are exact up to
// 5,000 rows, and beyond that come from a fixed sample of 1,000.
package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/quality"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
)

func main() {
	log.SetFlags(0)
	k := flag.Int("k", 12, "neighbours, for graphs and for the measures")
	if flag.Parse(); flag.NArg() != 2 {
		log.Fatal("usage: embed [-k 12] METHOD POINTS.npy")
	}
	if err := run(context.Background(), flag.Arg(0), flag.Arg(1), *k); err != nil {
		log.Fatal(err)
	}
}

func methods(k int) map[string]embed.Method {
	graph := embed.Neighborhood{K: k}
	return map[string]embed.Method{
		"pca": embed.PCA{}, "trustworthiness": embed.PCA{}, "mds": embed.MDS{},
		"smacof": embed.SMACOF{}, "sammon": embed.Sammon{}, "cca": embed.CCA{}, "local-mds": embed.LocalMDS{},
		"sne": embed.SNE{}, "nerv": embed.NeRV{}, "tsne": embed.TSNE{},
		"cda": embed.CDA{Neighborhood: graph}, "isomap": embed.Isomap{Neighborhood: graph}, "mvu": embed.MVU{Neighborhood: graph},
		// scikit-learn's SpectralEmbedding counts a row among its own neighbours.
		"eigenmaps": embed.Eigenmaps{Neighborhood: embed.Neighborhood{K: k - 1}},
	}
}

func run(ctx context.Context, name, path string, k int) error {
	input, err := read(ctx, path)
	if err != nil {
		return err
	}
	line := map[string]any{"method": name, "rows": input.Len()}
	var output *metric.Points
	if method, ok := methods(k)[name]; ok {
		start := time.Now()
		r, err := method.Embed(ctx, input)
		if err != nil {
			return err
		}
		line["seconds"], line["cost"], line["iterations"], line["converged"] = time.Since(start).Seconds(), r.Cost, r.Iterations, r.Converged
		output = r.Points
	} else if output, err = read(ctx, name); err != nil {
		return fmt.Errorf("%s is neither a method nor an embedding: %w", name, err)
	}

	var sample quality.Option
	if input.Len() > 5000 && name != "trustworthiness" {
		sample = quality.WithSample(1000)
	}
	start := time.Now()
	ranks, err := quality.Ranks(ctx, input, output, k, sample)
	if err != nil {
		return err
	}
	if name == "trustworthiness" {
		line["seconds"] = time.Since(start).Seconds()
	}
	fit, err := quality.Stress(ctx, input, output, sample)
	if err != nil {
		return err
	}
	line["trustworthiness"], line["continuity"], line["stress"] = ranks.Trustworthiness, ranks.Continuity, fit.Stress
	return json.NewEncoder(os.Stdout).Encode(line)
}

func read(ctx context.Context, path string) (*metric.Points, error) {
	in, err := format.Open(ctx, path, format.Options{As: format.AsPoints})
	if err != nil {
		return nil, err
	}
	return in.Points, nil
}
