package las_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/las"
)

func ExampleRead() {
	file, err := os.Open("survey.las")
	if err != nil {
		log.Fatal(err)
	}
	defer file.Close()
	f, err := las.Read(context.Background(), file, frame.Options{Label: "classification"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Len(), "points in", f.CRS)
}
