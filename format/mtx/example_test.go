package mtx_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/mtx"
)

func ExampleRead() {
	const file = `%%MatrixMarket matrix coordinate real general
2 3 2
1 1 0.5
2 3 4
`
	f, err := mtx.Read(context.Background(), strings.NewReader(file), frame.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Len(), f.Values)
	// Output: 2 [0.5 0 0 0 0 4]
}
