package gpx_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/gpx"
)

func ExampleRead() {
	const file = `<gpx><trk><trkseg><trkpt lat="46.43" lon="13.74"/></trkseg></trk></gpx>`
	f, err := gpx.Read(context.Background(), strings.NewReader(file), frame.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Columns, f.Values)
	// Output: [lon lat] [13.74 46.43]
}
