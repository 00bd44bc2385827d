package npy_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/npy"
)

func Example() {
	var file bytes.Buffer
	if err := npy.Write(context.Background(), &file, &frame.Frame{Columns: []string{"x", "y"}, Values: []float64{1, 2, 3, 4}}); err != nil {
		log.Fatal(err)
	}
	f, err := npy.Read(context.Background(), &file, frame.Options{Columns: []string{"1"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Values)
	// Output: [2 4]
}
