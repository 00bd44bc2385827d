// Embeddings draws one data set by every method of package embed, and prints a
// table of how far each map can be trusted.
//
// Usage:
//
//	embeddings [-label COLUMN] OUT.png [POINTS]
//
// Without POINTS it draws a Swiss roll, coloured along its length.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"reflect"

	"github.com/skeleton/skeleton/embed"
	"github.com/skeleton/skeleton/embed/quality"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/format"
	"github.com/skeleton/skeleton/metric"
	"github.com/skeleton/skeleton/view/plot"
)

// Classical MDS is left out: on points it is PCA.
var methods = []embed.Method{
	embed.PCA{}, embed.SMACOF{}, embed.Sammon{}, embed.CCA{},
	embed.Isomap{}, embed.MVU{}, embed.Eigenmaps{}, embed.CDA{},
	embed.LocalMDS{}, embed.SNE{}, embed.NeRV{}, embed.TSNE{},
}

func main() {
	log.SetFlags(0)
	labels := flag.String("label", "", "the column of POINTS to colour by")
	if flag.Parse(); flag.NArg() < 1 || flag.NArg() > 2 {
		log.Fatal("usage: embeddings [-label COLUMN] OUT.png [POINTS]")
	}
	ctx := context.Background()
	space, colours, err := load(ctx, flag.Arg(1), *labels)
	if err == nil {
		err = draw(ctx, flag.Arg(0), space, colours)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func load(ctx context.Context, path, labels string) (metric.Space, plot.Option, error) {
	if path == "" {
		roll, sheet := shapes.SwissRoll(1200, 1)
		along := make([]float64, len(sheet))
		for i, place := range sheet {
			along[i] = place[0]
		}
		points, err := metric.NewPoints(roll.Points)
		return points, plot.WithValues("", along), err
	}
	in, err := format.Open(ctx, path, format.Options{Label: labels})
	if err != nil {
		return nil, nil, err
	}
	if in.Labels == nil {
		return in.Space(), nil, nil
	}
	return in.Space(), plot.WithLabels(format.Kept(in, in.Labels)), nil
}

func draw(ctx context.Context, path string, space metric.Space, colours plot.Option) error {
	figure := plot.Figure{Columns: 4, Width: 1400}
	fmt.Println("| Method | Trustworthiness | Continuity | Scaled stress |\n|---|---|---|---|")
	for _, method := range methods {
		r, err := method.Embed(ctx, space)
		if err != nil {
			return err
		}
		scores, err := quality.Summarize(ctx, space, r.Points, 12)
		if err != nil {
			return err
		}
		name := reflect.TypeOf(method).Name()
		fmt.Printf("| %s | %.3f | %.3f | %.2f |\n", name, scores.Trustworthiness, scores.Continuity, scores.ScaledStress)
		figure.Panels = append(figure.Panels, plot.Scatter(r.Points, colours, plot.WithTitle(name), plot.WithoutAxes()))
	}
	return figure.Save(ctx, path)
}
