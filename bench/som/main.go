// Command som times one epoch of a 20 by 20 self-organising map on a .npy file,
// and prints one line of JSON.
package main

import (
	"context"
	"encoding/json"
	"log"
	"os"
	"time"

	"github.com/skeleton/skeleton/embed/som"
	"github.com/skeleton/skeleton/format"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: som POINTS.npy")
	}
	if err := run(context.Background(), os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, path string) error {
	input, err := format.Open(ctx, path, format.Options{})
	if err != nil {
		return err
	}
	start := time.Now()
	trained, err := som.SOM{Shape: []int{20, 20}, Width: 3, FinalWidth: 1, Epochs: 1}.Train(ctx, input.Points)
	if err != nil {
		return err
	}
	seconds := time.Since(start).Seconds()
	matches, err := trained.Match(ctx, input.Points)
	if err != nil {
		return err
	}
	return json.NewEncoder(os.Stdout).Encode(map[string]any{
		"command": "som", "input": path, "seconds": seconds,
		"quantization_error": matches.QuantizationError, "topographic_error": matches.TopographicError,
	})
}
