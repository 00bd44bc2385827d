// Embeddings draws one data set by the methods of package embed, and prints a
// table of how far each map can be trusted.
//
//	go run ./examples/embeddings [-label COLUMN] [POINTS]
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

var (
	picture = flag.String("o", "embeddings.png", "the `picture` to draw: .png, .svg or .pdf")
	width   = flag.Int("width", 1400, "its width in `pixels`")
	label   = flag.String("label", "", "the `column` of POINTS to colour by")
)

func main() {
	if flag.Parse(); flag.NArg() > 1 {
		log.Fatal("usage: embeddings [flags] [POINTS]")
	}
	if err := run(context.Background(), flag.Arg(0)); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, file string) error {
	space, colours, err := load(ctx, file)
	if err != nil {
		return err
	}
	figure := plot.Figure{Columns: 4, Width: *width}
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
	fmt.Println("drawing", *picture)
	return figure.Save(ctx, *picture)
}

// load reads points and their labels or, without a file, draws a Swiss roll.
func load(ctx context.Context, file string) (metric.Space, plot.Option, error) {
	if file == "" {
		roll, sheet := shapes.SwissRoll(1200, 1)
		along := make([]float64, len(sheet))
		for i, place := range sheet {
			along[i] = place[0]
		}
		points, err := metric.NewPoints(roll.Points)
		return points, plot.WithValues("", along), err
	}
	in, err := format.Open(ctx, file, format.Options{Label: *label})
	if err != nil {
		return nil, nil, err
	}
	if in.Labels == nil {
		return in.Space(), nil, nil
	}
	return in.Space(), plot.WithLabels(format.Kept(in, in.Labels)), nil
}
