package geojson_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/geojson"
)

func ExampleRead() {
	const file = `{"type": "LineString", "coordinates": [[13.74, 46.43], [13.75, 46.44]]}`
	f, err := geojson.Read(context.Background(), strings.NewReader(file), frame.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Columns, f.Values)
	// Output: [lon lat] [13.74 46.43 13.75 46.44]
}
