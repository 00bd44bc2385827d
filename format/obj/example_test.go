package obj_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/obj"
)

func ExampleRead() {
	const file = `v 1 2 3
v 4 5 6
l 1 2
`
	f, err := obj.Read(context.Background(), strings.NewReader(file), frame.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Columns, f.Values)
	// Output: [x y z] [1 2 3 4 5 6]
}
