package format_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/skeleton/skeleton/format"
)

func ExampleOpen() {
	ctx := context.Background()
	in, err := format.Open(ctx, "../examples/data/horse.png", format.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(in.Points.Len(), "pixels; y grows downwards:", in.Image)
	// Output: 43412 pixels; y grows downwards: true
}

func ExampleRead() {
	const file = `Field trip
Site;Latitude;Longitude
Suva;-18,14;178,44
Apia;-13,83;-171,76
`
	in, err := format.Read(context.Background(), strings.NewReader(file), format.Options{Label: "site"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(in.Columns, in.Points.Row(0))
	fmt.Printf("%s to %s: %.0f km\n", in.Labels[0], in.Labels[1], in.Points.Distance(0, 1)/1000)
	// Output:
	// [Longitude Latitude] [178.44 -18.14]
	// Suva to Apia: 1152 km
}

func ExampleInput_Extract() {
	ctx := context.Background()
	const scan = "0 0 0\nnan nan nan\n1 0 0\n2 0 0\n"
	in, err := format.Read(ctx, strings.NewReader(scan), format.Options{})
	if err != nil {
		log.Fatal(err)
	}
	g, err := in.Extract(ctx)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("skipped", in.Skipped, "of", len(g.Phi), "rows, on arc", g.Phi[1].Arc)
	// Output: skipped [1] of 4 rows, on arc -1
}

func ExampleWriterFor() {
	g, err := format.Load(context.Background(), "skeljson/testdata/version1.json", format.Options{})
	if err != nil {
		log.Fatal(err)
	}
	write, err := format.WriterFor("nodes.csv")
	if err != nil {
		log.Fatal(err)
	}
	if err := write(context.Background(), os.Stdout, g, format.Notes{Columns: []string{"east", "north"}}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// node,degree,east,north
	// 0,1,0,0
	// 1,1,2,0.1
	// 2,1,5,5
	// 3,1,5,6
}
