package pcd_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/pcd"
)

func ExampleRead() {
	const file = `FIELDS x y z
WIDTH 1
HEIGHT 2
DATA ascii
1 2 3
nan nan nan
`
	f, err := pcd.Read(context.Background(), strings.NewReader(file), frame.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Columns, f.Values)
	// Output: [x y z] [1 2 3 NaN NaN NaN]
}
