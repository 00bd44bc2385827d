package skeljson_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/skeleton/skeleton/format/frame"
	"github.com/skeleton/skeleton/format/skeljson"
)

func ExampleRead() {
	const file = `{"version": 1,
	 "nodes": [{"position": [0, 0]}, {"position": [3, 4]}],
	 "arcs": [{"from": 0, "to": 1, "path": [[0, 0], [3, 4]], "length": 5}],
	 "phi": {"arc": [0], "t": [0.5]}}`
	g, err := skeljson.Read(context.Background(), strings.NewReader(file), frame.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Arcs[0].Length, g.Phi)
	// Output: 5 [{0 0.5}]
}
