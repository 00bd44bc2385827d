package dot_test

import (
	"context"
	"log"
	"os"

	"github.com/skeleton/skeleton"
	"github.com/skeleton/skeleton/format/dot"
	"github.com/skeleton/skeleton/format/frame"
)

func ExampleWrite() {
	g := &skeleton.Graph{Nodes: []skeleton.Node{{Position: []float64{1, 2}}}}
	if err := dot.Write(context.Background(), os.Stdout, g, frame.Notes{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// graph skeleton {
	// 	node [shape=point];
	// 	0 [position="1,2", pos="0,0"];
	// }
}
