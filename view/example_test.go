package view_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/examples/shapes"
	"github.com/skeleton/skeleton/view"
)

func ExampleWrite() {
	cloud := shapes.Y().Noisy(1000, 0.03, 1)
	g, err := skeleton.Extract(cloud.Points)
	if err != nil {
		log.Fatal(err)
	}
	var page strings.Builder // or a file, or an http.ResponseWriter
	err = view.Write(context.Background(), &page, g, cloud.Points,
		view.WithTitle("Three fates"), view.WithLabels("fate", cloud.Arc))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.Contains(page.String(), "<h1>Three fates</h1>"))
	// Output: true
}
