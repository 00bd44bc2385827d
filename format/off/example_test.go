package off_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/off"
)

func ExampleRead() {
	const file = `OFF
2 0 0
1 2 3
4 5 6
`
	f, err := off.Read(context.Background(), strings.NewReader(file), frame.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Columns, f.Values)
	// Output: [x y z] [1 2 3 4 5 6]
}
