package picture_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"log"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/picture"
)

func ExamplePoints() {
	img := image.NewGray(image.Rect(0, 0, 8, 8))
	img.Set(2, 5, color.White)
	points, err := picture.Points(context.Background(), img, frame.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(points.Flat())
	// Output: [2 5]
}
