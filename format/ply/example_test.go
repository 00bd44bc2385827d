package ply_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/ply"
)

func ExampleRead() {
	const file = `ply
format ascii 1.0
element vertex 1
property float x
property float y
property float z
property uchar red
end_header
1 2 3 255
`
	f, err := ply.Read(context.Background(), strings.NewReader(file), frame.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Columns, f.Values)
	// Output: [x y z] [1 2 3]
}
