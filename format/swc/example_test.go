package swc_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/swc"
)

func ExampleRead() {
	const file = `1 1 0 0 0 5 -1
2 3 4 5 6 0.5 1
`
	f, err := swc.Read(context.Background(), strings.NewReader(file), frame.Options{Label: "type"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Values, f.Labels)
	// Output: [0 0 0 4 5 6] [1 3]
}
