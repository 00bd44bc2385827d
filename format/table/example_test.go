package table_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/table"
)

func ExampleRead() {
	const file = `id;kind;X;Y
1;root;0,5;2
2;leaf;1,25;3
`
	f, err := table.Read(context.Background(), strings.NewReader(file), frame.Options{Label: "kind"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(f.Columns, f.Values, f.Labels, f.Ignored)
	// Output: [X Y] [0.5 2 1.25 3] [root leaf] [id]
}
